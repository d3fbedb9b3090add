"""The commands and their flags."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from modkit.cli import commands, comparing, printing, refactoring
from modkit.cli.diagnostics import FORMATS
from modkit.cli.spreadsheets import add_spreadsheet_commands
from modkit.reports import Report

_ENTRY = "an identifier such as GAMESPEED_EPIC; in a save, game, scenario or city:3"
_FIELD = "a path such as GameTurnInfos/GameTurnInfo[2]/iMonthIncrement"


def add_opening_options(parser: ArgumentParser) -> None:
    parser.add_argument("--base", type=Path, metavar="DIR", help="the game's folder")
    parser.add_argument(
        "--mod",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="a mod that loads before PATH; repeatable",
    )
    parser.add_argument(
        "--modules", action="store_true", help="load Civilization IV modules whatever the ini says"
    )


def parse_arguments(argv: Sequence[str] | None) -> Namespace:
    top = ArgumentParser(
        prog="modkit",
        description="Edit Civilization II, Civilization IV and Old World data, and see the effect.",
    )
    subparsers = top.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        name: str,
        summary: str,
        run: Callable[[Namespace], Report],
        show: Callable[[Report], Iterable[str]],
    ) -> ArgumentParser:
        parser = subparsers.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        parser.set_defaults(run=run, show=show, watch=False)
        parser.add_argument("path", type=Path, metavar="PATH", help="a mod, game folder or save")
        parser.add_argument("--json", action="store_true", help="print one JSON document")
        add_opening_options(parser)
        return parser

    def add_writing_options(parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="show the change; write nothing")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write a save here")

    def add_event_option(parser: ArgumentParser) -> None:
        text = "when the calendar changes, move a scenario's events so that they keep their dates"
        parser.add_argument("--keep-event-dates", action="store_true", help=text)

    def edit_command(name: str, summary: str, run: Callable[[Namespace], Report]) -> ArgumentParser:
        parser = command(name, summary, run, printing.written)
        add_writing_options(parser)
        return parser

    parser = command("inspect", "summarise a mod, save or map", commands.inspect, printing.summary)
    parser.add_argument("--table", metavar="KIND", help="list these entries, such as city or unit")
    parser.add_argument("--sort", metavar="FIELD", help="order the table by this")
    parser.add_argument("--descending", action="store_true", help="the highest first")
    parser.add_argument("--map", type=Path, metavar="FILE.png", help="draw the map there")
    parser.add_argument("--map-number", type=int, default=0, metavar="N", help="which map, from 0")
    parser.add_argument(
        "--overlay", action="append", default=[], metavar="NAME", help="ownership or improvements"
    )
    parser.add_argument("--explored-by", metavar="TRIBE", help="hide what this tribe has not seen")

    parser = command("get", "show a value and where it comes from", commands.get, printing.value)
    parser.add_argument("entry", metavar="ENTRY", help=_ENTRY)
    parser.add_argument("field", metavar="FIELD", nargs="?", default="", help=_FIELD)

    parser = edit_command("set", "change one value", commands.set_value)
    parser.add_argument("entry", metavar="ENTRY", help=_ENTRY)
    parser.add_argument("field", metavar="FIELD", help=_FIELD)
    parser.add_argument("value", metavar="VALUE")
    add_event_option(parser)

    parser = edit_command("add", "add or clone an entry", commands.add)
    parser.add_argument("kind", metavar="KIND", help="a kind that inspect lists")
    parser.add_argument("id", metavar="ID", nargs="?", default="", help="the new identifier")
    parser.add_argument("--from", dest="clone", metavar="ENTRY", help="clone this entry")
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--after", metavar="ENTRY", help="put it after this entry")
    place.add_argument("--before", metavar="ENTRY", help="put it before this entry")

    parser = edit_command("remove", "remove an entry, a field or a list row", commands.remove)
    parser.add_argument("entry", metavar="ENTRY", help=_ENTRY)
    parser.add_argument("field", metavar="FIELD", nargs="?", default="", help=_FIELD)

    parser = command("refs", "list what uses an entry", refactoring.refs, refactoring.show_refs)
    parser.add_argument("entry", metavar="ENTRY", help=_ENTRY)

    parser = edit_command("rename", "rename an entry and all its uses", refactoring.rename)
    parser.add_argument("entry", metavar="ENTRY", help=_ENTRY)
    parser.add_argument("id", metavar="ID", help="the new identifier")

    parser = command("preview", "run a rule and show its steps", commands.preview, printing.preview)
    parser.add_argument("rule", metavar="RULE", nargs="?", help="leave out to list the rules")
    parser.add_argument("inputs", metavar="NAME=VALUE", nargs="*", help="such as speed=epic")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="ENTRY/FIELD=VALUE",
        help="try a value without saving it; repeatable",
    )

    parser = command("calendar", "list turns and their dates", commands.calendar, printing.calendar)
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

    parser = command("check", "find mistakes", commands.check, printing.findings)
    parser.add_argument("--fix", action="store_true", help="make the fixes that are certain")
    parser.add_argument(
        "--all", action="store_true", help="add the hidden findings, such as the game's own"
    )
    parser.add_argument("--format", choices=FORMATS, default=FORMATS[0], help="how to print them")
    parser.add_argument(
        "--baseline", type=Path, metavar="FILE", help="leave out those accepted here"
    )
    parser.add_argument(
        "--write-baseline", type=Path, metavar="FILE", help="accept all that are found"
    )
    parser.add_argument("--watch", action="store_true", help="check again whenever a file changes")
    add_writing_options(parser)

    parser = command(
        "diff", "compare two mods or saves, or a mod with the game", comparing.diff, comparing.show
    )
    parser.add_argument(
        "other", type=Path, nargs="?", metavar="OTHER", help="the later mod or save"
    )
    parser.add_argument("--revision", metavar="REV", help="compare this git revision with PATH")

    parser = command("solve", "find the numbers for a calendar", commands.solve, printing.solution)
    parser.add_argument(
        "wish",
        nargs="+",
        metavar="WISH",
        help="such as: first turn June 1941, one month a turn, last turn May 1945",
    )
    parser.add_argument("--apply", action="store_true", help="write them")
    parser.add_argument(
        "--nearest", action="store_true", help="if there are none, apply the nearest"
    )
    add_event_option(parser)
    add_writing_options(parser)

    add_spreadsheet_commands(command)

    parser = command("new", "start an empty mod", commands.new, printing.written)
    parser.add_argument("--game", metavar="GAME", help="civ4 or oldworld; else told from --base")

    parser = command("restore", "bring back a backup", commands.restore, printing.restored)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--list", action="store_true", help="only list the backups")
    which.add_argument("--backup", type=int, metavar="N", help="this one, not the latest")
    which.add_argument("--first", action="store_true", help="the files before Modkit's first save")

    words = list(sys.argv[1:] if argv is None else argv)
    if words and words[0] in subparsers.choices:
        # Only a parser without subcommands lets flags stand between its other arguments.
        return subparsers.choices[words[0]].parse_intermixed_args(words[1:])
    return top.parse_args(words)
