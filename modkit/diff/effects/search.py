"""Each rule tells of each changed value once, under the plainest conditions that show it."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from modkit.diff.effects.change_index import ChangeIndex, ChangesByField
from modkit.diff.effects.conditions import Given
from modkit.diff.effects.effect import Effect
from modkit.diff.effects.grouping import Observation, grouped
from modkit.diff.effects.rule_comparison import Contrast, RuleComparison
from modkit.diff.versions import ModDiff
from modkit.model.address import Address
from modkit.model.comparison import Difference


class Effects(NamedTuple):
    """All the effects of a diff."""

    found: Sequence[Effect]
    caveats: Sequence[str]
    """How far they can be trusted."""


def find_effects(diff: ModDiff) -> Effects:
    if reason := diff.new.why_no_formulas() or diff.old.why_no_formulas():
        return Effects([], [reason])
    changed, wording = ChangeIndex(diff), diff.later.require_mods().wording
    found: list[Effect] = []
    for rule in diff.later.rules if diff.comparison.changes else ():
        comparison = RuleComparison(rule, wording, changed)
        if comparison.conditions.is_comparable:
            found += grouped([*_Search(comparison, found).observations()], comparison)
    return Effects(found, [*dict.fromkeys((*diff.new.caveats(), *diff.old.caveats()))])


class _Search:
    """Tries one rule under ever less usual conditions, until it has told of every change."""

    def __init__(self, comparison: RuleComparison, earlier: Sequence[Effect]) -> None:
        self._comparison = comparison
        self._reported_elsewhere = {cause for effect in earlier for cause in effect.causes}
        self._reported = set(self._reported_elsewhere if comparison.phrase.is_derived else ())
        self._conditions, self._changed = comparison.conditions, comparison.changed
        self._tried: set[str] = set()
        self._hidden: dict[Difference, Given] = {}
        """Changes that were read to no effect, with the conditions of the first time."""

    def observations(self) -> Iterator[Observation]:
        kinds_met = {
            entry.kind
            for given in self._conditions.switched({})
            for run in self._comparison.runs(given, is_brief=True)
            for entry in run.usage.entries
        }
        suggested = [*self._conditions.suggested(kinds_met)]
        for given, _ in suggested:
            yield from self._try(given, is_plain=True)
        for plain, subject in suggested:
            for given in self._conditions.switched(plain):
                if self._has_unreported(subject):
                    yield from self._try(given)
        if not self._comparison.phrase.is_derived:
            yield from self._under_varied_conditions()

    def _under_varied_conditions(self) -> Iterator[Observation]:
        """Far-fetched conditions are only for a change of which nothing would be said."""
        for change, plain in [*self._hidden.items()]:
            for given in self._conditions.varied(plain):
                if change in self._reported or change in self._reported_elsewhere:
                    break
                if contrast := self._comparison.contrast(given):
                    yield from self._observe(given, contrast, change)

    def _has_unreported(self, entry: Address | None) -> bool:
        return entry is None or bool(self._unreported(self._changed.edited[entry]))

    def _unreported(self, by_field: ChangesByField) -> list[Difference]:
        changes = chain.from_iterable(by_field.values())
        return [change for change in changes if change not in self._reported]

    def _try(self, given: Given, *, is_plain: bool = False) -> Iterator[Observation]:
        usual = self._conditions.new
        given = {name: value for name, value in given.items() if value != usual[name]}
        if (key := repr(sorted(given.items()))) in self._tried:
            return
        self._tried.add(key)
        runs = self._comparison.runs(given, is_brief=True)
        read = self._unreported(self._changed.read_by(runs))
        if (read or is_plain) and (contrast := self._comparison.contrast(given)):
            yield from self._observe(given, contrast)
        for change in read:
            self._hidden.setdefault(change, given)

    def _observe(
        self, given: Given, contrast: Contrast, sought: Difference | None = None
    ) -> Iterator[Observation]:
        if self._reported and not self._comparison.may_have_other_causes(given, self._reported):
            return
        causes = self._comparison.causes(given, self._reported_elsewhere)
        fresh = [cause for cause in causes if cause not in self._reported]
        if fresh and sought in (None, *fresh):
            self._reported.update(fresh)
            yield Observation(given, contrast, [*dict.fromkeys((*fresh, *causes))])
