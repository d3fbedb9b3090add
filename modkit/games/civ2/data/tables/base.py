"""What the kinds of a Civilization II file have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from modkit.base.errors import Place
from modkit.games.civ2.data.text_files import Companion
from modkit.model.nodes import Node, PlainOrigin
from modkit.model.tables import Entry, Kind
from parsers.civ2.text_file import TextFile
from parsers.splice import Splice
from schemas.fields import FieldSpec, ValueType

Key = TypeVar("Key")
SCENARIO_FILES = "Scenario files"
"""The heading over the kinds that lie in RULES.TXT and LABELS.TXT."""


@dataclass(frozen=True)
class Edit:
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


class Sheet(ABC, Generic[Key]):
    kind: Kind
    companion: Companion[TextFile] | None = None
    """The text file that the entries lie in, if not in the opened file."""

    @abstractmethod
    def keys(self) -> Mapping[str, Key]:
        """Whatever the sheet needs to find each entry, by the entry's identifier."""

    @abstractmethod
    def fields(self) -> Sequence[FieldSpec]: ...

    @abstractmethod
    def read(self, key: Key) -> Sequence[Node]: ...

    def write(self, key: Key, edit: Edit) -> Iterable[Splice]:
        """Raises ValueError, with the reason, for a value that cannot be had."""
        raise ValueError(f"{self.kind.title} cannot be edited")

    def name(self, key: Key) -> str:
        return ""

    @cached_property
    def spec(self) -> FieldSpec:
        return FieldSpec(self.kind.name, ValueType.GROUP, tuple(self.fields()))

    def spec_for(self, key: Key) -> FieldSpec:
        return self.spec


class SheetEntry(Entry):
    def __init__(self, sheet: Sheet[Any], id: str, key: Any) -> None:
        super().__init__(sheet.kind.name, id)
        self.sheet = sheet
        self.key = key

    def read(self) -> Node:
        nodes = tuple(self.sheet.read(self.key))
        return Node(self.kind, "", nodes, nodes[0].origin if nodes else None)


def filled_in(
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
