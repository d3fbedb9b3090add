"""A field as rows of names and numbers, whichever of the game's shapes it has."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from modkit.base.memo import memoized
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from schemas.civ4.content import CLASSES
from schemas.civ4.tables import TEXT
from schemas.civ4.tooltips import BY_POSITION
from schemas.fields import FieldSpec, read_integer

_DEFAULT_FIELDS = {group: (kind, default) for kind, (_, group, default) in CLASSES.items()}


@dataclass
class Row:
    """A single value, or one row of a list."""

    names: list[Address | str] = field(default_factory=list)
    number: int | None = None
    amounts: list[tuple[str, int]] = field(default_factory=list)
    """The yields or commerces of a list inside it."""
    is_by_position: bool = False
    is_whole: bool = True
    """False if it holds more than this tells."""


class EntryRows:
    """Reads the fields of one entry."""

    def __init__(self, data: Civ4Data, entry: Entry, root: Node) -> None:
        self._data, self._kind, self._spec = data, entry.kind, data.spec(entry)
        self.nodes = {node.tag: node for node in reversed(root.children)}

    def of(self, path: str) -> list[Row]:
        """None for a field that is omitted, or names nothing."""
        tag, _, further = path.partition(">")
        node = self.nodes.get(tag)
        if node is None or (node.text in ("", "NONE") and not node.children):
            return []
        return self._through(tag, further) if further else self._read(tag)

    def number(self, path: str) -> int:
        return next((row.number or 0 for row in self.of(path)), 0)

    def names(self, path: str) -> list[Address | str]:
        """As text where no table has the name."""
        return [row.names[0] for row in self.of(path) if row.names and row.number != 0]

    def member_of(self, name: Address | str) -> Address | str:
        """A class's default, as the game shows it outside a game. Anything else stays."""
        if isinstance(name, Address) and name.kind in _DEFAULT_FIELDS:
            (kind, tag), group = _DEFAULT_FIELDS[name.kind], self._data.lookup(name)
            if group and (default := group.root.text_of(tag)) not in ("", "NONE"):
                return Address(kind, default)
        return name

    def _through(self, tag: str, further: str) -> list[Row]:
        named = (self._data.lookup(name) for name in self.names(tag) if isinstance(name, Address))
        other = next(named, None)
        return EntryRows(self._data, other, other.root).of(further) if other else []

    @memoized
    def _read(self, tag: str) -> list[Row]:
        node, spec = self.nodes[tag], self._spec.child(tag) or FieldSpec(tag)
        if not node.children:
            if (number := read_integer(node.text)) is not None:
                return [Row(number=number)]
            return [Row([self._named(text.strip(), spec)]) for text in node.text.split(",")]
        if _is_by_position(node):
            amounts = self._amounts(node, tag)
            return [Row([name], number, is_by_position=True) for name, number in amounts]
        rows = (self._row(row, spec) for row in node.children)
        return [row for row in rows if row.names]

    def _row(self, node: Node, list_spec: FieldSpec) -> Row:
        spec = list_spec.child(node.tag) or FieldSpec(node.tag)
        if not node.children:
            return Row([self._named(node.text, list_spec, spec)] * (node.text not in ("", "NONE")))
        row = Row(is_whole=len(node.children) <= 3)
        for part in node.children if node.key not in ("", "NONE") else ():
            if part.children:
                row.amounts += self._amounts(part, list_spec.name + part.tag)
            elif (number := read_integer(part.text)) is not None:
                row.number = number if row.number is None else row.number
            elif part.text not in ("", "NONE"):
                inner = spec.child(part.tag) or FieldSpec(part.tag)
                row.names.append(self._named(part.text, list_spec, spec, inner))
            elif part.tag != "Era":
                row.names.append("nothing")
        if row.amounts:
            row.number = None
        return row

    def _named(self, text: str, *specs: FieldSpec) -> Address | str:
        if text.startswith("TXT_KEY"):
            return Address(TEXT, text)
        # The game reads a row by position, so a mod is free to call its tags otherwise.
        kind = self._data.reference_target(self._kind, specs)
        kind = kind or next(self._data.likely_kinds(text), None)
        return Address(kind, text) if kind else text

    def _amounts(self, node: Node, tags: str) -> Iterator[tuple[str, int]]:
        kind = "CommerceInfo" if "Commerce" in tags else "YieldInfo"
        for position, child in enumerate(node.children):
            if number := read_integer(child.text):
                names = self._data.row_names(kind) or BY_POSITION[kind]
                yield names[position] if position < len(names) else f"no. {position + 1}", number


def _is_by_position(node: Node) -> bool:
    return all(
        read_integer(row.text or "0") is not None and not row.children for row in node.children
    )
