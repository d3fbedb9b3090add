"""The values of a save's columns, under one revision of a mod and under the game."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.tables import GameData
from modkit.played.conditions import Taken, Taker
from modkit.rules.context import NoResultError, Trials
from modkit.rules.inputs import read_inputs
from modkit.rules.preview import Evaluation, Preview, evaluate
from modkit.rules.rule import Outcome, Rule
from modkit.rules.situation import Column, Situation, Subject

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

    def __init__(self, taker: Taker) -> None:
        self.taker = taker
        self.trials: Trials = {}
        self._answers: dict[object, tuple[_Answer, _Watched]] = {}

    def try_values(self, trials: Trials) -> None:
        if trials is not self.trials:
            tried, self.trials = {*self.trials, *trials}, trials
            kept = self._answers.items()
            self._answers = {asked: each for asked, each in kept if not each[1].touches(tried)}

    def value(self, column: Column, subject: Subject, chosen: Mapping[str, object]) -> Value:
        asked = (column.rule.name, subject, repr(chosen))
        if asked not in self._answers:
            trials = _Watched(self.trials)
            self._answers[asked] = self._answer(column.rule, subject, chosen, trials), trials
        outcome, remarks = self._answers[asked][0]
        if outcome is None:
            return Value(None, NO_VALUE, remarks)
        if column.is_detail:
            return Value(outcome.result[column.key], outcome.details[column.title], remarks)
        return Value(outcome.result, outcome.headline, remarks)

    def _answer(
        self, rule: Rule, subject: Subject, chosen: Mapping[str, object], trials: Trials
    ) -> _Answer:
        context = self.taker.context(trials)
        try:
            context.require_formulas()
            taken = self.taker.take(rule, subject, chosen, trials)
            if taken.unusable:
                raise NoResultError(" ".join(taken.unusable.values()))
            others = [item for item in rule.inputs if item.name not in taken.values]
            given = {item.name: chosen.get(item.name) for item in others}
            usual = read_inputs(others, given, context.data)
            outcome = rule.compute(context, **taken.values, **usual)
        except ModkitError as error:
            return _Answer(None, [error.cause])
        return _Answer(outcome, [*taken.left_out, *context.notes])


class Reckoning:
    """Lasts as long as one revision of the data. `chosen` values override the save's."""

    def __init__(self, data: GameData, baseline: GameData, trials: Trials) -> None:
        self.data, self._game = data, baseline
        self._last_baseline: tuple[object, Evaluation] | None = None
        self._baseline = _Side(Taker(baseline, data, data, "The game"))
        self._edited = _Side(Taker(data, baseline, data, "The mod"))
        self.try_values(trials)

    def try_values(self, trials: Trials) -> None:
        self._edited.try_values(trials)

    def take(self, rule: Rule, subject: Subject, chosen: Mapping[str, object]) -> Taken:
        return self._edited.taker.take(rule, subject, chosen, self._edited.trials)

    def in_the_game(
        self, rule: Rule, subject: Subject, chosen: Mapping[str, object]
    ) -> dict[str, Any]:
        """The save's conditions as the game takes them: with a leader's own traits, say."""
        own = self._baseline.taker.take(rule, subject, chosen, {})
        taken = self.take(rule, subject, chosen)
        return {name: value for name, value in own.values.items() if name in taken.values}

    def compared(self, preview: Preview, subject: Subject, chosen: Mapping[str, object]) -> Preview:
        """With the game's side on the game's conditions."""
        rule = preview.rule
        asked = (rule, subject, chosen, preview.inputs)
        if self._last_baseline is None or self._last_baseline[0] != asked:
            inputs = {**preview.inputs, **self.in_the_game(rule, subject, chosen)}
            baseline = preview.baseline
            if inputs != preview.inputs:
                baseline = evaluate(rule, inputs, self._game, {}, self.data)
            self._last_baseline = asked, baseline
        return replace(preview, baseline=self._last_baseline[1])

    def cell(self, column: Column, subject: Subject, chosen: Mapping[str, object]) -> Cell:
        return Cell(
            self._edited.value(column, subject, chosen),
            self._baseline.value(column, subject, chosen),
        )

    def warming_up(self, situation: Situation) -> Iterator[Cell]:
        """Reads the tables that the columns need, which would otherwise hold up the first rows."""
        for sheet in situation.sheets:
            for subject, column in product(sheet.subjects, sheet.columns):
                yield self.cell(column, subject, {})


def warm_up(situation: Situation, data: GameData, baseline: GameData) -> None:
    for _ in Reckoning(data, baseline, {}).warming_up(situation):
        pass
