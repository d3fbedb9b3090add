"""`new`: an empty mod."""

from argparse import ArgumentParser, Namespace

import modkit
from modkit.api.reports import Report
from modkit.cli import printing


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--game", metavar="GAME", help="civ4 or oldworld; else told from --base")


def run(arguments: Namespace) -> Report:
    return {
        "files": [*map(str, modkit.new(arguments.path, game=arguments.game, base=arguments.base))]
    }


show = printing.written
