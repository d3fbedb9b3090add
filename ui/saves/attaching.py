"""Reading a saved game for the open mod."""

from pathlib import Path

from modkit.checkpoints import checkpoint
from modkit.played.opening import read_situation
from modkit.played.reckoning import Reckoning
from modkit.played.situation import Situation
from modkit.workspace import Workspace
from ui.parts.waiting import wait


def read_with_progress(workspace: Workspace, path: Path, reckoning: Reckoning) -> Situation:
    """Raises DeclinedError if the user cancels."""

    def read() -> Situation:
        situation = read_situation(workspace.game, workspace.request, path)
        for _ in reckoning.warming_up(situation):
            checkpoint()
        return situation

    return wait(f"Trying the mod on {path.name}…", read)
