"""One effect for what is the same on several map sizes, or for several units."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from modkit.base.grouping import grouped_by
from modkit.diff.effects.conditions import Given
from modkit.diff.effects.effect import Charts, Effect
from modkit.diff.effects.rule_comparison import Contrast, RuleComparison
from modkit.diff.effects.sentences import SentenceWriter
from modkit.model.comparison import Difference


class Observation(NamedTuple):
    """Conditions under which a rule's results differ, and why they do."""

    given: Given
    contrast: Contrast
    causes: Sequence[Difference]


def grouped(observations: Sequence[Observation], comparison: RuleComparison) -> Iterator[Effect]:
    writer, usual = SentenceWriter(comparison), comparison.conditions.new

    def holds(statement: str, given: Given) -> bool:
        contrast = comparison.contrast(given)
        return contrast is not None and writer.statement(given, contrast) == statement

    def values_for(statement: str, cases: Sequence[Given]) -> dict[str, list[Any]]:
        """For each input, the values that the statement is known to hold for."""
        values = {n: [*dict.fromkeys(given.get(n, usual[n]) for given in cases)] for n in usual}
        for item in comparison.conditions.settings:
            options = comparison.changed.shared(item.kind)
            wider = [{**given, item.name: option} for option in options for given in cases]
            is_named = item.name in comparison.wording.named_settings
            if is_named and wider and all(holds(statement, given) for given in wider):
                values[item.name], cases = options, wider
        return values

    by_statement = grouped_by(observations, lambda o: writer.statement(o.given, o.contrast))
    for statement, alike in by_statement.items():
        for group in _groups(alike, usual):
            given, contrast, _ = group[0]
            causes = [*dict.fromkeys(cause for seen in group for cause in seen.causes)]
            values = values_for(statement, [seen.given for seen in group])
            text = writer.sentence(values, causes, statement)
            inputs = comparison.conditions.beyond_defaults(
                comparison.inputs_showing(given, contrast)
            )
            old, new = comparison.runs(given)
            charts = Charts(old.chart, new.chart, contrast.divergence)
            yield Effect(comparison.rule, text, inputs, contrast.old, contrast.new, causes, charts)


def _groups(alike: Sequence[Observation], usual: Given) -> list[list[Observation]]:
    """The members of each differ only in the entry of one and the same input."""
    groups: list[list[Observation]] = []

    def can_join(group: Sequence[Observation], seen: Observation) -> bool:
        first, *others = ({**usual, **each.given} for each in (*group[:2], seen))
        differing = {name for other in others for name in usual if other[name] != first[name]}
        values = [inputs[name] for inputs in (first, others[-1]) for name in differing]
        return len(differing) == 1 and all(v and isinstance(v, str | tuple) for v in values)

    for seen in alike:
        if group := next((group for group in groups if can_join(group, seen)), None):
            group.append(seen)
        else:
            groups.append([seen])
    return groups
