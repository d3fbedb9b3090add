"""Run a rule on the edited data and on the baseline, for showing side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from modkit.model.tables import GameData
from modkit.rules.context import (
    Formula,
    Names,
    NoResultError,
    Read,
    RuleContext,
    Step,
    Trials,
    Usage,
)
from modkit.rules.inputs import without_assumptions
from modkit.rules.rule import Chart, Outcome, Rule

_WHOSE = {
    Formula.MOD: "by the mod's own C++",
    Formula.UNKNOWN: "by the stock formula on the mod's values",
}


@dataclass(frozen=True)
class Evaluation:
    """One run of a rule: its outcome, and the working that led to it."""

    outcome: Outcome | None
    failure: str
    """Why there is no outcome."""
    steps: Sequence[Step]
    notes: Sequence[str]
    caveats: Sequence[str]
    reads: Sequence[Read]
    usage: Usage
    overflows: bool
    """It does so itself, or builds on something that does."""
    formula: Formula = Formula.STOCK
    assumed: Mapping[str, int | str] = field(default_factory=dict)

    @property
    def headline(self) -> str:
        return self.outcome.headline if self.outcome else "No result"

    @property
    def whose_formula(self) -> str:
        return _WHOSE.get(self.formula, "") if self.outcome else ""

    @property
    def full_headline(self) -> str:
        """For where it stands alone, and may be taken for the mod's own result."""
        is_doubtful = self.outcome and self.formula is Formula.UNKNOWN
        return f"{self.headline}, {self.whose_formula}" if is_doubtful else self.headline

    @property
    def result(self) -> Any:
        return self.outcome.result if self.outcome else None

    @property
    def chart(self) -> Chart | None:
        return self.outcome.chart if self.outcome else None

    @property
    def details(self) -> Mapping[str, str]:
        return self.outcome.details if self.outcome else {}


@dataclass(frozen=True)
class Preview:
    """A rule's evaluations on the edited data and on the baseline."""

    rule: Rule
    inputs: Mapping[str, Any]
    edited: Evaluation
    baseline: Evaluation

    @property
    def differs(self) -> bool:
        return bool(self.edited.result != self.baseline.result)

    def compared_details(self) -> list[tuple[str, str, str]]:
        """Each detail's label, its edited text and its baseline text."""
        edited, baseline = self.edited.details, self.baseline.details
        # A mod's own formula does not have all the figures of the game's.
        labels = dict.fromkeys([*edited, *(() if self.edited.formula is Formula.MOD else baseline)])
        return [(label, edited.get(label, "–"), baseline.get(label, "–")) for label in labels]


def evaluate(
    rule: Rule,
    inputs: Mapping[str, Any],
    data: GameData,
    trials: Trials | None = None,
    names: Names | None = None,
    *,
    is_brief: bool = False,
) -> Evaluation:
    """A brief evaluation is quicker, but its chart and details may be empty."""
    inputs, overrides = without_assumptions(inputs)
    context = RuleContext(data, trials, names, is_brief=is_brief, overrides=overrides)
    try:
        context.require_formulas()
        outcome, failure = rule.compute(context, **inputs), ""
    except NoResultError as error:
        outcome, failure = None, str(error)
        context.step("Stopped here")
    overflows = context.has_overflowed or context.rests_on_overflow
    reads = [*context.reads, *context.unshown_reads]
    working = context.steps, context.notes, context.caveats, reads, context.usage
    return Evaluation(outcome, failure, *working, overflows, context.formula, context.assumed)
