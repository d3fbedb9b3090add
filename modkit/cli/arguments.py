"""From the words of a command line to a command and its arguments."""

import importlib
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from modkit.cli import flags
from modkit.cli.commands import SUMMARIES


def parse_arguments(words: Sequence[str]) -> Namespace:
    """The result's `command` is the module that runs it."""
    if not words or words[0] not in SUMMARIES:
        _overview().parse_args(words[:1])  # Prints the help, the version or the mistake, and exits.
    return command_parser(words[0]).parse_intermixed_args(words[1:])


def command_parser(name: str) -> ArgumentParser:
    command = importlib.import_module(f"modkit.cli.commands.{name}")
    parser = ArgumentParser(f"modkit {name}", description=f"{SUMMARIES[name].capitalize()}.")
    parser.set_defaults(command=command, watch=False)
    about = getattr(command, "PATH_HELP", "a mod, game folder or save")
    parser.add_argument("path", type=Path, metavar="PATH", help=about)
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    flags.add_opening_options(parser)
    command.declare(parser)
    return parser


def _overview() -> ArgumentParser:
    top = ArgumentParser(
        prog="modkit",
        description="Edit Civilization II, Civilization IV and Old World data, and see the effect.",
    )
    flags.add_version(top)
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in SUMMARIES.items():
        commands.add_parser(name, help=summary)
    return top
