"""What the tables of a Civilization II file have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from modkit.base.errors import Place
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.text_files import FoundFile
from modkit.model.file_data import FileTable, Key
from modkit.model.nodes import Node, PlainOrigin
from parsers.civ2.records import Record
from parsers.civ2.text_file import TextFile
from parsers.splice import Splice
from schemas.fields import FieldSpec, ValueType

SCENARIO_FILES = "Scenario files"
"""The heading over the kinds that lie in RULES.TXT and LABELS.TXT."""


@dataclass(frozen=True)
class Edit:
    """A new value for a field, and a way to warn of what follows from it."""

    tags: tuple[str, ...]
    """The path to the field."""
    text: str
    warn: Callable[[str], None]

    @property
    def field(self) -> str:
        return self.tags[0]

    @property
    def number(self) -> int:
        return int(self.text)


class Civ2Table(FileTable[Key]):
    """A table that can also turn an edit into splices."""

    text_file: FoundFile[TextFile] | None = None
    """The text file that the entries lie in, if not in the opened file."""

    def write(self, key: Key, edit: Edit) -> Iterable[Splice]:
        """Raises ValueError, with the reason, for a value that cannot be had."""
        raise ValueError(f"{self.kind.title} cannot be edited")


class SaveTable(Civ2Table[Key]):
    """A table of a save or scenario."""

    def __init__(self, save: SavedGame) -> None:
        self.save = save


class RecordTable(SaveTable[Record]):
    """A table whose entries are each one record of the save."""

    def read(self, key: Record) -> Sequence[Node]:
        return [self.node(key, spec) for spec in self.spec.children]

    def node(self, record: Record, spec: FieldSpec) -> Node:
        return record_node(self.save.path, record, spec)

    def write(self, key: Record, edit: Edit) -> Iterable[Splice]:
        field = self.spec.child(edit.field)
        if field and field.type is ValueType.TEXT:
            return [key.with_text(edit.field, edit.text)]
        return [key.with_number(edit.field, edit.number)]


def with_choices(
    fields: Iterable[FieldSpec], **choices: Mapping[Any, str] | Sequence[str]
) -> list[FieldSpec]:
    """Fields with the choices that only the opened file can give."""
    labels = {
        name: given if isinstance(given, Mapping) else dict(enumerate(given))
        for name, given in choices.items()
    }
    return [
        spec.with_choices(labels[spec.name]) if spec.name in labels else spec for spec in fields
    ]


def value_node(tag: str, value: object, place: Place, children: Iterable[Node] = ()) -> Node:
    return Node(tag, str(value), tuple(children), PlainOrigin(place))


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
