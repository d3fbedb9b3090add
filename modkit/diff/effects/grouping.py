"""One effect for what is the same on several map sizes, or for several units."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from modkit.diff.effects.conditions import Given
from modkit.diff.effects.effect import Charts, Effect
from modkit.diff.effects.rule_comparison import ResultChange, RuleComparison
from modkit.diff.effects.sentences import SentenceWriter
from modkit.model.comparison import Difference


class Observation(NamedTuple):
    given: Given
    contrast: ResultChange
    causes: Sequence[Difference]


class _Group(NamedTuple):
    """Observations that read the same, and differ in the entry of one input."""

    observations: list[Observation]
    name: str = ""


def grouped(observations: Sequence[Observation], comparison: RuleComparison) -> Iterator[Effect]:
    writer = SentenceWriter(comparison)
    alike: dict[str, list[Observation]] = {}
    for observation in observations:
        alike.setdefault(writer.statement(observation.given, observation.contrast), []).append(
            observation
        )
    for statement, same in alike.items():
        for group in _groups(same, comparison):
            given, contrast, _ = group.observations[0]
            causes = [*dict.fromkeys(cause for seen in group.observations for cause in seen.causes)]
            text = writer.sentence(_values(group, statement, comparison, writer), causes, statement)
            inputs = comparison.conditions.departures(comparison.told_at(given, contrast))
            old, new = comparison.runs(given)
            charts = Charts(old.chart, new.chart, contrast.parting)
            yield Effect(comparison.rule, text, inputs, contrast.old, contrast.new, causes, charts)


def _values(
    group: _Group, statement: str, comparison: RuleComparison, writer: SentenceWriter
) -> dict[str, list[Any]]:
    """For each input, the values that the statement is known to hold for."""
    every = [comparison.conditions.new | dict(seen.given) for seen in group.observations]
    values: dict[str, list[Any]] = {
        name: [*dict.fromkeys(inputs[name] for inputs in every)] for name in every[0]
    }
    cases: Sequence[Given] = [seen.given for seen in group.observations]
    for item in comparison.conditions.settings:
        options = comparison.changed.shared(item.kind)
        wider = [{**given, item.name: option} for option in options for given in cases]
        is_named = item.name in comparison.wording.named_settings
        if is_named and wider and all(_reads_so(statement, g, comparison, writer) for g in wider):
            values[item.name], cases = options, wider
    return values


def _reads_so(
    statement: str, given: Given, comparison: RuleComparison, writer: SentenceWriter
) -> bool:
    contrast = comparison.contrast(given)
    return contrast is not None and writer.statement(given, contrast) == statement


def _groups(alike: Sequence[Observation], comparison: RuleComparison) -> list[_Group]:
    usual = comparison.conditions.new
    groups: list[_Group] = []
    for observation in alike:
        ours = usual | dict(observation.given)
        for index, (members, name) in enumerate(groups):
            theirs = usual | dict(members[0].given)
            differing = [n for n in ours if ours[n] != theirs[n]]
            if len(differing) != 1 or name not in ("", differing[0]):
                continue
            name = differing[0]
            if _names_entries(ours[name]) and _names_entries(theirs[name]):
                groups[index] = _Group([*members, observation], name)
                break
        else:
            groups.append(_Group([observation]))
    return groups


def _names_entries(value: object) -> bool:
    return bool(value) and isinstance(value, str | tuple)
