"""What a rule is given to read the data with, and to record its steps in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeVar

from modkit.base.errors import ModkitError, Place
from modkit.base.memo import memoized
from modkit.base.words import listed
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.paths import numbered, step_name
from modkit.model.tables import GameData, Table
from modkit.rules.arithmetic import divide, wrap
from schemas.fields import read_int32

T = TypeVar("T")
Trials = Mapping[Address, Node]
"""Entries as they would be with values that are being tried, by the entry's address."""
_MOST_ROUNDINGS_SHOWN = 3


class NoResultError(ModkitError):
    """The data leaves a rule without an answer. The message says why."""


class Names(Protocol):
    """A source of entries' in-game names."""

    def name_of(self, kind: str, entry_id: str) -> str: ...


class NoNames:
    """The names for a run whose words nobody sees, as looking one up searches all the text."""

    def name_of(self, kind: str, entry_id: str) -> str:
        return ""


class Read(NamedTuple):
    """A value that a rule read."""

    address: Address
    text: str


class Row(NamedTuple):
    """One item of a list in an entry."""

    address: Address
    node: Node


class Code(NamedTuple):
    """A line of a mod's own source."""

    place: Place
    text: str


class Step(NamedTuple):
    """One line of a rule's working, with the values that were read for it."""

    text: str
    value: int | str | None
    reads: tuple[Read, ...]
    code: Code | None = None


class Formula(StrEnum):
    """Whose formula gave a result."""

    STOCK = "stock"
    """The game's, which the mod leaves as it is."""
    MOD = "mod"
    """The mod's own, read from its source."""
    UNKNOWN = "unknown"
    """The game's, although the mod has code that may do otherwise."""


@dataclass
class Usage:
    """All the data that a run of a rule depended on, whether or not its steps show it."""

    fields: set[Address] = field(default_factory=set)
    entries: set[Address] = field(default_factory=set)
    """Those that it looked into, with or without reading a value."""
    kinds: set[str] = field(default_factory=set)
    """Those whose entries it went through, so that their number and order may matter."""
    tables: set[str] = field(default_factory=set)
    """Every kind that it asked anything of, if only whether an entry exists."""


class RuleContext:
    """A rule's only way to the data. The next step shows each value read and each rounding."""

    def __init__(
        self,
        data: GameData,
        trials: Trials | None = None,
        names: Names | None = None,
        *,
        is_brief: bool = False,
        usage: Usage | None = None,
        overrides: Mapping[str, str] | None = None,
    ) -> None:
        """`names` lets a baseline's entries be called as those of the edited data are."""
        self.data = data
        self.is_brief = is_brief
        """Nobody will look at the chart or the details, so a rule may leave them empty."""
        self.steps: list[Step] = []
        self.notes: list[str] = []
        """Warnings about the data."""
        self.caveats = list(data.caveats())
        """How far the result can be trusted."""
        self.reads: list[Read] = []
        self.unshown_reads: list[Read] = []
        """Further values that it read, too many or too minor for its steps."""
        self.usage = usage or Usage()
        self.has_overflowed = False
        self.rests_on_overflow = False
        """Something that it builds on overflowed, which `check` reports there."""
        self.formula = Formula.STOCK
        self.assumed: dict[str, int | str] = {}
        """The state of the game that no input gave, and what it was taken to be."""
        self.overrides = overrides or {}
        """What the user wants assumed instead, by the same names."""
        self.is_recorded = True
        self.trials = trials or {}
        self._names = names or data
        self._why_no_formulas = data.why_no_formulas()
        self._reads_in_steps = 0
        self._rounded: list[tuple[int, int]] = []

    def unrecorded(self) -> "RuleContext":
        """A context whose steps and notes are dropped, as for values that only a chart needs."""
        other = RuleContext(self.data, self.trials, self._names, usage=self.usage)
        other.overrides, other.is_recorded = self.overrides, False
        return other

    def charted(self, xs: Iterable[T]) -> Iterable[T]:
        """The points to work out for a chart."""
        return () if self.is_brief else xs

    def map_entries(self, kind: str, function: Callable[[Node], T]) -> Mapping[str, T]:
        """What a function makes of each entry of a table, without counting as a read.

        Only the entries being tried go through it again, so a large table costs no keystroke.
        """
        self.usage.kinds.add(kind)
        tried = {at.entry: function(root) for at, root in self.trials.items() if at.kind == kind}
        return _mapped(self._table(kind), function) | tried

    def ids(self, kind: str) -> Sequence[str]:
        self.usage.kinds.add(kind)
        return list(self._table(kind).positions)

    def has(self, kind: str, entry_id: str) -> bool:
        return entry_id in self._table(kind).positions

    def position(self, kind: str, entry_id: str) -> int:
        self.peek(kind, entry_id)  # Says so if there is no such entry.
        return self.ids(kind).index(entry_id)

    def peek(self, kind: str, entry_id: str) -> Node:
        """An entry's whole tree, without counting as a read."""
        self.usage.entries.add(address := Address(kind, entry_id))
        if address in self.trials:
            return self.trials[address]
        if entry := self._table(kind).get(entry_id):
            return entry.root
        raise NoResultError(f"There is no {kind} called {entry_id}.")

    def rows(self, kind: str, entry_id: str, field: str) -> list[Row]:
        """The items of a list, without counting as a read. An omitted list has none."""
        return [
            Row(Address(kind, entry_id, f"{field}/{step_name(node.tag, number)}"), node)
            for node, number in numbered(self.peek(kind, entry_id).rows_of(field))
        ]

    def name(self, kind: str, entry_id: str) -> str:
        return self._names.name_of(kind, entry_id) or entry_id

    def names(self, kind: str, ids: Iterable[str]) -> str:
        """The first few, as they stand in a sentence."""
        return listed(self.name(kind, entry_id) for entry_id in ids)

    def text(self, kind: str, entry_id: str, field: str) -> str:
        text = self.peek(kind, entry_id).text_of(field)
        return self.record_read(Address(kind, entry_id, field), text)

    def integer(self, kind: str, entry_id: str, field: str) -> int:
        node = self.peek(kind, entry_id).child(field)
        return self.integer_at(Address(kind, entry_id, field), node)

    def integer_in(self, row: Row, tag: str) -> int:
        address = row.address._replace(field=f"{row.address.field}/{tag}")
        return self.integer_at(address, row.node.child(tag))

    def integer_at(self, address: Address, node: Node | None) -> int:
        """Read a node that the rule found by itself, deep in an entry. Omitted means 0."""
        text = node.text if node else ""
        if not node and self.formula is Formula.UNKNOWN and (why := self.data.why_gone(address)):
            raise NoResultError(why)
        number = read_int32(self.record_read(address, text or "0"))
        if number is None:
            place = f"{node.place.short}: " if node and node.place else ""
            raise NoResultError(f"{place}{address} is '{text}', not a 32-bit whole number.")
        return number

    def total(self, kind: str, ids: Iterable[str], field: str) -> int:
        """The sum of a field over some entries."""
        return self.wrapped(sum(self.integer(kind, e, field) for e in ids), f"the sum of {field}")

    def integers(self, kind: str, field: str) -> dict[str, int]:
        """A field of every entry, as for a chart, without counting as a read."""
        unrecorded = self.unrecorded()
        return {entry_id: unrecorded.integer(kind, entry_id, field) for entry_id in self.ids(kind)}

    def is_on(self, kind: str, entry_id: str, field: str) -> bool:
        """A switch that is off does not count as a read, since it is not worth a link."""
        is_on = self.peek(kind, entry_id).text_of(field) == "1"
        return is_on and bool(self.integer(kind, entry_id, field))

    def record_read(self, address: Address, text: str) -> str:
        self.reads.append(Read(address, text))
        self.usage.fields.add(address)
        return text

    def step(self, text: str, value: int | str | None = None, code: Code | None = None) -> None:
        reads = tuple(dict.fromkeys(self.reads[self._reads_in_steps :]))
        text += _rounding_in_words(self._rounded) if self._rounded else ""
        self.steps.append(Step(text, value, reads, code))
        self._reads_in_steps, self._rounded = len(self.reads), []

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
            self._rounded.append((dividend, divisor))
        return divide(dividend, divisor)

    def percent_of(self, value: int, percent: int) -> int:
        return self.divide(self.wrapped(value * percent, f"{value:,} × {percent:,}"), 100)

    def require_formulas(self) -> None:
        if self._why_no_formulas:
            raise NoResultError(self._why_no_formulas)

    def _table(self, kind: str) -> Table:
        self.require_formulas()
        self.usage.tables.add(kind)
        table = self.data.table(kind)
        for problem in table.problems:
            self.note(f"{problem.place.short}: {problem.message}")
        return table


@memoized
def _mapped(table: Table, function: Callable[[Node], T]) -> dict[str, T]:
    return {entry.id: function(entry.root) for entry in table.entries}


def _rounding_in_words(divisions: Sequence[tuple[int, int]]) -> str:
    way = "toward zero" if any(a * b < 0 for a, b in divisions) else "down"
    if len(divisions) > _MOST_ROUNDINGS_SHOWN:
        return f" (each rounded {way})"
    return f" ({' and '.join(_quotient(*each) for each in divisions)}, rounded {way})"


def _quotient(dividend: int, divisor: int) -> str:
    """To two decimals, with dots where it goes on."""
    hundredths, rest = divmod(100 * abs(dividend), abs(divisor))
    digits = f"{'-' * (dividend * divisor < 0)}{hundredths // 100:,}.{hundredths % 100:02}"
    return f"{digits}…" if rest else digits.removesuffix("0")
