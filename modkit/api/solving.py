"""Working backwards from what is wanted: a calendar, one field's value, or a whole design."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from modkit.api import results
from modkit.api.rules import defaults_of
from modkit.api.topic import Topic
from modkit.api.values import Scalar, as_inputs, as_text
from modkit.base.errors import ModkitError, closest_or_all
from modkit.edits.field_edits import set_value
from modkit.edits.timeline_edits import apply_solution
from modkit.rules.calendar_goals import read_calendar_goal
from modkit.rules.inputs import plain_inputs
from modkit.solver.targets import Relation, Target

if TYPE_CHECKING:
    from modkit.solver.fields import Answer, Choice, Solver


class Solving(Topic):
    """Finding the values that give a result."""

    def solve(
        self,
        wish: str,
        *,
        apply: bool = False,
        nearest: bool = False,
        keep_event_dates: bool = False,
    ) -> results.CalendarSolution:
        """The numbers for a calendar such as "first turn 1941, one year a turn, last turn 1945".

        `apply` sets them. If there are none it refuses, unless the `nearest` will do.
        """
        solution = self._workspace.solve_calendar(read_calendar_goal(as_text(wish, "wish")))
        reasons, warnings = list(solution.obstacles), list[str]()
        if apply and reasons and not nearest:
            raise ModkitError(
                f"{' '.join(reasons)} With --nearest, the nearest calendar is applied."
            )
        if apply:
            with self._edit(keep_event_dates) as warnings:
                apply_solution(self._workspace, solution)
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

    def solve_for(
        self,
        field: str,
        rule: str,
        inputs: Mapping[str, object] | None = None,
        *,
        target: Scalar | None = None,
        at_most: Scalar | None = None,
        at_least: Scalar | None = None,
        part: str = "",
        apply: bool = False,
        nearest: bool = False,
        keep_event_dates: bool = False,
    ) -> results.FieldSolution:
        """The values of `ENTRY/FIELD` for which a rule gives the `target`, or a `part` of it does.

        `apply` sets the closest. If there is none it refuses, unless the `nearest` will do.
        """
        from modkit.solver.fields import Solver

        workspace, given = self._workspace, as_inputs(inputs)
        wanted = _one_target(target, at_most, at_least, as_text(part, "part"))
        address = workspace.data.field_address(as_text(field, "field"))
        solver = Solver(workspace, workspace.rule(as_text(rule, "rule")), given, address)
        answer = solver.solve(wanted)
        solution = _field_solution(solver, answer)
        if not apply:
            return solution
        choice = answer.hit or (answer.nearest[0] if answer.nearest and nearest else None)
        if choice is None:
            hint = " With --nearest, the nearest is applied." * bool(answer.nearest)
            raise ModkitError(f"no value of {address} was found that gives {wanted}.{hint}")
        with self._edit(keep_event_dates) as warnings:
            set_value(workspace, address, str(choice.value))
        return {**solution, "applied": choice.value, "warnings": warnings}

    def designers(self) -> list[results.Designer]:
        """What `design` can work out here, with the defaults of the inputs."""
        data = self._workspace.data
        return [
            {"name": each.name, "about": each.about, "inputs": defaults_of(each.inputs, data)}
            for each in self._workspace.game.designers
        ]

    def design(
        self, what: str, inputs: Mapping[str, object] | None = None, *, apply: bool = False
    ) -> results.Design:
        """Work out a calendar, a game speed, a civilization or the like. `apply` makes it."""
        workspace, name = self._workspace, as_text(what, "what")
        known = {designer.name: designer for designer in workspace.game.designers}
        if not known:
            raise ModkitError("there is nothing to design here", workspace.data.place)
        if name not in known:
            raise ModkitError(f"there is no designer called {name}.{closest_or_all(name, known)}")
        found = known[name].design(workspace.data, as_inputs(inputs))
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
            with self._edit() as warnings:
                workspace.apply(found)
            result["warnings"] = warnings
        return result


def _one_target(exactly: object, at_most: object, at_least: object, part: str) -> Target:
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
