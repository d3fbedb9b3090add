"""A rule laid out over one or two of its inputs, such as speed by map size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from modkit.base.errors import ModkitError, closest_or_all
from modkit.base.memo import memoized
from modkit.model.tables import GameData
from modkit.rules.context import Trials
from modkit.rules.inputs import Input, Number, OneEntry, SomeEntries, Switch, parts_of, read_inputs
from modkit.rules.preview import Evaluation, Preview, evaluate
from modkit.rules.rule import Rule

MOST_ENTRIES = 20
_COUNTS = (0, 1, 2, 5, 10, 20, 50)


@dataclass(frozen=True)
class Axis:
    """The input that a grid's rows or columns vary, with its values."""

    item: Input
    values: Sequence[Any]
    labels: Sequence[str]
    left_out: int = 0
    """How many entries there was no room for."""


def axis_inputs(rule: Rule) -> list[Input]:
    """The inputs that a grid can vary."""
    return [i for i in rule.inputs if isinstance(i, Number | Switch | OneEntry | SomeEntries)]


class Grid:
    """A rule's results over one or two of its inputs, worked out a cell at a time."""

    def __init__(
        self,
        rule: Rule,
        names: Sequence[str],
        given: Mapping[str, object],
        data: GameData,
        baseline: GameData,
        in_baseline: Mapping[str, Any] | None = None,
    ) -> None:
        """The first name gives the rows. An axis whose input is given as a list has those values.

        `in_baseline` has the inputs that take another value on that side.
        """
        items = {item.name: item for item in axis_inputs(rule)}
        if len(names) not in (1, 2) or len(set(names)) < len(names):
            raise ModkitError("a grid takes one input, or two different ones, such as speed,world")
        for name in (name for name in names if name not in items):
            hint = closest_or_all(name, items)
            raise ModkitError(f"{rule.name} has no input called {name} to vary.{hint}")
        listed = {name: _listed(items[name], given.get(name), data) for name in names}
        self.given = {**given, **{name: values[0] for name, values in listed.items() if values}}
        """With one value for each axis, as a single preview needs."""
        self.inputs = read_inputs(rule.inputs, self.given, data)
        self.axes = [_axis(items[name], listed[name], self.inputs[name], data) for name in names]
        self._rule, self._data, self._baseline = rule, data, baseline
        self._baseline_inputs = self.inputs | dict(in_baseline or {})

    def places(self) -> Iterator[tuple[int, ...]]:
        """Each cell's position on each axis, row by row."""
        return product(*(range(len(axis.values)) for axis in self.axes))

    def cell(self, place: tuple[int, ...], trials: Trials) -> Preview:
        inputs = self.inputs | self._varied(place)
        edited = evaluate(self._rule, inputs, self._data, trials, is_brief=True)
        return Preview(self._rule, inputs, edited, self._baseline_at(place))

    @memoized
    def _baseline_at(self, place: tuple[int, ...]) -> Evaluation:
        inputs = self._baseline_inputs | self._varied(place)
        return evaluate(self._rule, inputs, self._baseline, names=self._data, is_brief=True)

    def _varied(self, place: tuple[int, ...]) -> dict[str, Any]:
        return {axis.item.name: axis.values[n] for axis, n in zip(self.axes, place, strict=True)}

    def notes(self) -> list[str]:
        return [
            f"{axis.item.label}: {axis.left_out:,} more are left out."
            for axis in self.axes
            if axis.left_out
        ]


def _listed(item: Input, given: object, data: GameData) -> list[Any]:
    if isinstance(given, str):
        given = parts_of(given)
    parts = given if isinstance(given, list | tuple) else ()
    return [item.read(part, data) for part in parts] if len(parts) > 1 else []


def _axis(item: Input, listed: Sequence[Any], current: Any, data: GameData) -> Axis:
    values, left_out = listed or _usual_values(item, current, data), 0
    if not listed and len(values) > MOST_ENTRIES:
        left_out = len(values) - MOST_ENTRIES
        first = min(values.index(current), left_out) if current in values else 0
        values = values[first : first + MOST_ENTRIES]
    return Axis(item, values, [_label(item, value, data) for value in values], left_out)


def _usual_values(item: Input, current: Any, data: GameData) -> Sequence[Any]:
    if isinstance(item, OneEntry):
        return [*data.table(item.kind).positions] or [current]
    if isinstance(item, SomeEntries):
        if item.count:
            return range(1, max(1, len(data.table(item.one_for_each).entries)) + 1)
        return [(), *((entry,) for entry in item.options(data))]
    if isinstance(item, Number):
        scaled = {current, *(int(current * n / 4) for n in (1, 2, 6, 8, 12))} if current else set()
        values = scaled if len(scaled) > 5 else {*_COUNTS, *scaled}
        return sorted(value for value in values if item.minimum <= value <= item.maximum)
    return [False, True]


def _label(item: Input, value: Any, data: GameData) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(item, OneEntry | SomeEntries) and not isinstance(value, int):
        entries = [value] if isinstance(value, str) else value or ()
        return ", ".join(data.name_of(item.kind, entry) or entry for entry in entries) or "none"
    return f"{value:,}"
