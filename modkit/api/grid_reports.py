"""A preview laid out as a grid, as plain data."""

from collections.abc import Mapping, Sequence

from modkit.api.reports import Report, preview_report
from modkit.rules.context import Trials
from modkit.rules.grid import Grid
from modkit.rules.inputs import for_json
from modkit.rules.rule import Rule
from modkit.workspace.workspace import Workspace


def grid_report(
    workspace: Workspace,
    rule: Rule,
    names: Sequence[str],
    given: Mapping[str, object],
    trials: Trials,
    in_baseline: Mapping[str, object] | None = None,
) -> Report:
    """A preview's report with one more key, `grid`. Its notes cover every cell."""
    grid = Grid(rule, names, given, workspace.data, workspace.baseline, in_baseline)
    report = preview_report(workspace, workspace.preview(rule, grid.given, trials), trials)
    notes = [*report["notes"], *grid.notes()]
    rows: list[list[Report]] = [[] for _ in grid.axes[0].values]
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
    axes = [
        {"input": axis.item.name, "values": for_json([*axis.values]), "labels": axis.labels}
        for axis in grid.axes
    ]
    return report | {"grid": {"axes": axes, "cells": rows}, "notes": [*dict.fromkeys(notes)]}
