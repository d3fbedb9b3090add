"""Previews whose inputs come from a saved game, with that game's players and cities."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from modkit.api import results
from modkit.api.previews import with_grid, with_steps
from modkit.played.columns import SaveColumns
from modkit.rules.context import Trials
from modkit.rules.game_state import Column, GameState, Scope, ScopeTable
from modkit.rules.rule import Rule
from modkit.workspace.workspace import Workspace

PREVIEW = "preview"


def preview_on_save(
    workspace: Workspace,
    path: Path,
    rule: Rule,
    given: Mapping[str, object],
    trials: Trials,
    grid: Sequence[str] | None,
) -> results.Preview:
    """`given` may name a `player` and a `city`."""
    state = workspace.game_state_in(path)
    chosen = {name: value for name, value in given.items() if value is not None}
    scope = state.find_scope(chosen.pop("player", None), chosen.pop("city", None))
    columns = SaveColumns(workspace.data, workspace.baseline, trials)
    from_save = columns.inputs(rule, scope, chosen)
    if grid is None:
        found = workspace.preview(rule, from_save.values | chosen, trials)
        preview = with_steps(workspace, columns.with_baseline(found, scope, chosen), trials)
    else:
        # A list given for an axis is its values, which the save's list is not.
        fixed = {
            n: v for n, v in from_save.values.items() if n not in grid or not isinstance(v, tuple)
        }
        baseline_inputs = columns.baseline_inputs(rule, scope, chosen)
        preview = with_grid(workspace, rule, grid, fixed | chosen, trials, baseline_inputs)
    ids = {
        each.id.partition(":")[0]: each.id for each in (scope, scope.owner) if each and each.owner
    }
    preview["notes"] += [*state.notes, *from_save.notes]
    preview["save"] = {
        "player": ids.get("player"),
        "city": ids.get("city"),
        "conditions": {n: preview["inputs"][n] for n in from_save.values if n not in (grid or ())},
        **_tables(state, columns, None if grid else rule, chosen),
    }
    return preview


def whole_save(workspace: Workspace, path: Path) -> results.SavePreview:
    state = workspace.game_state_in(path)
    columns = SaveColumns(workspace.data, workspace.baseline, {})
    return {"save": _tables(state, columns, None, {}), "notes": [*state.notes]}


def _tables(
    state: GameState, columns: SaveColumns, rule: Rule | None, chosen: Mapping[str, object]
) -> results.Save:
    """With a rule, those whom it is about get one more column."""
    about = rule and state.table_for(rule)

    def row(table: ScopeTable, scope: Scope) -> results.SaveRow:
        cells = {column.key: cell(column, scope, {}) for column in table.columns}
        if rule and table is about:
            cells[PREVIEW] = cell(Column(PREVIEW, rule.title, rule), scope, chosen)
        return {
            "id": scope.id,
            "name": scope.name,
            "owner": scope.owner.id if scope.owner else None,
            "facts": {
                heading: float(fact) if isinstance(fact, Decimal) else fact
                for heading, fact in scope.facts.items()
            },
            "columns": cells,
        }

    def cell(column: Column, scope: Scope, chosen: Mapping[str, object]) -> results.SaveCell:
        edited, baseline = found = columns.cell(column, scope, chosen)
        return {
            "title": column.title,
            "result": edited.result,
            "headline": edited.text,
            "notes": [*edited.remarks],
            "differs": found.differs,
            "baseline": {"result": baseline.result, "headline": baseline.text},
        }

    game, players, cities = ([row(table, s) for s in table.scopes] for table in state.tables)
    return {"path": str(state.path), "game": game[0], "players": players, "cities": cities}
