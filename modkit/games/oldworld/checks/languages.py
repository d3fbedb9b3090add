"""Texts in a language that the game does not have."""

from collections import Counter
from collections.abc import Iterator, Sequence

from modkit.base.words import counted
from modkit.checks.xml.batches import FileQuery
from modkit.checks.xml.element_findings import ElementPlace, flag, place_of, spelling_fix
from modkit.checks.xml.queries import of_file
from modkit.checks.xml.sliced import SliceArguments, SlicedFile
from modkit.games.oldworld.checks.catalogue import OldWorldCatalogue
from modkit.games.oldworld.checks.values import UNKNOWN_FIELD
from modkit.games.oldworld.data.merge import ID_FIELD, entry_elements
from modkit.model.findings import Finding, warning
from modkit.xml.entries import XmlFile, XmlOrigin
from parsers.xml.document import children_of, tag_of
from schemas.oldworld.meanings import ANNOTATION_TAGS, LANGUAGE_TAGS

UNKNOWN_LANGUAGE = warning(
    "unknown-language",
    "No language has <{language}> as its field, so {count} here may be missing in the game.",
    "English is <en-US>.",
)


def queries(mod: OldWorldCatalogue, kind: str) -> Iterator[FileQuery[list[Finding]]]:
    known = {ID_FIELD, *LANGUAGE_TAGS, *ANNOTATION_TAGS}
    known.update(entry.root.text_of("zFieldName") for entry in mod.data.table("language").entries)
    for source, digest in mod.top_layer(kind):
        suspects = (at for at, part in digest.parts.items() if not known.issuperset(part.fields))
        if asked := dict.fromkeys(suspects, (sorted(known),)):
            yield of_file(_in_file, source, asked)


def _in_file(file: SlicedFile, asked: SliceArguments) -> list[Finding]:
    found, firsts, counts = [], dict[str, ElementPlace](), Counter[str]()
    for miscased, its_firsts, its_counts in file.in_slices(_in_slice, asked).values():
        found += miscased
        firsts = its_firsts | firsts
        counts.update(its_counts)
    for tag, count in counts.items():
        words = {"language": tag, "count": counted(count, "text")}
        found.append(flag(UNKNOWN_LANGUAGE, firsts[tag], f"{file.source.path.name}/{tag}", **words))
    return found


def _in_slice(
    file: XmlFile, known: Sequence[str]
) -> tuple[list[Finding], dict[str, ElementPlace], dict[str, int]]:
    """The known fields in the wrong case. For each other tag: its first use, and how many."""
    miscased, unknown = [], dict[str, list[XmlOrigin]]()
    for name, entry in entry_elements(file):
        for element in children_of(entry.element) if name else ():
            if (tag := tag_of(element)) in known:
                continue
            field = XmlOrigin(file, element)
            if tag.lower() in map(str.lower, known):
                hint, fix = spelling_fix(field, known, of_tag=True)
                miscased.append(flag(UNKNOWN_FIELD, field, f"{name}/{tag}", fix, advice=hint))
            else:
                unknown.setdefault(tag, []).append(field)
    firsts = {tag: place_of(fields[0]) for tag, fields in unknown.items()}
    return miscased, firsts, {tag: len(fields) for tag, fields in unknown.items()}
