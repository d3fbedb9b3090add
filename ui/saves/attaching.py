"""Reading a saved game for the open mod."""

from pathlib import Path

from modkit.played.columns import SaveColumns
from modkit.rules.game_state import GameState
from modkit.workspace.workspace import Workspace
from ui.tasks.waiting import in_thread


def read_with_progress(workspace: Workspace, path: Path, columns: SaveColumns) -> GameState:
    """Raises DeclinedError if the user cancels."""

    def read() -> GameState:
        game_state = workspace.game_state_in(path)
        columns.warm_up(game_state)
        return game_state

    return in_thread(f"Trying the mod on {path.name}…", read)
