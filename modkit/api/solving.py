"""Working backwards from what is wanted: a calendar, one field's value, or a whole design."""

from collections.abc import Mapping
from typing import NamedTuple

from modkit.api import results
from modkit.api.editing import unattended
from modkit.api.previews import defaults_of
from modkit.api.values import as_text
from modkit.base.errors import ModkitError, closest_or_all
from modkit.edits.field_edits import set_value
from modkit.edits.timeline_edits import apply_solution
from modkit.rules.calendar_goals import read_calendar_goal
from modkit.rules.designers import Designer
from modkit.rules.inputs import plain_inputs
from modkit.solver.fields import Answer, Choice, Solver
from modkit.solver.targets import Relation, Target
from modkit.workspace.workspace import Workspace


class Applying(NamedTuple):
    """How to apply a solution."""

    nearest: bool
    keep_event_dates: bool


def solve_calendar(
    workspace: Workspace, wish: str, applying: Applying | None
) -> results.CalendarSolution:
    solution = workspace.solve_calendar(read_calendar_goal(wish))
    reasons, warnings = list(solution.obstacles), list[str]()
    if applying and reasons and not applying.nearest:
        raise ModkitError(f"{' '.join(reasons)} With --nearest, the nearest calendar is applied.")
    if applying:
        with unattended(workspace, applying.keep_event_dates) as warnings:
            apply_solution(workspace, solution)
    found = {address.field: value for address, value in solution.values.items()} | {
        "first_date": solution.first_date,
        "last_date": solution.last_date,
        "turns": solution.turns,
    }
    return {
        "result": None if reasons else found,
        "reasons": reasons,
        "nearest": found if reasons else None,
        "warnings": warnings,
    }


def one_target(exactly: object, at_most: object, at_least: object, part: str) -> Target:
    """A target is met to as many decimals as it has, so 2.0 keeps its point."""
    given = {Relation.EXACTLY: exactly, Relation.AT_MOST: at_most, Relation.AT_LEAST: at_least}
    targets = [
        Target(as_text(value, "the target", keeps_point=True), relation, part)
        for relation, value in given.items()
        if value is not None
    ]
    if len(targets) != 1:
        raise ModkitError("give one of target, at_most and at_least")
    return targets[0]


def solve_field(
    workspace: Workspace,
    field: str,
    rule: str,
    given: Mapping[str, object],
    target: Target,
    applying: Applying | None,
) -> results.FieldSolution:
    address = workspace.data.field_address(field)
    solver = Solver(workspace, workspace.rule(rule), given, address)
    answer = solver.solve(target)
    solution = _field_solution(solver, answer)
    if applying is None:
        return solution
    choice = answer.hit or (answer.nearest[0] if answer.nearest and applying.nearest else None)
    if choice is None:
        hint = " With --nearest, the nearest is applied." * bool(answer.nearest)
        raise ModkitError(f"no value of {address} was found that gives {target}.{hint}")
    with unattended(workspace, applying.keep_event_dates) as warnings:
        set_value(workspace, address, str(choice.value))
    return {**solution, "applied": choice.value, "warnings": warnings}


def designers(workspace: Workspace) -> list[results.Designer]:
    return [
        {"name": each.name, "about": each.about, "inputs": defaults_of(each.inputs, workspace.data)}
        for each in workspace.game.designers
    ]


def design(
    workspace: Workspace, name: str, given: Mapping[str, object], apply: bool
) -> results.Design:
    found = _designer(workspace, name).design(workspace.data, given)
    result: results.Design = {
        "headline": found.headline,
        "result": dict(found.result),
        "tables": [
            {
                "title": table.title,
                "headings": list(table.headings),
                "rows": [*map(list, table.rows)],
                "stressed": table.stressed,
            }
            for table in found.sections
        ],
        "notes": list(found.notes),
    }
    if apply:
        with unattended(workspace) as warnings:
            workspace.apply(found)
        result["warnings"] = warnings
    return result


def _designer(workspace: Workspace, name: str) -> Designer:
    known = {designer.name: designer for designer in workspace.game.designers}
    if not known:
        raise ModkitError("there is nothing to design here", workspace.data.place)
    if name not in known:
        raise ModkitError(f"there is no designer called {name}.{closest_or_all(name, known)}")
    return known[name]


def _field_solution(solver: Solver, answer: Answer) -> results.FieldSolution:
    target = answer.target
    return {
        "rule": solver.rule.name,
        "inputs": plain_inputs(solver.inputs),
        "entry": solver.address.entry,
        "field": solver.address.field,
        "part": target.part or None,
        "target": str(target),
        "unit": solver.unit(target.part) or None,
        "current": {
            "value": solver.current,
            "gives": solver.result_at(solver.current, target.part),
        },
        "result": _choice(answer.hit) if answer.hit else None,
        "nearest": [*map(_choice, answer.nearest)],
        "notes": list(answer.notes),
    }


def _choice(choice: Choice) -> results.Choice:
    ranges: list[results.Range] = [
        {"low": s.low, "high": s.high, "low_end": str(s.low_end), "high_end": str(s.high_end)}
        for s in choice.spans
    ]
    return {"gives": choice.result, "value": choice.value, "ranges": ranges, "text": str(choice)}
