"""Opening what the arguments name, and saving it as they ask."""

from argparse import Namespace
from dataclasses import replace

from modkit.api.project import Project
from modkit.cli import flags, printing
from modkit.cli.printing import Report
from modkit.games.catalogue import open_workspace
from modkit.workspace.game import Request
from modkit.workspace.paths import full_path
from modkit.workspace.workspace import Workspace


def open_and_warn(request: Request) -> Workspace:
    """Tells the user what opening has mended."""
    workspace = open_workspace(request)
    printing.warn(workspace.notices)
    return workspace


def open_project(arguments: Namespace) -> Project:
    return Project(open_and_warn(flags.requested(arguments)))


def open_versions(arguments: Namespace) -> tuple[Project, Project | None]:
    """PATH and OTHER. Each hears of the other, whose place may tell which edition they are for."""
    if arguments.other is None:
        return open_project(arguments), None
    request = flags.requested(arguments)
    first, other = (
        Project(open_and_warn(replace(request, path=path, other_version=full_path(beside))))
        for path, beside in ((arguments.path, arguments.other), (arguments.other, arguments.path))
    )
    return first, other


def saved(project: Project, arguments: Namespace, result: Report | list[str]) -> Report:
    """An edit's result or warnings, with the files written; or on a dry run, what would change."""
    result = {"warnings": result} if isinstance(result, list) else result
    if arguments.dry_run:
        changes = {str(path): text for path, text in project.changes().items()}
        return {"files": [], "changes": changes, **result}
    return {"files": [*map(str, project.save(arguments.output))], **result}
