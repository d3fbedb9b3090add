"""The File menu's commands for what is open."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from modkit.base.words import listed
from modkit.games.catalogue import open_workspace
from modkit.storage.backups import Backup
from modkit.workspace.launching import Launch
from modkit.workspace.paths import full_path
from modkit.workspace.played_save import mod_with_save
from ui.compare.merge_dialog import merge_upstream
from ui.session.commands import Commands, command
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets import dialogs
from ui.widgets.forms import ChoiceDialog
from ui.window.broken_files import may_save
from ui.window.file_dialogs import ListDialog, LoadOrderDialog
from ui.window.workspace_window import WorkspaceWindow


class FileCommands(Commands):
    """Copies, backups, merging, and opening the same mod in another way."""

    def __init__(self, window: WorkspaceWindow, session: Session, view: QWidget) -> None:
        super().__init__(session, view)
        self._window = window
        self._agreed: Launch | None = None

    def reopen(self, **changes: Any) -> None:
        self._window.open(replace(self.workspace.request, **changes))

    @command("Save a Copy &As…", "Ctrl+Shift+S")
    def save_copy(self) -> None:
        if not may_save(self.widget, self.workspace):
            return
        if target := dialogs.pick_file(self.widget, "Save a copy", self.workspace.path, new=True):
            with dialogs.reporting(self.widget, "The copy was not saved."):
                self.workspace.save_copy(full_path(target))
                self.session.note_change()
                self.session.announced.emit(f"Saved a copy as {target.name}")

    @command("Com&pare With…", tip="List what happened since an earlier save")
    def compare(self) -> None:
        workspace, view = self.workspace, self.widget

        def changes_since(earlier: Path) -> list[str]:
            other = open_workspace(replace(workspace.request, path=earlier))
            return [change.text for change in workspace.changes_since(other)]

        if earlier := dialogs.pick_file(view, "Choose an earlier save", workspace.path.parent):
            with dialogs.reporting(view, "The two could not be compared."):
                lines = in_thread(f"Comparing with {earlier.name}…", lambda: changes_since(earlier))
                title = f"From {earlier.name} to {workspace.path.name}"
                ListDialog(view, title, lines or ["Nothing differs."]).ask()

    @command("Merge &Upstream…", tip="Take in a parent mod's next version")
    def merge(self) -> None:
        with dialogs.reporting(self.widget, "Nothing was merged."):
            merge_upstream(self.widget, self.session)

    @command(
        "Tr&y a Mod on This Game…",
        "Ctrl+Shift+P",
        "See what a mod does to these players and cities",
    )
    def try_mod(self) -> None:
        request = self.workspace.request
        start = next(reversed(request.mods), None)
        if mod := dialogs.pick_folder(self.widget, "Choose a mod to try on this game", start):
            self._window.open(mod_with_save(request, mod))

    @command("&Backups…", tip="Load the files as they were before a save")
    def restore(self) -> None:
        backups = self.workspace.backups
        with dialogs.reporting(self.widget, "The backup was not loaded."):
            backup = self._chosen_backup()
            # Saving will replace them, and its own backup is pruned in time.
            kept = backups.set_aside(dict.fromkeys(backup.copies, backup))
            if self.session.edit(partial(self.workspace.bring_back, backup)):
                self.session.note_reload()
                if kept:
                    names = listed(path.name for path in kept.copies)
                    headline = f"{names} may have been changed outside Modkit since that backup."
                    text = f"What is on disk now is kept for good, as backup {kept.number}."
                    dialogs.inform(self.widget, headline, text)

    @command("L&aunch Game With This Mod", "F9", "Save, and start the game", short="Launch")
    def launch(self) -> None:
        workspace, view = self.workspace, self._window.view
        find = workspace.game.mods and workspace.game.mods.launch
        assert view
        assert find
        with dialogs.reporting(self.widget, "The game was not started."):
            launch = in_thread(
                "Looking for the game…", lambda: find(workspace.path, workspace.data)
            )
            launch.require_possible()
            if self._may_launch(launch) and (not workspace.is_modified or view.disk.save()):
                launch.start()
                self.session.announced.emit(f"Started {launch.command_line}")

    def _may_launch(self, launch: Launch) -> bool:
        """It is asked once, as modders start the game after every few edits."""
        if launch != self._agreed:
            effect = "Your edits are saved first. The game runs the mod's own Python and DLL."
            text = f"{launch.command_line}\n\n{effect}\n\n{launch.advice}"
            if dialogs.ask(
                self.widget, f"Start the game with {launch.mod.name}?", text, ["Launch"]
            ):
                self._agreed = launch
        return launch == self._agreed

    @command("&Game Folder…")
    def choose_game_folder(self) -> None:
        if folder := self._window.ask_for_game(self.workspace.game.key):
            self.reopen(base=folder)

    @command("Other &Mods…")
    def choose_mods(self) -> None:
        request = self.workspace.request
        dialog = LoadOrderDialog(self.widget, request.path, request.mods)
        dialog.ask()
        self.reopen(mods=dialog.mods)

    def _chosen_backup(self) -> Backup:
        backups, folder = self.workspace.backups.all()[::-1], self.workspace.backups.folder
        hint = f"A backup loads as an edit, to look at, undo or save. They are kept in {folder}"
        hint = hint if backups else "Nothing has been saved yet."
        headings, rows = ("No.", "Time", "What", "Files"), [*map(_cells, backups)]
        return backups[ChoiceDialog(self.widget, "Backups", "Load", headings, rows, hint).choice()]


def _cells(backup: Backup) -> list[str]:
    time = datetime.fromisoformat(backup.time).strftime("%Y-%m-%d %H:%M:%S")
    return [str(backup.number), time, backup.reason, ", ".join(p.name for p in backup.copies)]
