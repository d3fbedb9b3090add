"""Kinds, entries and tables, and what each game must say about them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place, did_you_mean
from modkit.base.memo import memoized
from modkit.base.words import identifier_in_words
from modkit.model.address import Address
from modkit.model.findings import Finding, worst_first
from modkit.model.maps import GameMap
from modkit.model.nodes import Node
from modkit.model.sections import Section
from modkit.model.uses import Use
from schemas.fields import FieldSpec, ValueType
from schemas.table_rules import TableRules


@dataclass(frozen=True)
class Kind:
    """A sort of entry, such as units or cities, and what can be done with its table."""

    name: str
    title: str
    group: str = ""
    id_field: str | None = None
    """The field that holds an entry's identifier. Entries without one go by `Kind:n`."""
    is_modded: bool = False
    is_read: bool = True
    """False for a file that lies in the mod but that the game never loads."""
    is_searched: bool = True
    is_fixed: bool = False
    """Entries cannot be added, moved or deleted."""
    is_deletable: bool = False
    """Entries can be deleted even so."""
    has_open_fields: bool = False
    """Fields and rows can be added and removed even so."""
    name_field: str | None = None
    """What renaming sets, where entries go by their number."""


class Entry(ABC):
    """One unit, technology, city or the like. Its tree of values is read on first use."""

    def __init__(self, kind: str, id: str) -> None:
        self.kind = kind
        self.id = id

    @cached_property
    def root(self) -> Node:
        return self.read()

    @abstractmethod
    def read(self) -> Node: ...

    def holds(self, place: Place) -> bool:
        """Whether a place that has none of its values is known to lie within it all the same."""
        return False

    @property
    def is_numbered(self) -> bool:
        """It has no identifier, and goes by `Kind:n`."""
        return self.id.startswith(f"{self.kind}:")

    @property
    def address(self) -> Address:
        return Address(self.kind, self.id)


class Table:
    """The entries of one kind in the game's order, and the problems met in reading them."""

    def __init__(
        self,
        entries: Sequence[Entry],
        problems: Sequence[Finding] = (),
        positions: dict[str, int] | None = None,
    ) -> None:
        """Giving `positions` spares a walk through entries that are made on demand."""
        self.entries = entries
        self.problems = problems
        self.positions = positions or {entry.id: number for number, entry in enumerate(entries)}

    def get(self, entry_id: str) -> Entry | None:
        position = self.positions.get(entry_id)
        return None if position is None else self.entries[position]


class GameData(ABC):
    """The data in effect at one moment. Tables are read on first use."""

    table_rules = TableRules()

    def __init__(self, place: Place) -> None:
        self.place = place
        self._tables: dict[str, Table] = {}

    @abstractmethod
    def kinds(self) -> Sequence[Kind]: ...

    @abstractmethod
    def read_table(self, kind: str) -> Table:
        """Empty, if the data has no such kind."""

    @abstractmethod
    def kind_spec(self, kind: str) -> FieldSpec:
        """The fields that entries of a kind can have."""

    @abstractmethod
    def name(self, entry: Entry) -> str:
        """The in-game name, or nothing."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """What `inspect` reports."""

    def spec(self, entry: Entry) -> FieldSpec:
        """The fields that this entry has or can have."""
        return self.kind_spec(entry.kind)

    def reference_target(self, kind: str, specs: Sequence[FieldSpec]) -> str | None:
        """The kind that a field refers to. `specs` leads from the entry's child to the field."""
        return specs[-1].refers_to

    def entry_named(self, kind: str, specs: Sequence[FieldSpec], text: str) -> Address | None:
        """The entry that a value stands for, which may be missing. Its table is not read."""
        is_a_name = specs[-1].type is ValueType.TEXT and " " not in text and "," not in text
        target = self.reference_target(kind, specs) if is_a_name else None
        return Address(target, text) if target and self.has_kind(target) else None

    def is_dangling(self, target: str, text: str) -> bool:
        """Whether a reference to a kind should name one of its entries, but does not."""
        return text not in ("", "NONE") and self.table(target).get(text) is None

    def inherited_bytes(self, path: Path) -> bytes | None:
        """The file of a lower layer that a file of the mod takes the place of, if any."""
        return None

    def syntax_fault(self, path: Path) -> ModkitError | None:
        """What keeps the game from reading a file's text at all, if anything does."""
        return None

    def schema_of(self, path: Path) -> Path | None:
        """The file that declares a data file's tags, in a game that has such."""
        return None

    def entry_at(self, place: Place) -> Address | None:
        """The entry that a line lies in or follows, where that is quick to tell."""
        return None

    def read_only(self) -> str:
        """Why nothing here may be edited, if that is so."""
        return ""

    def private_bytes(self) -> range:
        """Where a binary file keeps passwords and addresses, which are never shown."""
        return range(0)

    def public_text(self, text: str) -> str:
        """Lines of a text file, with any passwords and addresses in them blanked out."""
        return text

    def shown_bytes(self, path: Path) -> bytes | None:
        """What places count in, if not the file as it is. Nothing private may be left in it."""
        return None

    def overview(self) -> Sequence[Section]:
        """The summary as a person would read it, where that differs from listing its keys."""
        return ()

    def draw_map(self) -> GameMap | None:
        return None

    @cached_property
    def map(self) -> GameMap | None:
        return self.draw_map()

    def caveats(self) -> Sequence[str]:
        """What every preview of this data should add."""
        return ()

    @property
    def may_have_own_formulas(self) -> bool:
        """Its source is at hand, so the rules may read fields that the game's own do not."""
        return False

    @property
    def lacks_source(self) -> bool:
        """It has code of its own, whose source was not found."""
        return False

    def why_gone(self, address: Address) -> str:
        """How the lack of a field shows that the game's own formula is not in use, if it does."""
        return ""

    def why_no_formulas(self) -> str:
        """Why none of the game's rules may be run on this data, if that is so."""
        return ""

    def why_absent(self) -> str:
        """What to add when an entry or a kind that the user names is not here."""
        return ""

    def code_page_texts(self) -> Iterable[str]:
        """What was read in the user's code page for want of a named one."""
        return ()

    def general_problems(self) -> Sequence[Finding]:
        """Problems that belong to no table."""
        return ()

    def uses(self, entry_id: str) -> list[Use]:
        """The values in effect that name an entry."""
        return []

    def mentions(self, entry_id: str) -> list[Place]:
        """Each line of the mod's own files, scripts and scenarios that has this word."""
        return []

    def likely_kinds(self, entry_id: str) -> Iterable[str]:
        """Kinds to search first, so that finding an entry does not read every table."""
        return ()

    def table(self, kind: str) -> Table:
        if kind not in self._tables:
            self._tables[kind] = self.read_table(kind)
        return self._tables[kind]

    def problems(self) -> list[Finding]:
        """Every problem, the worst first. This reads all tables."""
        found = [problem for kind in self.kinds() for problem in self.table(kind.name).problems]
        return worst_first([*found, *self.general_problems()])

    def kind(self, name: str) -> Kind:
        """A kind by its name, in any letter case."""
        kinds = self.kinds()
        matches = [kind for kind in kinds if kind.name.lower() == name.lower()]
        if not matches:
            hint = did_you_mean(name, (kind.name for kind in kinds))
            raise self._absent(f"there is no kind of entry called {name}.{hint}")
        return next((kind for kind in matches if kind.name == name), matches[0])

    def has_kind(self, name: str) -> bool:
        """A scenario's rules also read the game's XML, which is not among its kinds."""
        return any(kind.name == name for kind in self.kinds())

    def lookup(self, address: Address) -> Entry | None:
        return self.table(address.kind).get(address.entry)

    def entry(self, address: Address) -> Entry:
        entry = self.lookup(address)
        if entry is None:
            raise ModkitError(f"there is no {address.kind} called {address.entry}", self.place)
        return entry

    @memoized
    def name_of(self, kind: str, entry_id: str) -> str:
        entry = self.table(kind).get(entry_id)
        return self.name(entry) if entry else ""

    @memoized
    def row_names(self, kind: str | None) -> Sequence[str]:
        """What the rows of a list stand for, given its row's `named_by`."""
        ids = self.table(kind).positions if kind else ()
        return [self.name_of(kind or "", each) or identifier_in_words(each) for each in ids]

    def search(self, reference: str) -> Entry | None:
        """An entry by `ID`, by `Kind:ID` or by `Kind:n`."""
        prefix, colon, rest = reference.partition(":")
        kind = next((k for k in self.kinds() if k.name == prefix), None) if colon else None
        if kind:
            table = self.table(kind.name)
            by_number = not kind.is_fixed and rest in map(str, range(1, len(table.entries) + 1))
            found = table.get(reference) or table.get(rest)
            return found or (table.entries[int(rest) - 1] if by_number else None)
        tables = (self.table(name) for name in self._search_order(reference))
        return next((entry for table in tables if (entry := table.get(reference))), None)

    def find(self, reference: str) -> Entry:
        """As `search`, but a miss is an error that says what may be behind it."""
        if entry := self.search(reference):
            return entry
        tables = [self.table(kind.name) for kind in self.kinds()]
        hint = did_you_mean(reference, (name for table in tables for name in table.positions))
        for problem in (problem for table in tables for problem in table.problems):
            hint += f"\nIt may be in a file that was not read. {problem.place}: {problem.message}"
        raise self._absent(f"there is no entry called {reference}.{hint}")

    def address_of(self, reference: str, field: str) -> Address:
        return self.find(reference).address._replace(field=field)

    def field_address(self, path: str) -> Address:
        """For `ENTRY/FIELD`. A define is nothing but its value, so naming that is optional."""
        reference, _, field = path.partition("/")
        return self.address_of(reference, field or "value")

    def _absent(self, cause: str) -> ModkitError:
        return ModkitError(f"{cause} {self.why_absent()}".rstrip(), self.place)

    def _search_order(self, entry_id: str) -> Iterator[str]:
        yield from self.likely_kinds(entry_id)
        yield from (kind.name for kind in self.kinds())
