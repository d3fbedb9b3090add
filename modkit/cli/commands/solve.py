"""`solve`: the values of a field that give a rule's result, or the numbers for a calendar."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from modkit.api.project import Project
from modkit.base.errors import ModkitError
from modkit.cli import flags, printing
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report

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
    project, (first, *inputs) = open_project(arguments), arguments.words
    target = flags.given(arguments, "target", "at_most", "at_least")
    applying = flags.given(arguments, "apply", "nearest", "keep_event_dates")
    result: Report
    if target and arguments.field:
        given, part = flags.pairs(inputs), arguments.part
        result = project.solve_for(arguments.field, first, given, part=part, **target, **applying)
    elif target or arguments.field or arguments.part or _is_rule(project, first):
        raise ModkitError(f"solving a rule needs a field and a target, as in: {_EXAMPLE}")
    else:
        result = project.solve(" ".join(arguments.words), **applying)
    return saved(project, arguments, result) if arguments.apply else result


def _is_rule(project: Project, word: str) -> bool:
    return word.isidentifier() and any(rule["name"] == word for rule in project.rules())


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
