"""A preview with a save's conditions, and the save's players and cities, as plain data."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from modkit.api.grid_reports import grid_report
from modkit.api.reports import Report, preview_report
from modkit.played.columns import Reckoning
from modkit.rules.context import Trials
from modkit.rules.rule import Rule
from modkit.rules.situation import Column, Sheet, Situation, Subject
from modkit.workspace.played_save import read_situation
from modkit.workspace.workspace import Workspace

PREVIEW = "preview"


def played_report(
    workspace: Workspace,
    path: Path,
    rule: Rule,
    given: Mapping[str, object],
    trials: Trials,
    grid: Sequence[str] | None,
) -> Report:
    """A preview's report with one more key, `save`. `given` may name a `player` and a `city`."""
    situation = read_situation(workspace.game, workspace.request, path)
    chosen = {name: value for name, value in given.items() if value is not None}
    subject = situation.standpoint(chosen.pop("player", None), chosen.pop("city", None))
    reckoning = Reckoning(workspace.data, workspace.baseline, trials)
    taken = reckoning.take(rule, subject, chosen)
    if grid is None:
        preview = workspace.preview(rule, taken.values | chosen, trials)
        report = preview_report(workspace, reckoning.compared(preview, subject, chosen), trials)
    else:
        # A list given for an axis is its values, which the save's list is not.
        fixed = {n: v for n, v in taken.values.items() if n not in grid or not isinstance(v, tuple)}
        in_the_game = reckoning.in_the_game(rule, subject, chosen)
        report = grid_report(workspace, rule, grid, fixed | chosen, trials, in_the_game)
    save = _sheets_report(situation, reckoning, None if grid else rule, chosen)
    standing = {"player": None, "city": None} | {
        each.id.partition(":")[0]: each.id
        for each in (subject, subject.owner)
        if each and each.owner
    }
    conditions = {n: report["inputs"][n] for n in taken.values if n not in (grid or ())}
    return report | {
        "save": standing | {"conditions": conditions} | save,
        "notes": [*report["notes"], *situation.notes, *taken.notes],
    }


def save_report(workspace: Workspace, path: Path) -> Report:
    situation = read_situation(workspace.game, workspace.request, path)
    reckoning = Reckoning(workspace.data, workspace.baseline, {})
    return {"save": _sheets_report(situation, reckoning, None, {}), "notes": [*situation.notes]}


def _sheets_report(
    situation: Situation, reckoning: Reckoning, rule: Rule | None, chosen: Mapping[str, object]
) -> Report:
    """With a rule, those whom it is about get one more column."""
    about = rule and situation.sheet_for(rule)

    def row(sheet: Sheet, subject: Subject) -> Report:
        cells = {column.key: cell(column, subject, {}) for column in sheet.columns}
        if rule and sheet is about:
            cells[PREVIEW] = cell(Column(PREVIEW, rule.title, rule), subject, chosen)
        return {
            "id": subject.id,
            "name": subject.name,
            "owner": subject.owner and subject.owner.id,
            "facts": {
                heading: float(fact) if isinstance(fact, Decimal) else fact
                for heading, fact in subject.facts.items()
            },
            "columns": cells,
        }

    def cell(column: Column, subject: Subject, chosen: Mapping[str, object]) -> Report:
        edited, baseline = found = reckoning.cell(column, subject, chosen)
        return {
            "title": column.title,
            "result": edited.result,
            "headline": edited.text,
            "notes": [*edited.remarks],
            "differs": found.differs,
            "baseline": {"result": baseline.result, "headline": baseline.text},
        }

    game, players, cities = ([row(sheet, s) for s in sheet.subjects] for sheet in situation.sheets)
    return {"path": str(situation.path), "game": game[0], "players": players, "cities": cities}
