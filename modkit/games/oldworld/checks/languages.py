"""Texts in a language that the game does not have."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modkit.base.words import counted
from modkit.checks.xml.element_findings import ElementPlace, flag, place_of, respelling
from modkit.checks.xml.queries import of_file
from modkit.checks.xml.sliced import SliceArguments, SlicedFile
from modkit.games.oldworld.checks.catalogue import Digest, OldWorldCatalogue
from modkit.games.oldworld.checks.values import UNKNOWN_FIELD
from modkit.games.oldworld.data.merge import ID_FIELD, entry_elements
from modkit.model.findings import Finding, warning
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.layers import LayerFile
from parsers.xml.document import children_of, tag_of
from schemas.oldworld.meanings import ANNOTATION_TAGS, LANGUAGE_TAGS

UNKNOWN_LANGUAGE = warning(
    "unknown-language",
    "No language has <{language}> as its field, so {count} here may be missing in the game.",
    "English is <en-US>.",
)


def findings(
    mod: OldWorldCatalogue, files: Sequence[tuple[LayerFile, Digest]]
) -> Iterator[Finding]:
    known = {ID_FIELD, *LANGUAGE_TAGS, *ANNOTATION_TAGS}
    known.update(entry.root.text_of("zFieldName") for entry in mod.data.table("language").entries)
    queries = []
    for source, digest in files:
        suspects = (at for at, part in digest.parts.items() if not known.issuperset(part.fields))
        if asked := dict.fromkeys(suspects, (sorted(known),)):
            queries.append(of_file(_strays, source, asked))
    return mod.queries.findings(queries)


class _Language(NamedTuple):
    """One that the game does not have."""

    tag: str
    first: ElementPlace
    texts: int


def _strays(file: SlicedFile, asked: SliceArguments) -> list[Finding]:
    found = file.items(_strays_in_slice, asked)
    languages: dict[str, list[_Language]] = {}
    for language in (item for item in found if isinstance(item, _Language)):
        languages.setdefault(language.tag, []).append(language)
    findings = [item for item in found if isinstance(item, Finding)]
    for tag, uses in languages.items():
        subject, count = (
            f"{file.source.path.name}/{tag}",
            counted(sum(use.texts for use in uses), "text"),
        )
        findings.append(flag(UNKNOWN_LANGUAGE, uses[0].first, subject, language=tag, count=count))
    return findings


def _strays_in_slice(file: XmlFile, known: Sequence[str]) -> list[Finding | _Language]:
    found: list[Finding | _Language] = []
    strays: dict[str, list[XmlOrigin]] = {}
    for name, origin in entry_elements(file):
        for field in children_of(origin.element) if name else ():
            if tag_of(field) not in known and tag_of(field).lower() in map(str.lower, known):
                hint, fix = respelling(XmlOrigin(file, field), known, of_tag=True)
                subject = f"{name}/{tag_of(field)}"
                found.append(flag(UNKNOWN_FIELD, XmlOrigin(file, field), subject, fix, advice=hint))
            elif tag_of(field) not in known:
                strays.setdefault(tag_of(field), []).append(XmlOrigin(file, field))
    for tag, fields in strays.items():
        found.append(_Language(tag, place_of(fields[0]), len(fields)))
    return found
