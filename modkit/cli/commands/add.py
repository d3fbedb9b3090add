"""`add`: a new entry, blank or cloned, with its text and companions."""

from argparse import ArgumentParser, Namespace

from modkit.cli import flags, printing
from modkit.cli.opening import CommandProject
from modkit.edits import cloning, entry_edits
from modkit.errors import ModkitError
from modkit.reports import Report
from modkit.xml.editing.content_editor import Companion

_NO_COMPANIONS = "none"


def declare(parser: ArgumentParser) -> None:
    flags.add_kind(parser)
    parser.add_argument("id", metavar="ID", nargs="?", default="", help="the new identifier")
    parser.add_argument("--from", dest="clone", metavar="ENTRY", help="clone this entry")
    about = "its in-game name; with one, a clone gets its own copy of each text"
    parser.add_argument("--name", metavar="TEXT", help=about)
    parser.add_argument(
        "--with",
        dest="companions",
        action="append",
        metavar="WHAT",
        help="copy only these companions: class, art, thresholds, effects or none; repeatable",
    )
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--after", metavar="ENTRY", help="put it after this entry")
    place.add_argument("--before", metavar="ENTRY", help="put it before this entry")
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = CommandProject(arguments)
    workspace = project.workspace
    data, name = workspace.data, arguments.name
    kind = data.kind(arguments.kind)
    position = entry_edits.position_beside(data, kind, arguments.after, arguments.before)
    model = entry_edits.entry_of(data, kind, arguments.clone) if arguments.clone else None
    if not workspace.game.has_mods and name is None and not arguments.companions:
        entry_edits.add_entry(workspace, kind, arguments.id, model, position)
        return project.finish()
    offered = cloning.companions_of(workspace, model) if model else []
    chosen = _chosen(offered, arguments.companions)
    if model and name is None and cloning.takes_name(workspace, kind):
        project.warn(f"The clone shares its text with {model.id}. --name gives it its own.")
    cloning.add_whole(
        workspace, kind, arguments.id, model, name=name, companions=chosen, position=position
    )
    return project.finish()


def _chosen(offered: list[Companion], typed: list[str] | None) -> list[Companion]:
    if typed is None:
        return offered
    groups = [word.strip().lower() for words in typed for word in words.split(",")]
    known = dict.fromkeys((*(companion.group for companion in offered), _NO_COMPANIONS))
    if unknown := [group for group in groups if group not in known]:
        raise ModkitError(
            f"this entry has no companion '{unknown[0]}'. Choose from: {', '.join(known)}."
        )
    return [companion for companion in offered if companion.group in groups]


show = printing.written
