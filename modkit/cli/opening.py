"""Opening what the arguments name, and saving it as they ask."""

from argparse import Namespace
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from modkit.api.project import Project
from modkit.api.reports import Report
from modkit.base.errors import ModkitError
from modkit.checks.accepted import write_baseline
from modkit.cli import printing
from modkit.cli.requesting import requested
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.workspace.workspace import Workspace


class CommandProject(Project):
    """For a command. The warnings of edits that are made on its workspace are kept too."""

    def __init__(self, arguments: Namespace) -> None:
        self.workspace = requested_workspace(arguments, arguments.path)
        self._arguments = arguments
        super().__init__(self.workspace)

    def warn(self, *warnings: str) -> None:
        self._warnings += warnings

    def accept_all(self, baseline: Path, *, fix: bool, everything: bool) -> Report:
        """As `check`, with a new baseline of all that it finds."""
        return self._check(fix, everything, partial(write_baseline, path=baseline))

    def finish(self, warnings: Iterable[str] = ()) -> Report:
        """Save the edits, or on a dry run only describe them."""
        warnings = [*warnings, *self._take_warnings()]
        if self._arguments.dry_run:
            changes = {str(path): text for path, text in self.changes().items()}
            return {"files": [], "changes": changes, "warnings": warnings}
        return {"files": [*map(str, self.save(self._arguments.output))], "warnings": warnings}


def requested_workspace(arguments: Namespace, path: Path) -> Workspace:
    workspace = open_workspace(requested(arguments, path))
    printing.warn(workspace.notices)
    return workspace


def entry_of_mod(workspace: Workspace, entry: str) -> Address:
    if not workspace.game.has_mods:
        raise ModkitError("this command is for mods, not for saved games", workspace.data.place)
    return workspace.data.find(entry).address
