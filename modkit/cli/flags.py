"""The arguments that several commands take."""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from modkit.base.errors import ModkitError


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
    text = "the Windows code page of text that does not name its own, such as 1251"
    parser.add_argument("--code-page", metavar="NAME", help=text)


def add_writing_options(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show the change; write nothing")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write a save here")


def add_event_option(parser: ArgumentParser) -> None:
    text = "when the calendar changes, move a scenario's events so that they keep their dates"
    parser.add_argument("--keep-event-dates", action="store_true", help=text)


def add_kind(parser: ArgumentParser) -> None:
    parser.add_argument("kind", metavar="KIND", help="a kind that inspect lists")


def add_entry(parser: ArgumentParser) -> None:
    text = "an identifier such as GAMESPEED_EPIC; in a save, game, scenario or city:3"
    parser.add_argument("entry", metavar="ENTRY", help=text)


def add_field(parser: ArgumentParser) -> None:
    text = "a path such as GameTurnInfos/GameTurnInfo[2]/iMonthIncrement"
    parser.add_argument("field", metavar="FIELD", nargs="?", default="", help=text)


def pairs(words: Iterable[str]) -> dict[str, str]:
    pairs = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise ModkitError(f"'{word}' has no value. Write it as NAME=VALUE.")
        pairs[name] = value
    return pairs
