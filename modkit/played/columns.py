"""The values of a save's columns, under one revision of a mod and under the game."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.tables import GameData
from modkit.played.inputs import SaveInputReader, SaveInputs
from modkit.rules.context import NoResultError, Trials
from modkit.rules.game_state import Column, GameState, Scope
from modkit.rules.inputs import read_inputs
from modkit.rules.preview import Evaluation, Preview, evaluate
from modkit.rules.rule import Outcome, Rule

NO_VALUE = "–"


class Value(NamedTuple):
    result: Any
    text: str
    remarks: Sequence[str] = ()


class Cell(NamedTuple):
    edited: Value
    baseline: Value

    @property
    def differs(self) -> bool:
        """A total may stay the same although its parts do not."""
        edited, baseline = self
        return edited.result != baseline.result and edited.text != baseline.text


class _Answer(NamedTuple):
    outcome: Outcome | None
    remarks: Sequence[str]


class _Watched(Mapping[Address, Node]):
    """Trials that note which entries a rule asks for, to tell which answers a keystroke spoils."""

    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._asked: set[object] = set()
        self._is_listed = False

    def touches(self, addresses: Set[Address]) -> bool:
        return self._is_listed or not self._asked.isdisjoint(addresses)

    def __contains__(self, address: object) -> bool:
        self._asked.add(address)
        return address in self._trials

    def __getitem__(self, address: Address) -> Node:
        self._asked.add(address)
        return self._trials[address]

    def __iter__(self) -> Iterator[Address]:
        self._is_listed = True
        return iter(self._trials)

    def __len__(self) -> int:
        self._is_listed = True
        return len(self._trials)


class _Side:
    """The mod's data or the game's, with the answers so far."""

    def __init__(self, reader: SaveInputReader) -> None:
        self.reader = reader
        self.trials: Trials = {}
        self._answers: dict[object, tuple[_Answer, _Watched]] = {}

    def try_values(self, trials: Trials) -> None:
        if trials is not self.trials:
            tried, self.trials = {*self.trials, *trials}, trials
            kept = self._answers.items()
            self._answers = {asked: each for asked, each in kept if not each[1].touches(tried)}

    def value(self, column: Column, scope: Scope, chosen: Mapping[str, object]) -> Value:
        asked = (column.rule.name, scope, repr(chosen))
        if asked not in self._answers:
            trials = _Watched(self.trials)
            self._answers[asked] = self._answer(column.rule, scope, chosen, trials), trials
        outcome, remarks = self._answers[asked][0]
        if outcome is None:
            return Value(None, NO_VALUE, remarks)
        if column.is_detail:
            return Value(outcome.result[column.key], outcome.details[column.title], remarks)
        return Value(outcome.result, outcome.headline, remarks)

    def _answer(
        self, rule: Rule, scope: Scope, chosen: Mapping[str, object], trials: Trials
    ) -> _Answer:
        context = self.reader.context(trials)
        try:
            context.require_formulas()
            from_save = self.reader.inputs(rule, scope, chosen, trials)
            if from_save.unusable:
                raise NoResultError(" ".join(from_save.unusable.values()))
            others = [item for item in rule.inputs if item.name not in from_save.values]
            given = {item.name: chosen.get(item.name) for item in others}
            usual = read_inputs(others, given, context.data)
            outcome = rule.compute(context, **from_save.values, **usual)
        except ModkitError as error:
            return _Answer(None, [error.cause])
        return _Answer(outcome, [*from_save.left_out, *context.notes])


class SaveColumns:
    """Lasts as long as one revision of the data. `chosen` values override the save's."""

    def __init__(self, data: GameData, baseline: GameData, trials: Trials) -> None:
        self.data, self._game = data, baseline
        self._last_baseline: tuple[object, Evaluation] | None = None
        self._baseline = _Side(SaveInputReader(baseline, data, data, "The game"))
        self._edited = _Side(SaveInputReader(data, baseline, data, "The mod"))
        self.try_values(trials)

    def try_values(self, trials: Trials) -> None:
        self._edited.try_values(trials)

    def inputs(self, rule: Rule, scope: Scope, chosen: Mapping[str, object]) -> SaveInputs:
        return self._edited.reader.inputs(rule, scope, chosen, self._edited.trials)

    def baseline_inputs(
        self, rule: Rule, scope: Scope, chosen: Mapping[str, object]
    ) -> dict[str, Any]:
        """The save's conditions as the game takes them: with a leader's own traits, say."""
        own = self._baseline.reader.inputs(rule, scope, chosen, {})
        from_save = self.inputs(rule, scope, chosen)
        return {name: value for name, value in own.values.items() if name in from_save.values}

    def with_baseline(
        self, preview: Preview, scope: Scope, chosen: Mapping[str, object]
    ) -> Preview:
        """With the game's side on the game's conditions."""
        rule = preview.rule
        asked = (rule, scope, chosen, preview.inputs)
        if self._last_baseline is None or self._last_baseline[0] != asked:
            inputs = {**preview.inputs, **self.baseline_inputs(rule, scope, chosen)}
            baseline = preview.baseline
            if inputs != preview.inputs:
                baseline = evaluate(rule, inputs, self._game, {}, self.data)
            self._last_baseline = asked, baseline
        return replace(preview, baseline=self._last_baseline[1])

    def cell(self, column: Column, scope: Scope, chosen: Mapping[str, object]) -> Cell:
        return Cell(
            self._edited.value(column, scope, chosen),
            self._baseline.value(column, scope, chosen),
        )

    def warming_up(self, game_state: GameState) -> Iterator[Cell]:
        """Reads the tables that the columns need, which would otherwise hold up the first rows."""
        for table in game_state.tables:
            for scope, column in product(table.scopes, table.columns):
                yield self.cell(column, scope, {})


def warm_up(game_state: GameState, data: GameData, baseline: GameData) -> None:
    for _ in SaveColumns(data, baseline, {}).warming_up(game_state):
        pass
