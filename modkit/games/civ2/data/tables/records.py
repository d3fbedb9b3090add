"""Reading and writing the fields of a binary record."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from modkit.base.errors import Place
from modkit.games.civ2.data.saved_game import Contents
from modkit.games.civ2.data.tables.base import Edit, Sheet, value_node
from modkit.model.nodes import Node
from parsers.civ2.records import Record
from parsers.splice import Splice
from schemas.fields import FieldSpec, ValueType


class RecordSheet(Sheet[Record]):
    """Entries that are each one record of the save."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents

    def read(self, key: Record) -> Sequence[Node]:
        return [self.node(key, spec) for spec in self.spec.children]

    def node(self, record: Record, spec: FieldSpec) -> Node:
        return record_node(self.contents.path, record, spec)

    def write(self, key: Record, edit: Edit) -> Iterable[Splice]:
        field = self.spec.child(edit.field)
        if field and field.type is ValueType.TEXT:
            return [key.with_text(edit.field, edit.text)]
        return [key.with_number(edit.field, edit.number)]


def record_node(path: Path, record: Record, spec: FieldSpec) -> Node:
    value = record.text(spec.name) if spec.type is ValueType.TEXT else record[spec.name]
    return value_node(spec.name, value, Place(path, offset=record.offset(spec.name)))


def switch_nodes(path: Path, record: Record, spec: FieldSpec) -> Node:
    """A set of switches that are the bits of an array, each named by its number."""
    on = record.bits_on(spec.name)

    def place(bit: int) -> Place:
        return Place(path, offset=record.offset(spec.name, bit // 8))

    bits = (int(child.name) for child in spec.children)
    return value_node(
        spec.name, "", place(0), (value_node(str(n), int(n in on), place(n)) for n in bits)
    )
