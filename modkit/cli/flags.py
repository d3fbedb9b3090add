"""The arguments that several commands take, and how they are read."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import modkit
from modkit.base.errors import ModkitError
from modkit.storage.code_pages import code_page_named
from modkit.workspace.game import Request


def add_version(parser: ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"%(prog)s {modkit.__version__}")


def add_opening_options(parser: ArgumentParser) -> None:
    parser.add_argument("--base", type=Path, metavar="DIR", help="the game's folder")
    parser.add_argument(
        "--mod",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="a mod that loads before PATH, or that a save is played with; repeatable",
    )
    parser.add_argument(
        "--modules", action="store_true", help="load Civilization IV modules whatever the ini says"
    )
    text = "a Civilization IV mod's C++ folder, where it is not in or beside the mod"
    parser.add_argument("--source", type=Path, metavar="DIR", help=text)
    text = "the Windows code page of text that does not name its own, such as 1251"
    parser.add_argument("--code-page", metavar="NAME", help=text)


def requested(arguments: Namespace) -> Request:
    """What PATH and the opening options ask to open."""
    request = Request(arguments.path, arguments.base, tuple(arguments.mod), arguments.modules)
    return replace(request, code_page=code_page_named(arguments.code_page), source=arguments.source)


def add_writing_options(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show the change; write nothing")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write a save here")


def add_event_option(parser: ArgumentParser) -> None:
    text = "when the calendar changes, move a scenario's events so that they keep their dates"
    parser.add_argument("--keep-event-dates", action="store_true", help=text)


def add_kind(parser: ArgumentParser) -> None:
    parser.add_argument("kind", metavar="KIND", help="a kind that inspect lists")


def add_filter(parser: ArgumentParser) -> None:
    text = 'only the entries that match, such as "iCost>0 Era=ancient"'
    parser.add_argument("--where", metavar="FILTER", help=text)


def add_entry(parser: ArgumentParser) -> None:
    text = "an identifier such as GAMESPEED_EPIC; in a save, game, scenario or city:3"
    parser.add_argument("entry", metavar="ENTRY", help=text)


def add_field(parser: ArgumentParser) -> None:
    text = "a path such as GameTurnInfos/GameTurnInfo[2]/iMonthIncrement"
    parser.add_argument("field", metavar="FIELD", nargs="?", default="", help=text)


def add_versions(parser: ArgumentParser, other_help: str) -> None:
    parser.add_argument("other", type=Path, nargs="?", metavar="OTHER", help=other_help)
    parser.add_argument("--revision", metavar="REV", help="compare this git revision with PATH")


def given(arguments: Namespace, *names: str) -> dict[str, Any]:
    """Those of these flags that have a value, to pass on by keyword."""
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def pairs(words: Iterable[str]) -> dict[str, str]:
    pairs = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise ModkitError(f"'{word}' has no value. Write it as NAME=VALUE.")
        pairs[name] = value
    return pairs
