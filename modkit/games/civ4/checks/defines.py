"""Defines that are given in another kind of element than the game reads them from."""

from collections.abc import Iterator

from modkit.checks.xml.element_findings import flag, splice_fix
from modkit.games.civ4.data.entries import VALUE
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding, error, warning
from modkit.model.nodes import Node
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
        name = entry.id
        if entry.definitions[-1].source.layer.owner is Owner.GAME or define_target(name):
            continue
        given, original = _holder(data, name), _holder(stock, name)
        if not given or not original:
            continue
        tag, wanted = tag_of(given.element), tag_of(original.element)
        if (tag == DEFINE_INTEGER_TAG) != (wanted == DEFINE_INTEGER_TAG):
            is_whole = read_integer(text_of(given.element)) is not None
            renaming = edits.rename(given.document, given.element, wanted)
            fix = splice_fix(given.file, renaming, is_certain=data.has_stock_dll)
            finding = NOT_WHOLE if wanted == DEFINE_INTEGER_TAG else NOT_TEXT
            yield flag(finding, given, name, fix if is_whole else None, name=name, wanted=wanted)


def define_value(data: Civ4Data, name: str) -> Node | None:
    define = data.table(DEFINE).get(name)
    return define.root.child(VALUE) if define else None


def _holder(data: Civ4Data, name: str) -> XmlOrigin | None:
    origin = origin_of(value) if (value := define_value(data, name)) else None
    return origin if origin and tag_of(origin.element) in DEFINE_VALUE_TAGS else None
