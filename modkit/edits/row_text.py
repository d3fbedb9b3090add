"""A list's rows as lines of text, such as `Cannon 100`, and as pieces of XML."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from modkit.base.errors import ModkitError, did_you_mean
from modkit.base.words import listed
from modkit.model.changes import blank
from modkit.model.name_matching import best_matches, is_identifier_like, only_match
from modkit.model.nodes import Node
from modkit.model.tables import GameData
from parsers.errors import ParseError
from parsers.xml.document import Element, XmlDocument, children_of, tag_of, text_of
from schemas.fields import FieldSpec, ValueType

_BETWEEN_ROWS = re.compile(r"[,;](?!\s*[-+]?[0-9.]+%?\s*([,;]|$))")
_BETWEEN_WORDS = re.compile(r"[\s,;:=]+")
_NUMBER = re.compile(r"[-+]?[0-9.]+%?")


def line_of(node: Node) -> str:
    """Tabs lie between its values, as a spreadsheet expects."""
    return "\t".join(leaf.text for _, leaf in node.leaves())


def lines_in(text: str) -> list[str]:
    return [line for line in text.lstrip("\ufeff").splitlines() if line.strip()]


def is_xml(text: str) -> bool:
    return text.lstrip("\ufeff").lstrip().startswith("<")


def nodes_in_xml(text: str) -> Sequence[Node]:
    """Forums indent with no-break spaces, which XML does not take for spaces."""

    def node(element: Element) -> Node:
        children = tuple(map(node, children_of(element)))
        return Node(tag_of(element), text_of(element), children, None, (*element.items(),))

    plain = re.sub("(?m)^[\ufeff\xa0 \t]+", "", text)
    try:
        document = XmlDocument(f"\ufeff<Pasted>{plain}</Pasted>".encode("utf-8", "replace"))
    except ParseError as error:
        raise ModkitError(
            f"the pasted XML is broken in line {error.line}: {error.cause}"
        ) from error
    return node(document.root).children


def conformed(spec: FieldSpec, node: Node) -> Node:
    """With its values checked, its parts in the schema's order, and the required ones added."""
    if not spec.is_group and not node.children:
        is_unset = not node.text and spec.type is ValueType.TEXT
        text = "" if is_unset else accepted(spec, node.text or spec.default)
        return Node(spec.name, text, attributes=node.attributes)
    if node.text and not node.children:
        raise ModkitError(f"{spec.name} holds other fields, not '{node.text[:40]}'")
    children = []
    for child in node.children:
        if (inner := spec.child(child.tag)) is None:
            hint = did_you_mean(child.tag, spec.ranks)
            raise ModkitError(f"{spec.name} has no field {child.tag}.{hint}")
        children.append(conformed(inner, child))
    given = {part.tag for part in node.parts}
    children += [blank(c) for c in spec.children if c.required and c.name not in given]
    children.sort(key=lambda child: spec.ranks[child.tag])
    bare = Node(spec.name, attributes=node.attributes)
    return bare.with_parts([*children, *bare.parts])


def accepted(spec: FieldSpec, typed: str) -> str:
    is_number = spec.type is ValueType.INTEGER and _NUMBER.fullmatch(typed)
    try:
        return spec.accept(typed.removesuffix("%") if is_number else typed)
    except ValueError as error:
        raise ModkitError(str(error)) from error


def identifier_for(data: GameData, kind: str, typed: str) -> str:
    """By a name or a part of one. An identifier stays as it is, since it may be defined later."""
    if not data.is_dangling(kind, typed) or is_identifier_like(typed):
        return typed
    return only_match(_names(data, kind), typed, kind)


def _names(data: GameData, kind: str) -> Mapping[str, str]:
    return {name: data.name_of(kind, name) for name in data.table(kind).positions}


def values_by_place(names: Sequence[str], text: str, start: int) -> dict[int, str]:
    """From `2 0 1`, which begins at row `start`, or from `Gold 2, Culture 1`. Counted from 1."""
    values, number = {}, start
    for part in filter(str.strip, re.split(r"[,;\r\n]", text.lstrip("\ufeff"))):
        words = _BETWEEN_WORDS.split(part.strip())
        if names and not _NUMBER.fullmatch(words[0]) and not is_identifier_like(words[0]):
            has_value = words[1:] and (_NUMBER.fullmatch(words[-1]) or "_" in words[-1])
            name = " ".join(words[:-1] if has_value else words)
            number = 1 + names.index(only_match(dict.fromkeys(names, ""), name, "row"))
            words = words[-1:] if has_value else [""]
        for word in words:
            values[number], number = word, number + 1
    if names and max(values, default=0) > len(names):
        raise ModkitError(f"this list has only {len(names)} rows: {listed(names, 6)}")
    return values


class RowReader:
    """Reads lines of text as the rows of one list."""

    def __init__(self, data: GameData, kind: str, specs: Sequence[FieldSpec]) -> None:
        """`specs` leads from the entry's child to the row."""
        self._data, self._kind, self._specs = data, kind, specs

    def rows(self, text: str) -> list[Node]:
        """Commas part rows too, unless a row is free text."""
        if self._is_free_text(self._specs):
            lines = lines_in(text)
        else:
            parts = (part for line in lines_in(text) for part in _split_rows(line))
            lines = [part for part in parts if part.strip()]
        rows = []
        for number, line in enumerate(lines, 1):
            try:
                rows.append(self._row(line))
            except ModkitError as error:
                place = f"row {number} ({' '.join(line.split())[:40]}): " if lines[1:] else ""
                raise ModkitError(place + error.cause) from error
        return rows

    def _row(self, line: str) -> Node:
        is_tabbed = "\t" in line.strip()
        cells = line.strip().split("\t") if is_tabbed else _BETWEEN_WORDS.split(line.strip(" \t,;"))
        if self._is_free_text(self._specs):
            cells = [line.strip()]
        row = self._take(self._specs, cells, is_tabbed)
        if cells:
            raise ModkitError(f"a row has no place for '{cells[0]}'")
        return row

    def _take(self, specs: Sequence[FieldSpec], cells: list[str], is_tabbed: bool) -> Node:
        """Uses up cells from the front."""
        spec = specs[-1]
        if not spec.is_group:
            return Node(spec.name, self._value(specs, cells, is_tabbed))
        children = []
        for child in spec.children:
            if child.name.startswith("@"):
                continue
            if not cells and (child.required or spec.keyed):
                # A row is added so that it counts.
                is_switch = child.type is ValueType.BOOLEAN and len(spec.children) == 2
                children.append(replace(blank(child), text="1") if is_switch else blank(child))
            while count := len(cells):
                children.append(self._take([*specs, child], cells, is_tabbed))
                if not child.repeats or len(cells) == count:
                    break
        return conformed(spec, Node(spec.name, children=tuple(children)))

    def _value(self, specs: Sequence[FieldSpec], cells: list[str], is_tabbed: bool) -> str:
        spec, target = specs[-1], self._data.reference_target(self._kind, specs)
        if target is None:
            return accepted(spec, cells.pop(0).strip() or spec.neutral)
        # A name may have several words. The longest that fits is meant.
        if cells[1:] and not is_tabbed and not is_identifier_like(cells[0]):
            names, counts = _names(self._data, target), range(len(cells), 1, -1)
            count = next((n for n in counts if best_matches(names, " ".join(cells[:n]))), 1)
            cells[:count] = [" ".join(cells[:count])]
        return accepted(spec, identifier_for(self._data, target, cells.pop(0).strip()))

    def _is_free_text(self, specs: Sequence[FieldSpec]) -> bool:
        spec = specs[-1]
        return spec.type is ValueType.TEXT and not self._data.reference_target(self._kind, specs)


def _split_rows(line: str) -> Iterator[str]:
    """A number after a comma is the value of the row before it, as in a CSV file."""
    start = 0
    for comma in () if "\t" in line.strip() else _BETWEEN_ROWS.finditer(line):
        yield line[start : comma.start()]
        start = comma.end()
    yield line[start:]
