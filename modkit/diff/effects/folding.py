"""One effect for what is the same on several map sizes, or for several units."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from modkit.diff.effects.conditions import Given
from modkit.diff.effects.effect import Charts, Effect
from modkit.diff.effects.experiment import Contrast, Experiment
from modkit.diff.effects.sentences import Teller
from modkit.model.difference import Difference


class Sighting(NamedTuple):
    given: Given
    contrast: Contrast
    causes: Sequence[Difference]


class _Fold(NamedTuple):
    """Sightings that read the same, and differ in the entry of one input."""

    sightings: list[Sighting]
    name: str = ""


def folded(sightings: Sequence[Sighting], experiment: Experiment) -> Iterator[Effect]:
    teller = Teller(experiment)
    alike: dict[str, list[Sighting]] = {}
    for sighting in sightings:
        alike.setdefault(teller.statement(sighting.given, sighting.contrast), []).append(sighting)
    for statement, group in alike.items():
        for fold in _folds(group, experiment):
            given, contrast, _ = fold.sightings[0]
            causes = [*dict.fromkeys(cause for seen in fold.sightings for cause in seen.causes)]
            text = teller.sentence(_values(fold, statement, experiment, teller), causes, statement)
            inputs = experiment.conditions.departures(experiment.told_at(given, contrast))
            old, new = experiment.runs(given)
            charts = Charts(old.chart, new.chart, contrast.parting)
            yield Effect(experiment.rule, text, inputs, contrast.old, contrast.new, causes, charts)


def _values(
    fold: _Fold, statement: str, experiment: Experiment, teller: Teller
) -> dict[str, list[Any]]:
    """For each input, the values that the statement is known to hold for."""
    every = [experiment.conditions.new | dict(seen.given) for seen in fold.sightings]
    values: dict[str, list[Any]] = {
        name: [*dict.fromkeys(inputs[name] for inputs in every)] for name in every[0]
    }
    cases: Sequence[Given] = [seen.given for seen in fold.sightings]
    for item in experiment.conditions.settings:
        options = experiment.changed.shared(item.kind)
        wider = [{**given, item.name: option} for option in options for given in cases]
        is_named = item.name in experiment.wording.named_settings
        if is_named and wider and all(_reads_so(statement, g, experiment, teller) for g in wider):
            values[item.name], cases = options, wider
    return values


def _reads_so(statement: str, given: Given, experiment: Experiment, teller: Teller) -> bool:
    contrast = experiment.contrast(given)
    return contrast is not None and teller.statement(given, contrast) == statement


def _folds(group: Sequence[Sighting], experiment: Experiment) -> list[_Fold]:
    usual = experiment.conditions.new
    folds: list[_Fold] = []
    for sighting in group:
        ours = usual | dict(sighting.given)
        for index, (members, name) in enumerate(folds):
            theirs = usual | dict(members[0].given)
            differing = [n for n in ours if ours[n] != theirs[n]]
            if len(differing) != 1 or name not in ("", differing[0]):
                continue
            name = differing[0]
            if _names_entries(ours[name]) and _names_entries(theirs[name]):
                folds[index] = _Fold([*members, sighting], name)
                break
        else:
            folds.append(_Fold([sighting]))
    return folds


def _names_entries(value: object) -> bool:
    return bool(value) and isinstance(value, str | tuple)
