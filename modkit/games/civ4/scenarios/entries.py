"""A block of a scenario as an entry."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import Place
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from parsers.civ4.worldbuilder import Block, Line, ScenarioFile, Value, value_text
from schemas.civ4.worldbuilder import BLOCKS, FLAGS, KEYS, keys_of
from schemas.fields import FieldSpec, ValueType

POSITION_KEYS = ("x", "y")


class KeyOrigin(NamedTuple):
    """Where a value lies in a scenario: in which block, and on which line."""

    entry: "BlockEntry"
    line: Line | None = None
    value: Value | None = None
    layer_name: str = ""
    comment: str = ""

    @property
    def place(self) -> Place:
        offset = self.line.start if self.line else self.entry.block.start
        return Place(self.entry.path, self.entry.file.line_number(offset))


class BlockEntry(Entry):
    """The game, the map, or one team, player, plot, unit, city or sign."""

    def __init__(self, kind: str, id: str, block: Block, path: Path, file: ScenarioFile) -> None:
        super().__init__(kind, id)
        self.block, self.path, self.file = block, path, file

    def read(self) -> Node:
        """The fields in their usual order. Of a single key that is repeated, the last counts."""
        found, fields = self._by_key(self.block), BLOCKS[self.block.name]
        nodes = [node for spec in fields for node in self._field(spec, found)]
        if self.block.plot:
            on_plot = self._by_key(self.block.plot)
            nodes += [node for key in POSITION_KEYS for node in on_plot[key][-1:]]
        cultures = found.keys() - KEYS[self.block.name].keys()
        nodes += [found[key][-1] for key in sorted(cultures, key=lambda key: (len(key), key))]
        return Node(self.kind, children=tuple(nodes), origin=KeyOrigin(self))

    def holds(self, place: Place) -> bool:
        first, last = map(self.file.line_number, (self.block.start, self.block.end))
        return first <= (place.line or 0) <= max(first, last)

    def _by_key(self, block: Block) -> dict[str, list[Node]]:
        found = defaultdict(list)
        for line in self.file.lines(block):
            for value in line.values:
                spec = KEYS[block.name].get(value.key)
                text = value_text(value.key, value.raw, self.file.codec)
                if value.key in FLAGS:
                    text = "1"
                elif spec is None or spec.type is not ValueType.TEXT:
                    text = text.strip()
                found[value.key].append(Node(value.key, text, origin=KeyOrigin(self, line, value)))
        return found

    def _field(self, spec: FieldSpec, found: dict[str, list[Node]]) -> Iterator[Node]:
        if spec.row is None:
            yield from found[spec.name][-1:]
            return
        first, *second = (found[key.name] for key in keys_of(spec))
        rows = first
        if second:
            pairs = zip(first, second[0], strict=True)
            rows = [Node(spec.row.name, children=pair, origin=pair[0].origin) for pair in pairs]
        if rows:
            yield Node(spec.name, children=tuple(rows), origin=rows[0].origin)
