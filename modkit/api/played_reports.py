"""A preview with a save's conditions, and the save's players and cities, as plain data."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from modkit.api.grid_reports import grid_report
from modkit.api.reports import Report, preview_report
from modkit.played.columns import SaveColumns
from modkit.rules.context import Trials
from modkit.rules.game_state import Column, GameState, Scope, ScopeTable
from modkit.rules.rule import Rule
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
    game_state = workspace.game_state_in(path)
    chosen = {name: value for name, value in given.items() if value is not None}
    scope = game_state.find_scope(chosen.pop("player", None), chosen.pop("city", None))
    columns = SaveColumns(workspace.data, workspace.baseline, trials)
    from_save = columns.inputs(rule, scope, chosen)
    if grid is None:
        preview = workspace.preview(rule, from_save.values | chosen, trials)
        report = preview_report(workspace, columns.with_baseline(preview, scope, chosen), trials)
    else:
        # A list given for an axis is its values, which the save's list is not.
        fixed = {
            n: v for n, v in from_save.values.items() if n not in grid or not isinstance(v, tuple)
        }
        baseline_inputs = columns.baseline_inputs(rule, scope, chosen)
        report = grid_report(workspace, rule, grid, fixed | chosen, trials, baseline_inputs)
    save = _tables_report(game_state, columns, None if grid else rule, chosen)
    standing = {"player": None, "city": None} | {
        each.id.partition(":")[0]: each.id for each in (scope, scope.owner) if each and each.owner
    }
    conditions = {n: report["inputs"][n] for n in from_save.values if n not in (grid or ())}
    return report | {
        "save": standing | {"conditions": conditions} | save,
        "notes": [*report["notes"], *game_state.notes, *from_save.notes],
    }


def save_report(workspace: Workspace, path: Path) -> Report:
    game_state = workspace.game_state_in(path)
    columns = SaveColumns(workspace.data, workspace.baseline, {})
    return {"save": _tables_report(game_state, columns, None, {}), "notes": [*game_state.notes]}


def _tables_report(
    game_state: GameState, columns: SaveColumns, rule: Rule | None, chosen: Mapping[str, object]
) -> Report:
    """With a rule, those whom it is about get one more column."""
    about = rule and game_state.table_for(rule)

    def row(table: ScopeTable, scope: Scope) -> Report:
        cells = {column.key: cell(column, scope, {}) for column in table.columns}
        if rule and table is about:
            cells[PREVIEW] = cell(Column(PREVIEW, rule.title, rule), scope, chosen)
        return {
            "id": scope.id,
            "name": scope.name,
            "owner": scope.owner and scope.owner.id,
            "facts": {
                heading: float(fact) if isinstance(fact, Decimal) else fact
                for heading, fact in scope.facts.items()
            },
            "columns": cells,
        }

    def cell(column: Column, scope: Scope, chosen: Mapping[str, object]) -> Report:
        edited, baseline = found = columns.cell(column, scope, chosen)
        return {
            "title": column.title,
            "result": edited.result,
            "headline": edited.text,
            "notes": [*edited.remarks],
            "differs": found.differs,
            "baseline": {"result": baseline.result, "headline": baseline.text},
        }

    game, players, cities = ([row(table, s) for s in table.scopes] for table in game_state.tables)
    return {"path": str(game_state.path), "game": game[0], "players": players, "cities": cities}
