"""Texts that lack their key or a language."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from modkit.base.words import counted
from modkit.checks.xml.element_findings import flag, spelling_fix
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, TableSlice
from modkit.games.civ4.data.assets import relative_path
from modkit.games.civ4.data.entries import id_field_for
from modkit.games.civ4.data.indexing import entry_element
from modkit.model.findings import Finding, note, warning
from modkit.xml.entries import XmlFile, XmlOrigin
from parsers.xml.document import Element, children_of, tag_of, text_of
from schemas.civ4.tables import LANGUAGES, TEXT

KEYLESS = warning(
    "entry-without-type",
    "This text has no <Tag>. Depending on the DLL, its key is its first element or nothing.",
    "{advice}",
)
FEW_LANGUAGES = note(
    "missing-languages",
    "One of the five languages is missing from {count} here. The game picks by position, so it "
    "shows a blank or another language.",
    "Write English, French, German, Italian and Spanish, in that order.",
)


def findings(mod: Civ4Catalogue) -> Iterator[Finding]:
    own = {source: parts for source, parts in mod.files(TEXT).items() if source.is_own}
    keyless = (fault for part in chain(*own.values()) for _, fault in part.digest.faults)
    asked: dict[TableSlice, tuple[int, int]] = {}
    for parts in () if mod.data.assets.family.picks_language_by_name else own.values():
        if lacking := [(part, number) for part in parts for number in _lacking(mod, part)]:
            part, number = lacking[0]
            asked[part] = number, len(lacking)
    return chain(keyless, mod.ask(_few_languages, asked))


def without_keys(texts: Mapping[int, XmlOrigin]) -> tuple[tuple[int, Finding], ...]:
    found = []
    for number, (file, text) in texts.items():
        for field in islice(children_of(text), 1):
            first = XmlOrigin(file, field)
            hint, fix = spelling_fix(first, [id_field_for(TEXT)], of_tag=True)
            subject = f"{relative_path(file.source)}/{text_of(field)[:60]}"
            advice = hint or "Give it one."
            found.append((number, flag(KEYLESS, first, subject, fix, advice=advice)))
    return tuple(found)


def with_few_languages(texts: Sequence[Element]) -> tuple[int, ...]:
    return tuple(number for number, text in enumerate(texts) if not _has_all_languages(text))


def _has_all_languages(text: Element) -> bool:
    # The first way is quicker, and the second sees past comments and namespaces.
    return tuple([child.tag for child in text[1:6]]) == LANGUAGES or (
        tuple(map(tag_of, islice(children_of(text), 1, 6))) == LANGUAGES
    )


def _lacking(mod: Civ4Catalogue, part: TableSlice) -> list[int]:
    """Of the texts with too few languages, those that are in effect."""
    overrides = mod.overrides(part) if part.digest.few_languages else {}
    return [number for number in part.digest.few_languages if number not in overrides]


def _few_languages(file: XmlFile, number: int, count: int) -> list[Finding]:
    first = entry_element(file, TEXT, number)
    return [flag(FEW_LANGUAGES, first, relative_path(file.source), count=counted(count, "text"))]
