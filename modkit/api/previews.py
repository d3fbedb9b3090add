"""A rule's result and steps, alone or as a grid."""

from collections.abc import Mapping, Sequence

from modkit.api import results
from modkit.api.reading import origin_of
from modkit.base.errors import ModkitError
from modkit.rules.context import Code, Read, Trials
from modkit.rules.grid import Grid
from modkit.rules.inputs import for_json, plain_inputs
from modkit.rules.preview import Evaluation, Preview
from modkit.rules.rule import Chart, Rule
from modkit.workspace.workspace import Workspace


def with_steps(workspace: Workspace, preview: Preview, trials: Trials) -> results.Preview:
    def with_origin(read: Read) -> results.Read:
        try:
            node = workspace.locate(read.address, trials).node
        except ModkitError:
            node = None  # A rule also reads fields that this version of the game lacks.
        _, entry, field = read.address
        return {"entry": entry, "field": field, "value": read.text, **origin_of(node)}

    edited, baseline = preview.edited, preview.baseline
    return {
        "rule": preview.rule.name,
        "title": f"{preview.rule.topic}: {preview.rule.title}",
        "inputs": plain_inputs(preview.inputs),
        "result": edited.result,
        "no_result": _why_no_result(edited),
        "headline": edited.full_headline,
        "formula": edited.formula.value,
        "assumed": [{"name": name, "value": value} for name, value in edited.assumed.items()],
        "details": dict(edited.details),
        "steps": [
            {
                "text": text,
                "value": value,
                "inputs": [*map(with_origin, reads)],
                "code": code and _code(code),
            }
            for text, value, reads, code in edited.steps
        ],
        "notes": [*edited.notes, *edited.caveats],
        "chart": _chart(edited.chart) if edited.chart else None,
        "baseline": {
            "label": workspace.setup.labels[0],
            "result": baseline.result,
            "no_result": _why_no_result(baseline),
            "headline": baseline.headline,
            "details": dict(baseline.details),
        },
    }


def with_grid(
    workspace: Workspace,
    rule: Rule,
    names: Sequence[str],
    given: Mapping[str, object],
    trials: Trials,
    in_baseline: Mapping[str, object] | None = None,
) -> results.Preview:
    """Its notes cover every cell."""
    grid = Grid(rule, names, given, workspace.data, workspace.baseline, in_baseline)
    preview = with_steps(workspace, workspace.preview(rule, grid.given, trials), trials)
    notes = [*preview["notes"], *grid.notes()]
    rows: list[list[results.Cell]] = [[] for _ in grid.axes[0].values]
    for place in grid.places():
        cell = grid.cell(place, trials)
        notes += [*filter(None, [cell.edited.failure]), *cell.edited.notes, *cell.edited.caveats]
        rows[place[0]].append(
            {
                "result": cell.edited.result,
                "headline": cell.edited.headline,
                "differs": cell.differs,
                "baseline": {"result": cell.baseline.result, "headline": cell.baseline.headline},
            }
        )
    axes: list[results.Axis] = [
        {"input": axis.item.name, "values": for_json([*axis.values]), "labels": [*axis.labels]}
        for axis in grid.axes
    ]
    return {**preview, "grid": {"axes": axes, "cells": rows}, "notes": [*dict.fromkeys(notes)]}


def _code(code: Code) -> results.Code:
    return {"file": str(code.place.file), "line": code.place.line, "text": code.text}


def _chart(chart: Chart) -> results.Chart:
    return {
        "x": chart.x_label,
        "y": chart.y_label,
        "series": [{"name": line.name, "points": for_json(line.points)} for line in chart.series],
    }


def _why_no_result(evaluation: Evaluation) -> str | None:
    return (evaluation.failure or evaluation.headline) if evaluation.result is None else None
