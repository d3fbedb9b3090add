"""Reading a saved game for the open mod."""

from pathlib import Path

from modkit.base.progress import checkpoint
from modkit.played.columns import Reckoning
from modkit.rules.situation import Situation
from modkit.workspace.played_save import read_situation
from modkit.workspace.workspace import Workspace
from ui.tasks.waiting import wait


def read_with_progress(workspace: Workspace, path: Path, reckoning: Reckoning) -> Situation:
    """Raises DeclinedError if the user cancels."""

    def read() -> Situation:
        situation = read_situation(workspace.game, workspace.request, path)
        for _ in reckoning.warming_up(situation):
            checkpoint()
        return situation

    return wait(f"Trying the mod on {path.name}…", read)
