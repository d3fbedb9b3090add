"""Defines that are given in another kind of element than the game reads them from."""

from collections.abc import Iterator

from modkit.checks.xml.flagging import flag, splicing
from modkit.games.civ4.data.entries import VALUE
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding, error, warning
from modkit.model.tables import Entry
from modkit.xml.entries import XmlOrigin, origin_of
from modkit.xml.layers import Owner
from parsers.xml import edits
from parsers.xml.document import tag_of, text_of
from schemas.civ4.references import define_target
from schemas.civ4.tables import DEFINE, DEFINE_INTEGER_TAG, DEFINE_VALUE_TAGS
from schemas.fields import read_integer

NOT_WHOLE = error(
    "define-wrong-kind",
    "The game reads {name} as a whole number, and gets garbage from <{tag}>.",
    "Write a whole number, in <{wanted}>.",
)
NOT_TEXT = warning(
    "define-wrong-kind",
    "The game's own {name} is in <{wanted}>. Code that asks for that gets nothing from <{tag}>.",
    "Write it in <{wanted}>.",
)


def findings(data: Civ4Data, stock: Civ4Data) -> Iterator[Finding]:
    """The game keeps a decimal as text, so only whole numbers differ from the other two kinds."""
    for entry in data.xml_entries(DEFINE):
        if entry.definitions[-1].source.layer.owner is Owner.GAME or define_target(entry.id):
            continue
        given, original = _value_of(entry), _value_of(stock.table(DEFINE).get(entry.id))
        if not given or not original:
            continue
        tag, wanted = tag_of(given.element), tag_of(original.element)
        if (tag == DEFINE_INTEGER_TAG) != (wanted == DEFINE_INTEGER_TAG):
            is_whole = read_integer(text_of(given.element)) is not None
            renaming = edits.rename(given.document, given.element, wanted)
            fix = (
                splicing(given.file, renaming, is_certain=data.has_stock_dll) if is_whole else None
            )
            finding = NOT_WHOLE if wanted == DEFINE_INTEGER_TAG else NOT_TEXT
            yield flag(finding, given, entry.id, fix, name=entry.id, wanted=wanted)


def _value_of(define: Entry | None) -> XmlOrigin | None:
    value = define.root.child(VALUE) if define else None
    origin = origin_of(value) if value else None
    return origin if origin and tag_of(origin.element) in DEFINE_VALUE_TAGS else None
