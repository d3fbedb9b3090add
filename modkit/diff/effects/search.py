"""Each rule tells of each changed value once, under the plainest conditions that show it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modkit.diff.effects.changed import Changed, Suspects
from modkit.diff.effects.conditions import Given
from modkit.diff.effects.effect import Effect
from modkit.diff.effects.experiment import Contrast, Experiment
from modkit.diff.effects.folding import Sighting, folded
from modkit.diff.versions import Compared
from modkit.model.address import Address
from modkit.model.difference import Difference


class Effects(NamedTuple):
    found: Sequence[Effect]
    caveats: Sequence[str]
    """How far they can be trusted."""


def find_effects(compared: Compared) -> Effects:
    if reason := compared.new.why_no_formulas() or compared.old.why_no_formulas():
        return Effects([], [reason])
    changed, wording = Changed(compared), compared.later.game.wording()
    found: list[Effect] = []
    for rule in compared.later.rules if compared.comparison.changes else ():
        experiment = Experiment(rule, wording, changed)
        if experiment.conditions.is_comparable:
            found += folded([*_Search(experiment, found).sightings()], experiment)
    return Effects(found, [*dict.fromkeys((*compared.new.caveats(), *compared.old.caveats()))])


class _Search:
    def __init__(self, experiment: Experiment, earlier: Sequence[Effect]) -> None:
        self._experiment = experiment
        self._told_elsewhere = {cause for effect in earlier for cause in effect.causes}
        self._told = set(self._told_elsewhere if experiment.phrase.is_echo else ())
        self._conditions, self._changed = experiment.conditions, experiment.changed
        self._tried: set[str] = set()
        self._hidden: dict[Difference, Given] = {}
        """Changes that were read to no effect, with the conditions of the first time."""

    def sightings(self) -> Iterator[Sighting]:
        kinds_met = {
            entry.kind
            for given in self._conditions.switched({})
            for run in self._experiment.runs(given, is_brief=True)
            for entry in run.entries
        }
        suggested = [*self._conditions.suggested(kinds_met)]
        for given, _ in suggested:
            yield from self._try(given, is_plain=True)
        for plain, subject in suggested:
            for given in self._conditions.switched(plain):
                if self._has_untold(subject):
                    yield from self._try(given)
        if not self._experiment.phrase.is_echo:
            yield from self._farther_afield()

    def _farther_afield(self) -> Iterator[Sighting]:
        """Far-fetched conditions are only for a change of which nothing would be said."""
        for change, plain in [*self._hidden.items()]:
            for given in self._conditions.varied(plain):
                if change in self._told or change in self._told_elsewhere:
                    break
                if contrast := self._experiment.contrast(given):
                    yield from self._telling(given, contrast, change)

    def _has_untold(self, entry: Address | None) -> bool:
        return entry is None or bool(self._untold(self._changed.edited[entry]))

    def _untold(self, suspects: Suspects) -> list[Difference]:
        return [
            change for found in suspects.values() for change in found if change not in self._told
        ]

    def _try(self, given: Given, *, is_plain: bool = False) -> Iterator[Sighting]:
        usual = self._conditions.new
        given = {name: value for name, value in given.items() if value != usual[name]}
        if (key := repr(sorted(given.items()))) in self._tried:
            return
        self._tried.add(key)
        runs = self._experiment.runs(given, is_brief=True)
        read = self._untold(self._changed.read_by(runs))
        if (read or is_plain) and (contrast := self._experiment.contrast(given)):
            yield from self._telling(given, contrast)
        for change in read:
            self._hidden.setdefault(change, given)

    def _telling(
        self, given: Given, contrast: Contrast, sought: Difference | None = None
    ) -> Iterator[Sighting]:
        if self._told and not self._experiment.may_hinge_on_more(given, self._told):
            return
        causes = self._experiment.causes(given, self._told_elsewhere)
        fresh = [cause for cause in causes if cause not in self._told]
        if fresh and sought in (None, *fresh):
            self._told.update(fresh)
            yield Sighting(given, contrast, [*dict.fromkeys((*fresh, *causes))])
