"""Starting a game with a mod."""

import os
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place, file_error
from modkit.storage import disk


class Launch(NamedTuple):
    """How a game is started with one mod."""

    mod: Path
    program: Path
    options: str
    """As they stand on the command line. The games do not undo Windows' usual quoting."""
    advice: str

    @property
    def command_line(self) -> str:
        return f'"{self.program}" {self.options}'

    def require_possible(self) -> None:
        if disk.real_path(self.program).is_relative_to(disk.real_path(self.mod)):
            cause = "this lies in the mod's folder, and Modkit runs nothing from there"
            raise ModkitError(cause, Place(self.program))
        if not hasattr(os, "startfile"):
            raise ModkitError(
                "Modkit starts the game only on Windows. Here, put this in the game's launch "
                f"options in Steam, or after its name in Wine: {self.options}"
            )

    def start(self) -> None:
        """As a shortcut would, so Windows' compatibility settings for the game hold."""
        self.require_possible()
        try:
            vars(os)["startfile"](self.program, arguments=self.options, cwd=self.program.parent)
        except OSError as error:
            raise file_error("start", self.program, error) from error
