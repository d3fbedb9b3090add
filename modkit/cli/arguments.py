"""The commands and their flags."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from modkit.cli import commands, printing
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
        parser.set_defaults(run=run, show=show)
        parser.add_argument("path", type=Path, metavar="PATH", help="a mod, game folder or save")
        parser.add_argument("--json", action="store_true", help="print one JSON document")
        add_opening_options(parser)
        return parser

    def edit_command(name: str, summary: str, run: Callable[[Namespace], Report]) -> ArgumentParser:
        parser = command(name, summary, run, printing.written)
        parser.add_argument("--dry-run", action="store_true", help="show the change; write nothing")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write a save here")
        return parser

    command("inspect", "summarise a mod, save or scenario", commands.inspect, printing.summary)

    parser = command("get", "show a value and where it comes from", commands.get, printing.value)
    parser.add_argument("entry", metavar="ENTRY", help=_ENTRY)
    parser.add_argument("field", metavar="FIELD", nargs="?", default="", help=_FIELD)

    parser = edit_command("set", "change one value", commands.set_value)
    parser.add_argument("entry", metavar="ENTRY", help=_ENTRY)
    parser.add_argument("field", metavar="FIELD", help=_FIELD)
    parser.add_argument("value", metavar="VALUE")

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
