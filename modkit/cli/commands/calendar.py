"""`calendar`: turns and their dates."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.base.errors import ModkitError
from modkit.cli import flags, printing
from modkit.cli.diagnostics import diagnostics
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", metavar="NAME=VALUE", nargs="*", help="such as start_year=1936")
    parser.add_argument("--speed", metavar="TYPE", help="the game speed, or the turn scale")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--turn", type=int, metavar="N", help="only this turn")
    only.add_argument("--date", metavar="TEXT", help="only the turns with this date")
    only.add_argument(
        "--add-event",
        nargs=2,
        metavar=("DATE", "TEXT"),
        help="add a message to a scenario's events",
    )
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write the turns there")
    parser.add_argument("--dry-run", action="store_true", help="show the new event; write nothing")
    parser.set_defaults(output=None)


def run(arguments: Namespace) -> Report:
    if arguments.dry_run and arguments.csv:
        raise ModkitError("--dry-run writes nothing; it does not go with --csv")
    inputs = flags.pairs(arguments.inputs) | ({"speed": arguments.speed} if arguments.speed else {})
    project = open_project(arguments)
    if arguments.add_event:
        return saved(project, arguments, project.add_event(*arguments.add_event))
    return project.calendar(inputs, turn=arguments.turn, date=arguments.date, csv=arguments.csv)


def show(report: Report) -> Iterator[str]:
    if "turns" not in report:
        yield from printing.written(report)
        return
    if "files" not in report:
        yield from printing.columns([("Turn", "Date", "", ""), *map(_row, report["turns"])])
    yield from (f"Note: {note}" for note in report["notes"])
    yield from diagnostics(report["findings"], "full")
    yield from printing.files(report)


def _row(turn: Report) -> tuple[object, ...]:
    events = printing.brief(" | ".join(turn.get("events", ())))
    return turn["turn"], turn["date_label"], "Oedo" if turn.get("oedo_year") else "", events
