"""The two versions of a mod that `diff` and `report` are about."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from modkit.base.errors import ModkitError
from modkit.cli import printing
from modkit.cli.opening import requested_workspace
from modkit.cli.requesting import requested
from modkit.diff.versions import ModDiff, compared_with
from modkit.games.catalogue import open_workspace
from modkit.workspace.paths import full_path
from modkit.workspace.workspace import Workspace


def add_versions(parser: ArgumentParser, other_help: str) -> None:
    parser.add_argument("other", type=Path, nargs="?", metavar="OTHER", help=other_help)
    parser.add_argument("--revision", metavar="REV", help="compare this git revision with PATH")


def open_versions(arguments: Namespace) -> ModDiff:
    if arguments.revision is not None and arguments.other:
        raise ModkitError("compare with OTHER or with --revision, not with both")
    if arguments.other:
        return ModDiff(*open_both(arguments)[::-1])
    return compared_with(requested_workspace(arguments, arguments.path), arguments.revision)


def open_both(arguments: Namespace) -> tuple[Workspace, Workspace]:
    """PATH and OTHER. Each hears of the other, whose place may tell which edition they are for."""

    def beside(path: Path, other: Path) -> Workspace:
        workspace = open_workspace(
            replace(requested(arguments, path), other_version=full_path(other))
        )
        printing.warn(workspace.notices)
        return workspace

    return beside(arguments.path, arguments.other), beside(arguments.other, arguments.path)
