"""`solve`: the values of a field that give a rule's result, or the numbers for a calendar."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict

from modkit.api.reports import Report
from modkit.base.errors import ModkitError
from modkit.cli import flags, printing
from modkit.cli.opening import CommandProject
from modkit.model.addressing import field_address
from modkit.rules.inputs import plain_inputs
from modkit.solver.fields import Answer, Choice, Solver
from modkit.solver.targets import Relation, Target

_TARGET_FLAGS = {
    Relation.EXACTLY: "target",
    Relation.AT_MOST: "at_most",
    Relation.AT_LEAST: "at_least",
}
_EXAMPLE = "anarchy civics=2 cities=20 --for GAMESPEED_EPIC/iAnarchyPercent --at-most 1"


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="+",
        metavar="RULE|WISH",
        help="a rule and its NAME=VALUE inputs; or, for a scenario, a wish such as: "
        "first turn June 1941, one month a turn, last turn May 1945",
    )
    parser.add_argument("--for", dest="field", metavar="ENTRY/FIELD", help="the field to find")
    wanted = parser.add_mutually_exclusive_group()
    wanted.add_argument("--target", metavar="RESULT", help="the result that the rule should give")
    wanted.add_argument("--at-most", metavar="RESULT", help="this result or a lower one")
    wanted.add_argument("--at-least", metavar="RESULT", help="this result or a higher one")
    parser.add_argument("--part", default="", help="which part, if the result has several")
    parser.add_argument("--apply", action="store_true", help="write what was found")
    parser.add_argument(
        "--nearest", action="store_true", help="if nothing gives it, apply the nearest"
    )
    flags.add_event_option(parser)
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    given = ((relation, getattr(arguments, flag)) for relation, flag in _TARGET_FLAGS.items())
    targets = [
        Target(text, relation, arguments.part) for relation, text in given if text is not None
    ]
    if targets and arguments.field:
        return _solve_rule(arguments, targets[0])
    project = CommandProject(arguments)
    is_rule = any(rule["name"] == arguments.words[0] for rule in project.rules())
    if targets or arguments.field or arguments.part or is_rule:
        raise ModkitError(f"solving a rule needs a field and a target, as in: {_EXAMPLE}")
    report = project.solve(
        " ".join(arguments.words),
        apply=arguments.apply,
        nearest=arguments.nearest,
        keep_event_dates=arguments.keep_event_dates,
    )
    return report | project.finish(report["warnings"]) if arguments.apply else report


def _solve_rule(arguments: Namespace, target: Target) -> Report:
    project = CommandProject(arguments)
    workspace = project.workspace
    name, *inputs = arguments.words
    address = field_address(workspace.data, arguments.field)
    solver = Solver(workspace, workspace.rule(name), flags.pairs(inputs), address)
    answer = solver.solve(target)
    report = _report(solver, answer)
    if not arguments.apply:
        return report
    choice = answer.hit or (answer.nearest[0] if answer.nearest and arguments.nearest else None)
    if choice is None:
        hint = " With --nearest, the nearest is applied." * bool(answer.nearest)
        raise ModkitError(f"no value of {address} was found that gives {target}.{hint}")
    edit = arguments.field.partition("/")[0], address.field, choice.value
    warnings = project.set(*edit, keep_event_dates=arguments.keep_event_dates)
    return report | {"applied": choice.value} | project.finish(warnings)


def _report(solver: Solver, answer: Answer) -> Report:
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
        "result": answer.hit and _choice(answer.hit),
        "nearest": [_choice(choice) for choice in answer.nearest],
        "notes": list(answer.notes),
    }


def _choice(choice: Choice) -> Report:
    ranges = [asdict(span) for span in choice.spans]
    return {"gives": choice.result, "value": choice.value, "ranges": ranges, "text": str(choice)}


def show(report: Report) -> Iterator[str]:
    yield from _rule_lines(report) if "rule" in report else _calendar_lines(report)
    yield from printing.written(report) if "files" in report else ()


def _rule_lines(report: Report) -> Iterator[str]:
    field, now, hit = f"{report['entry']}/{report['field']}", report["current"], report["result"]
    yield f"{report['rule']} {printing.assignments(report['inputs'])}".rstrip()
    part = f" for {report['part']}" if report["part"] else ""
    part += f", in {report['unit']}" if report["unit"] else ""
    yield f"{field} is {now['value']:,}, which gives {now['gives']}{part}.\n"
    if hit:
        yield f"  To give {hit['gives']}: {hit['text']}"
        is_met = hit["value"] == now["value"]
        yield (
            "  It does so already." if is_met else f"  The smallest change is to {hit['value']:,}."
        )
    else:
        yield f"  No value was found that gives {report['target']}."
    for near in report["nearest"]:
        yield f"  To give {near['gives']} instead: {near['text']}"
    yield ""
    yield from (f"Note: {note}" for note in report["notes"])
    if "applied" in report:
        yield f"{field} = {report['applied']}"


def _calendar_lines(report: Report) -> Iterator[str]:
    if report["nearest"]:
        yield from (
            "No numbers give that calendar.",
            *(f"  {r}" for r in report["reasons"]),
            "The nearest:",
        )
    yield from printing.columns((report["result"] or report["nearest"]).items(), "  ")
