"""`Project`: all that can be done to one mod or saved game."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from modkit.api import inspecting, results
from modkit.api.checking import Checking
from modkit.api.comparing import Comparing
from modkit.api.editing import Editing
from modkit.api.explaining import Explaining
from modkit.api.rules import Rules
from modkit.api.searching import Searching
from modkit.api.solving import Solving
from modkit.api.spreadsheets import Spreadsheets
from modkit.api.texts import Texts
from modkit.api.values import (
    PathLike,
    as_integer,
    as_path,
    as_paths,
    as_words,
    optional_path,
    optional_text,
)
from modkit.base.errors import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.storage.code_pages import code_page_named
from modkit.storage.file_changes import change_text
from modkit.workspace.game import Request
from modkit.workspace.paths import full_path


def open(
    path: PathLike,
    *,
    base: PathLike | None = None,
    mods: Iterable[PathLike] = (),
    modules: bool = False,
    code_page: str | int | None = None,
    other_version: PathLike | None = None,
    source: PathLike | None = None,
) -> "Project":
    """Open a mod, a game's folder, a save or a scenario.

    `base` is the game's folder, found by itself if left out. `mods` are loaded before `path`,
    in order. `modules` loads a Civilization IV mod's modules whatever its ini says. `code_page`
    is the Windows code page of text that does not name its own. `other_version` is another copy
    of the mod, whose place may tell which edition both are for. `source` is the folder of a
    Civilization IV mod's C++, where that is not in or beside the mod.
    """
    other = optional_path(other_version, "other_version")
    request = Request(
        as_path(path, "path"),
        optional_path(base, "base"),
        as_paths(mods, "mods"),
        modules,
        code_page=code_page_named(optional_text(code_page, "code_page")),
        other_version=other and full_path(other),
        source=optional_path(source, "source"),
    )
    return Project(open_workspace(request))


class Project(
    Explaining, Searching, Texts, Editing, Spreadsheets, Rules, Solving, Checking, Comparing
):
    """An open mod, game folder, save or scenario. Get one from `modkit.open`.

    Edits stay in memory until `save`. Each is one undo step, returns its warnings, and raises
    `ModkitError` without changing anything if it cannot be made.
    """

    def __repr__(self) -> str:
        return f"<modkit.Project {self._workspace.path}>"

    @property
    def notices(self) -> list[str]:
        """What opening it has mended, such as a save that was cut short, and broken plug-ins."""
        return [*self._workspace.notices, *self._workspace.plugin_failures]

    def inspect(self) -> results.Summary:
        """A summary: the entries by kind of a mod, or the state of a saved game."""
        workspace = self._workspace
        return inspecting.summary(workspace.game.key, workspace.path, workspace.data)

    def draw_map(
        self,
        path: PathLike,
        *,
        number: int = 0,
        overlays: Iterable[str] = (),
        explored_by: str | None = None,
    ) -> Path:
        """Write the map as a PNG file. `explored_by` hides what that player has not seen."""
        return inspecting.draw_map(
            self._workspace.data,
            as_path(path, "path"),
            as_integer(number, "number"),
            as_words(overlays, "overlays"),
            optional_text(explored_by, "explored_by"),
        )

    @contextmanager
    def transaction(self) -> Iterator[Self]:
        """Make the edits in a `with` block one undo step. An exception takes them all back.

        An inner block is part of the outer one, but can fail alone. `save`, `undo` and `redo`
        are refused inside.
        """
        with self._workspace.history.step("Transaction"):
            yield self

    def undo(self) -> bool:
        """Take back the last edit. False if there is none."""
        self._require_no_transaction("undo")
        return self._workspace.history.undo() is not None

    def redo(self) -> bool:
        """Make the last undone edit again. False if there is none."""
        self._require_no_transaction("redo")
        return self._workspace.history.redo() is not None

    def changes(self) -> dict[Path, str]:
        """The files that `save` would write, each with a description of its change."""
        files, data = self._workspace.files, self._workspace.data
        return {
            path: data.public_text(change_text(files, path, data.inherited_bytes))
            for path in files.edits
        }

    def save(self, to: PathLike | None = None) -> list[Path]:
        """Write the edits, after a backup, and return the files written.

        `to` writes a save or scenario elsewhere, and leaves the opened file as it is.
        """
        self._require_no_transaction("save")
        workspace = self._workspace
        files = (
            workspace.save() if to is None else workspace.save_copy(full_path(as_path(to, "to")))
        )
        while files and self._after_saving:
            self._after_saving.pop()()
        return files

    def _require_no_transaction(self, action: str) -> None:
        if self._workspace.history.is_in_step:
            raise ModkitError(f"cannot {action} inside a transaction. Do it after the with block.")
