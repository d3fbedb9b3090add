"""One rule on both versions: whether it gives something else, and which changes are the reason."""

from collections.abc import Iterable, Set
from functools import partial
from typing import NamedTuple

from modkit.diff.effects.change_index import ChangeIndex
from modkit.diff.effects.conditions import Conditions, Given
from modkit.diff.effects.curves import curve, divergence_range
from modkit.model.address import Address
from modkit.model.comparison import Difference
from modkit.rules.inputs import Number
from modkit.rules.phrases import EffectWording, Phrase
from modkit.rules.preview import Evaluation, evaluate
from modkit.rules.rule import Rule

_MOST_SCANNED = 2000
Runs = tuple[Evaluation, Evaluation]


class Detail(NamedTuple):
    """One line of a rule's details in both versions."""

    label: str
    old: str | None
    new: str | None


class Contrast(NamedTuple):
    """How a rule's two results differ under some conditions."""

    old: str
    new: str
    failure: str
    details: tuple[Detail, ...]
    divergence: int | None
    """Where the curves part. The headlines are those there, unless `is_usual`."""
    is_usual: bool


class RuleComparison:
    """Runs one rule on both versions, and on the new one with changes taken back."""

    def __init__(self, rule: Rule, wording: EffectWording, changed: ChangeIndex) -> None:
        self.rule, self.wording, self.changed = rule, wording, changed
        self.phrase = phrase = wording.phrases.get(rule.name, Phrase())
        self.conditions = Conditions(rule, phrase, wording.subjects, changed)
        self.axis = next(filter(self._is_axis, rule.inputs_of(Number)), None)
        """The input along the x axis of its chart."""
        self._of_other_conditions = {
            changed.name(item.kind, entry_id)
            for item in self.conditions.settings
            for data in (changed.old, changed.new)
            for entry_id in data.table(item.kind).positions
        }
        full, brief = (self._details(self._run_new({}, is_brief=b)) for b in (False, True))
        self._needs_chart = bool(self.axis) or full != brief

    def runs(self, given: Given, *, is_brief: bool = False) -> Runs:
        inputs, changed = self.conditions.old | dict(given), self.changed
        old = evaluate(self.rule, inputs, changed.old, names=changed.diff, is_brief=is_brief)
        return old, self._run_new(given, is_brief=is_brief)

    def contrast(self, given: Given) -> Contrast | None:
        old, new = self.runs(given, is_brief=not self._needs_chart)
        before, after = self._details(old), self._details(new)
        details = tuple(
            Detail(label, before.get(label), after.get(label))
            for label in (after | before if old.outcome and new.outcome else ())
            if before.get(label) != after.get(label)
        )
        differs = old.headline != new.headline
        if diverged := self._divergence(given, old, new):
            x, there = diverged
            is_usual = differs and bool(self.phrase.says)
            old, new = (old, new) if is_usual else there
            return Contrast(old.headline, new.headline, new.failure, details, x, is_usual)
        if differs or details:
            return Contrast(old.headline, new.headline, new.failure, details, None, True)
        return None

    def inputs_showing(self, given: Given, contrast: Contrast) -> Given:
        """The inputs that give a contrast's headlines."""
        axis = None if contrast.is_usual else self.axis
        return {**given, axis.name: contrast.divergence} if axis else given

    def may_have_other_causes(self, given: Given, known: Set[Difference]) -> bool:
        """Whether other changes than these could be causes. It is far quicker than `causes`."""
        runs = self.runs(given, is_brief=True)
        if not known >= {*self.changed.whole_entries_met(runs)}:
            return True
        met = self.changed.seen_by(runs) | self.changed.read_by(runs)
        others = [field for field, changes in met.items() if not known >= {*changes}]
        return bool(others) and self._result(given) != self._result(given, *others)

    def causes(self, given: Given, known: Set[Difference]) -> list[Difference]:
        """The changes that alter the result when they are taken back."""
        result = partial(self._result, given)
        runs = self.runs(given, is_brief=True)
        old, new = map(self._signature, self.runs(given) if self._needs_chart else runs)
        read = self.changed.read_by(runs)
        summed = self.changed.read_by(runs[1:]) if self.phrase.is_sum else {}
        causes = [
            change
            for field, changes in read.items()
            if (field in summed and known >= {*changes}) or result(field) != new
            for change in changes
        ]
        # With all that it read taken back, what still differs lies in what it only looked into.
        if (rest := result(*read)) != old:
            seen = {at: c for at, c in self.changed.seen_by(runs).items() if at not in read}
            if (last := result(*read, *seen)) != rest:
                causes += [c for field in seen if result(*read, field) != rest for c in seen[field]]
            if last != old:  # Then whole entries have come or gone.
                whole = self.changed.whole_entries_met(runs)
                if not whole and self.changed.is_partial:
                    return []  # A file that could not be read is the likely reason.
                causes += whole
        # Where any one of several changes would do, taking back one alters nothing.
        return causes or [change for field in read if rest != new for change in read[field]]

    def _run_new(self, given: Given, is_brief: bool, undone: Iterable[Address] = ()) -> Evaluation:
        changed, inputs = self.changed, self.conditions.new | dict(given)
        trials = changed.without(undone)
        return evaluate(self.rule, inputs, changed.new, trials, changed.diff, is_brief=is_brief)

    def _result(self, given: Given, *undone: Address) -> object:
        return self._signature(self._run_new(given, not self._needs_chart, undone))

    def _signature(self, run: Evaluation) -> object:
        return run.headline, self._details(run), curve(run.chart if self.axis else None)

    def _details(self, run: Evaluation) -> dict[str, str]:
        """Without the lines for each speed and the like, which get their own turn."""
        return {k: text for k, text in run.details.items() if k not in self._of_other_conditions}

    def _divergence(
        self, given: Given, old: Evaluation, new: Evaluation
    ) -> tuple[int, Runs] | None:
        """A chart has only some points, so the rule itself is asked between them."""
        if self.axis and old.chart and new.chart:
            for x in divergence_range(old.chart, new.chart)[:_MOST_SCANNED]:
                if self.axis.minimum <= x <= self.axis.maximum:
                    there = self.runs({**given, self.axis.name: x}, is_brief=True)
                    if there[0].headline != there[1].headline:
                        return x, there
        return None

    def _is_axis(self, item: Number) -> bool:
        if self.phrase.along != "":
            return item.name == self.phrase.along
        x = min((item.default or 0) + 7, item.maximum)
        return any(run.chart and run.chart.marker == x for run in self.runs({item.name: x}))
