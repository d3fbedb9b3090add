"""What a rule is given to read the data with, and to record its steps in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.paths import step_name
from modkit.model.tables import GameData, Table
from modkit.rules.arithmetic import divide, wrap
from modkit.rules.rounding import Quotient, with_rounding
from schemas.fields import INT32_MAX, INT32_MIN, read_integer

T = TypeVar("T")
Trials = Mapping[Address, Node]
"""Entries as they would be with values that are being tried, by the entry's address."""
_DIGESTS: WeakKeyDictionary[Table, dict[object, dict[str, Any]]] = WeakKeyDictionary()


class NoResultError(ModkitError):
    """The data leaves a rule without an answer. The message says why."""


class Read(NamedTuple):
    address: Address
    text: str


class Row(NamedTuple):
    """One item of a list in an entry."""

    address: Address
    node: Node


@dataclass(frozen=True)
class Step:
    text: str
    value: int | str | None
    reads: tuple[Read, ...]


class RuleContext:
    """A rule's only way to the data. The next step shows each value read and each rounding."""

    def __init__(
        self,
        data: GameData,
        trials: Trials | None = None,
        names: GameData | None = None,
        *,
        is_brief: bool = False,
    ) -> None:
        """`names` has the in-game names, so that a baseline's can be those of the edited data."""
        self.data = data
        self.is_brief = is_brief
        """Nobody will look at the chart or the details, so a rule may leave them empty."""
        self.steps: list[Step] = []
        self.notes: list[str] = []
        """Warnings about the data."""
        self.caveats = list(data.caveats())
        """How far the result can be trusted."""
        self.reads: list[Read] = []
        self.has_overflowed = False
        self.rests_on_overflow = False
        """Something that it builds on overflowed, which `check` reports there."""
        self._trials = trials or {}
        self._names = names or data
        self._why_no_formulas = data.why_no_formulas()
        self._credited = 0
        self._rounded: list[Quotient] = []

    def unrecorded(self) -> "RuleContext":
        """For values that only a chart needs, which would clutter the steps."""
        return RuleContext(self.data, self._trials, self._names)

    def charted(self, xs: Iterable[T]) -> Iterable[T]:
        """The points to work out for a chart."""
        return () if self.is_brief else xs

    def map_entries(self, kind: str, digest: Callable[[Node], T]) -> Mapping[str, T]:
        """What a function makes of each entry of a table, without counting as a read.

        Only the entries being tried are digested again, so a large table costs no keystroke.
        """
        table = self._table(kind)
        kept = _DIGESTS.setdefault(table, {})
        if digest not in kept:
            kept[digest] = {entry.id: digest(entry.root) for entry in table.entries}
        tried = {at.entry: digest(root) for at, root in self._trials.items() if at.kind == kind}
        return kept[digest] | tried

    def ids(self, kind: str) -> Sequence[str]:
        return list(self._table(kind).positions)

    def has(self, kind: str, entry_id: str) -> bool:
        return entry_id in self._table(kind).positions

    def peek(self, kind: str, entry_id: str) -> Node:
        """An entry's whole tree, without counting as a read."""
        address = Address(kind, entry_id)
        if address in self._trials:
            return self._trials[address]
        if entry := self._table(kind).get(entry_id):
            return entry.root
        raise NoResultError(f"There is no {kind} called {entry_id}.")

    def rows(self, kind: str, entry_id: str, field: str) -> list[Row]:
        """The items of a list, without counting as a read. An omitted list has none."""
        listing = self.peek(kind, entry_id).child(field)
        rows, numbers = [], dict[str, int]()
        for node in listing.children if listing else ():
            number = numbers[node.tag] = numbers.get(node.tag, 0) + 1
            rows.append(
                Row(Address(kind, entry_id, f"{field}/{step_name(node.tag, number)}"), node)
            )
        return rows

    def name(self, kind: str, entry_id: str) -> str:
        return self._names.name_of(kind, entry_id) or entry_id

    def text(self, kind: str, entry_id: str, field: str) -> str:
        return self.record_read(
            Address(kind, entry_id, field), self.peek(kind, entry_id).text_of(field)
        )

    def integer(self, kind: str, entry_id: str, field: str) -> int:
        return self.integer_at(
            Address(kind, entry_id, field), self.peek(kind, entry_id).child(field)
        )

    def integer_in(self, row: Row, tag: str) -> int:
        address = row.address._replace(field=f"{row.address.field}/{tag}")
        return self.integer_at(address, row.node.child(tag))

    def integer_at(self, address: Address, node: Node | None) -> int:
        """Read a node that the rule found by itself, deep in an entry. Omitted means 0."""
        number = read_integer(self.record_read(address, (node.text if node else "") or "0"))
        if number is None or not INT32_MIN <= number <= INT32_MAX:
            place = f"{node.place.short}: " if node and node.place else ""
            shown = node.text if node else ""
            raise NoResultError(f"{place}{address} is '{shown}', not a 32-bit whole number.")
        return number

    def record_read(self, address: Address, text: str) -> str:
        self.reads.append(Read(address, text))
        return text

    def step(self, text: str, value: int | str | None = None) -> None:
        reads = tuple(dict.fromkeys(self.reads[self._credited :]))
        self.steps.append(Step(with_rounding(text, self._rounded), value, reads))
        self._credited, self._rounded = len(self.reads), []

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def caveat(self, text: str) -> None:
        if text not in self.caveats:
            self.caveats.append(text)

    def wrapped(self, value: int, what: str) -> int:
        """A value as 32 bits hold it, with a note if that is not the value."""
        held = wrap(value)
        if held != value:
            self.has_overflowed = True
            self.note(
                f"Overflow: {what} is {value:,}, which the game's 32 bits turn into {held:,}."
            )
        return held

    def divide(self, dividend: int, divisor: int) -> int:
        if dividend % divisor:
            self._rounded.append(Quotient(dividend, divisor))
        return divide(dividend, divisor)

    def percent_of(self, value: int, percent: int) -> int:
        return self.divide(self.wrapped(value * percent, f"{value:,} × {percent:,}"), 100)

    def require_formulas(self) -> None:
        if self._why_no_formulas:
            raise NoResultError(self._why_no_formulas)

    def _table(self, kind: str) -> Table:
        self.require_formulas()
        table = self.data.table(kind)
        for problem in table.problems:
            self.note(f"{problem.place.short}: {problem.message}")
        return table
