"""The values of a save's columns, under one revision of a mod and under the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, NamedTuple

from modkit.base.errors import ModkitError
from modkit.base.memo import memoized
from modkit.base.progress import stoppable
from modkit.base.words import listed
from modkit.model.address import Address
from modkit.model.tables import GameData, Table
from modkit.rules.context import NoResultError, RuleContext, Trials
from modkit.rules.game_state import Column, GameState, Scope
from modkit.rules.inputs import (
    EntryInput,
    Frozen,
    Input,
    SomeEntries,
    frozen,
    sets_any,
    without_assumptions,
)
from modkit.rules.preview import Preview, evaluate
from modkit.rules.rule import Outcome, Rule

NO_VALUE = "–"
Chosen = Mapping[str, object]
"""Inputs that the user has set, which override the save's."""


class Value(NamedTuple):
    """One column's result for one scope."""

    result: Any
    text: str
    remarks: Sequence[str] = ()


class Cell(NamedTuple):
    """A value under the mod and under the game."""

    edited: Value
    baseline: Value

    @property
    def differs(self) -> bool:
        """A total may stay the same although its parts do not."""
        edited, baseline = self
        return edited.result != baseline.result and edited.text != baseline.text


@dataclass
class SaveInputs:
    """The inputs that a save gives a rule, and what of them the data cannot use."""

    values: dict[str, Any] = field(default_factory=dict)
    unusable: dict[str, str] = field(default_factory=dict)
    """Why an input could not be used at all, by its name."""
    left_out: list[str] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        unusable = (f"{why} The usual value stands in." for why in self.unusable.values())
        return [*unusable, *self.left_out]


@dataclass
class _Side:
    """The mod's data or the game's, with the answers so far."""

    noun: str
    data: GameData
    other: GameData
    names: GameData
    trials: Trials

    def inputs(self, rule: Rule, scope: Scope, chosen: Chosen) -> SaveInputs:
        found, supplied = SaveInputs(), scope.supplies(rule)
        for item in rule.inputs:
            if item.name in supplied and chosen.get(item.name) is None:
                value = supplied[item.name]
                try:
                    value = value(self._context()) if callable(value) else value
                    found.values[item.name] = self._usable(item, value, found.left_out)
                except NoResultError as error:
                    found.unusable[item.name] = error.cause
        return found

    def value(self, column: Column, scope: Scope, chosen: Chosen) -> Value:
        outcome, remarks = self._answer(column.rule, scope, frozen(column.rule.inputs, chosen))
        if outcome is None:
            return Value(None, NO_VALUE, remarks)
        if column.is_detail:
            return Value(outcome.result[column.key], outcome.details[column.title], remarks)
        return Value(outcome.result, outcome.headline, remarks)

    @memoized
    def _answer(self, rule: Rule, scope: Scope, texts: Frozen) -> tuple[Outcome | None, list[str]]:
        chosen, overrides = without_assumptions(dict(texts))
        context = self._context()
        context.overrides = overrides
        try:
            context.require_formulas()
            from_save = self.inputs(rule, scope, chosen)
            if from_save.unusable:
                raise NoResultError(" ".join(from_save.unusable.values()))
            others = [item for item in rule.inputs if item.name not in from_save.values]
            usual = {item.name: item.read(chosen.get(item.name), self.data) for item in others}
            outcome = rule.compute(context, **from_save.values, **usual)
        except ModkitError as error:
            return None, [error.cause]
        return outcome, [*from_save.left_out, *context.notes]

    def _usable(self, item: Input, value: Any, left_out: list[str]) -> Any:
        if not isinstance(item, EntryInput):
            try:
                return item.read(value, self.data)
            except ModkitError:
                raise NoResultError(f"{item.label} is {value} in the save: out of range.") from None
        known = self.data.table(item.kind).positions
        if not isinstance(item, SomeEntries):
            if value not in known:
                raise NoResultError(f"{self.noun} lacks the save's {value}.")
            return value
        ids = dict.fromkeys(value)
        if lacking := [name for name in ids if name not in known]:
            left_out.append(f"{self.noun} lacks the save's {listed(lacking)}: left out.")
        kept = {name for name in ids if name in known and self._matters(item, name)}
        return tuple(filter(kept.__contains__, value))

    def _matters(self, item: SomeEntries, entry_id: str) -> bool:
        """An empire has hundreds of buildings, and the few that count should stand out."""
        tried = self.trials.get(Address(item.kind, entry_id))
        fields = item.fields_that_matter(self.data)
        return (
            _is_relevant(self.data.table(item.kind), entry_id, fields)
            or _is_relevant(self.other.table(item.kind), entry_id, fields)
            or (tried is not None and sets_any(tried, fields))
        )

    def _context(self) -> RuleContext:
        return RuleContext(self.data, self.trials, self.names, is_brief=True)


class SaveColumns:
    """Works out rules for a save's players and cities. It lasts for one revision of the data."""

    def __init__(self, data: GameData, baseline: GameData, trials: Trials) -> None:
        self.data = data
        self._baseline = _Side("The game", baseline, data, data, {})
        self._edited = _Side("The mod", data, baseline, data, trials)

    def try_values(self, trials: Trials) -> None:
        if trials is not self._edited.trials:
            self._edited = replace(self._edited, trials=trials)

    def inputs(self, rule: Rule, scope: Scope, chosen: Chosen) -> SaveInputs:
        return self._edited.inputs(rule, scope, chosen)

    def baseline_inputs(self, rule: Rule, scope: Scope, chosen: Chosen) -> dict[str, Any]:
        """The save's conditions as the game takes them: with a leader's own traits, say."""
        own, mods = (side.inputs(rule, scope, chosen) for side in (self._baseline, self._edited))
        return {name: value for name, value in own.values.items() if name in mods.values}

    def with_baseline(self, preview: Preview, scope: Scope, chosen: Chosen) -> Preview:
        """With the game's side on the game's conditions."""
        inputs = {**preview.inputs, **self.baseline_inputs(preview.rule, scope, chosen)}
        if inputs == preview.inputs:
            return preview
        own = evaluate(preview.rule, inputs, self._baseline.data, names=self.data)
        return replace(preview, baseline=own)

    def cell(self, column: Column, scope: Scope, chosen: Chosen) -> Cell:
        return Cell(*(side.value(column, scope, chosen) for side in (self._edited, self._baseline)))

    def warm_up(self, game_state: GameState) -> None:
        """Reads the tables that the columns need, which would otherwise hold up the first rows."""
        for table in game_state.tables:
            for scope, column in stoppable(product(table.scopes, table.columns)):
                self.cell(column, scope, {})


@memoized
def _is_relevant(table: Table, entry_id: str, fields: tuple[str, ...]) -> bool:
    entry = table.get(entry_id)
    return entry is not None and (not fields or sets_any(entry.root, fields))
