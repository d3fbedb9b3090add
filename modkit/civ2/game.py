"""Civilization II, as the rest of Modkit sees it."""

from pathlib import Path

from modkit.civ2.data import Civ2Data
from modkit.civ2.editor import Civ2Editor
from modkit.civ2.rules import CALENDAR, RULES
from modkit.data.tables import Address
from modkit.errors import ModkitError, file_error
from modkit.game import Game, Request, Setup
from modkit.storage.working_copy import WorkingCopy, parse_file
from parsers.civ2.layout import SIGNATURE
from parsers.civ2.save import Save


class Civ2(Game):
    key = "civ2"
    title = "Civilization II"
    rules = RULES
    calendar = CALENDAR
    editor = Civ2Editor
    first_view = Address("scenario", "scenario", "increment")

    def claim(self, path: Path) -> Path | None:
        if not path.is_file():
            return None
        try:
            with path.open("rb") as stream:
                return path if stream.read(len(SIGNATURE)) == SIGNATURE else None
        except OSError as error:
            raise file_error("read", path, error) from error

    def set_up(self, request: Request) -> Setup:
        path = request.path

        def load(files: WorkingCopy) -> Civ2Data:
            return Civ2Data(path, files.parsed(path, Save))

        def load_saved(files: WorkingCopy) -> Civ2Data:
            try:
                return Civ2Data(path, parse_file(path, files.read_saved(path) or b"", Save))
            except ModkitError:
                return load(files)  # The user kept their edits over a file that is now broken.

        return Setup(
            load,
            load_saved,
            watched={path.parent: False},
            labels=("Saved", "Edited"),
        )


GAME = Civ2()
