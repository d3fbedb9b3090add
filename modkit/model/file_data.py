"""A file with a fixed set of tables, such as a saved game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from modkit.model.findings import Finding, worst_first
from modkit.model.nodes import Node, Origin
from modkit.model.tables import Entry, GameData, Kind, Table
from schemas.fields import FieldSpec, ValueType

Key = TypeVar("Key")


class FileTable(ABC, Generic[Key]):
    """How the entries of one kind are found, named and read in a file."""

    kind: Kind

    @abstractmethod
    def keys(self) -> Mapping[str, Key]:
        """Whatever the table needs to find each entry, by the entry's identifier."""

    @abstractmethod
    def fields(self) -> Iterable[FieldSpec]:
        """With the choices that this file gives them."""

    @abstractmethod
    def read(self, key: Key) -> Iterable[Node]: ...

    def name(self, key: Key) -> str:
        return ""

    def origin(self, key: Key) -> Origin | None:
        """Where an entry starts, if not at its first field."""
        return None

    @cached_property
    def spec(self) -> FieldSpec:
        return FieldSpec(self.kind.name, ValueType.GROUP, tuple(self.fields()))

    def spec_for(self, key: Key) -> FieldSpec:
        return self.spec


class FileEntry(Entry):
    """An entry that its table reads by a key."""

    def __init__(self, table: FileTable[Any], id: str, key: Any) -> None:
        super().__init__(table.kind.name, id)
        self.table, self.key = table, key

    def read(self) -> Node:
        nodes = tuple(self.table.read(self.key))
        return Node(self.kind, "", nodes, self.table.origin(self.key) or nodes[0].origin)


class FileData(GameData):
    """The data of a file that has a `FileTable` for each kind."""

    @abstractmethod
    def make_tables(self) -> Iterable[FileTable[Any]]: ...

    @cached_property
    def file_tables(self) -> dict[str, FileTable[Any]]:
        return {table.kind.name: table for table in self.make_tables()}

    def kinds(self) -> Sequence[Kind]:
        return [table.kind for table in self.file_tables.values()]

    def read_table(self, kind: str) -> Table:
        table = self.file_tables.get(kind)
        return Table([FileEntry(table, *item) for item in table.keys().items()] if table else [])

    def kind_spec(self, kind: str) -> FieldSpec:
        return self.file_tables[kind].spec

    def spec(self, entry: Entry) -> FieldSpec:
        assert isinstance(entry, FileEntry)
        return entry.table.spec_for(entry.key)

    def name(self, entry: Entry) -> str:
        assert isinstance(entry, FileEntry)
        return entry.table.name(entry.key)

    def problems(self) -> list[Finding]:
        """No table has problems of its own, so the map's need not be read for them."""
        return list(self._problems)

    @cached_property
    def _problems(self) -> list[Finding]:
        return worst_first(self.general_problems())
