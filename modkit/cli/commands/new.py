"""`new`: an empty mod."""

from argparse import ArgumentParser, Namespace

import modkit
from modkit.cli import printing
from modkit.cli.printing import Report

PATH_HELP = "the folder to make"


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--game", metavar="GAME", help="civ4 or oldworld; else told from --base")


def run(arguments: Namespace) -> Report:
    files = modkit.new(arguments.path, game=arguments.game, base=arguments.base)
    return {"files": [*map(str, files)]}


show = printing.written
