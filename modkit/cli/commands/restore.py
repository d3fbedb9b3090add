"""`restore`: a backup."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

import modkit
from modkit.cli import flags, printing
from modkit.cli.printing import Report
from modkit.games.catalogue import GAMES
from modkit.workspace.restoring import restore


def declare(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--list", action="store_true", help="only list the backups")
    which.add_argument("--backup", type=int, metavar="N", help="this one, not the latest")
    which.add_argument("--first", action="store_true", help="the files before Modkit's first save")


def run(arguments: Namespace) -> Report:
    if arguments.list:
        return {"backups": modkit.backups(arguments.path)}
    restored = restore(GAMES, flags.requested(arguments), arguments.backup, first=arguments.first)
    return {
        "files": [*map(str, restored.files)],
        "set_aside": restored.set_aside and restored.set_aside.number,
        "warnings": restored.warnings,
    }


def show(report: Report) -> Iterator[str]:
    if "backups" not in report:
        for path in report["files"]:
            yield f"Restored {path}" if Path(path).exists() else f"Removed {path}, which was new"
        if not report["files"]:
            yield "The files are already as in that backup."
    elif report["backups"]:
        yield from printing.columns(
            (b["number"], b["time"], b["reason"], [Path(file).name for file in b["files"]])
            for b in report["backups"]
        )
    else:
        yield "There are no backups."
