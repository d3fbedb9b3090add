"""What the File menu's commands do, where they first ask for a file or a folder."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import modkit
from modkit.base.words import listed
from modkit.demo import Demo, writable_copy
from modkit.games.catalogue import open_workspace
from modkit.workspace.game import Request
from modkit.workspace.paths import full_path
from modkit.workspace.played_save import mod_with_save
from ui.tasks.waiting import in_thread
from ui.widgets import dialogs
from ui.widgets.forms import BackupsDialog, ListDialog, LoadOrderDialog, NewModDialog
from ui.window.recent import recent_requests

if TYPE_CHECKING:
    from ui.window.main_window import MainWindow
    from ui.window.workspace_view import WorkspaceView


def open_folder(window: "MainWindow") -> None:
    if folder := dialogs.pick_folder(window, "Open a mod or a game's folder", _last_folder()):
        window.open(Request(folder))


def open_file(window: "MainWindow") -> None:
    if file := dialogs.pick_file(window, "Open a save or scenario", _last_folder()):
        window.open(Request(file))


def open_demo(window: "MainWindow", demo: Demo) -> None:
    with dialogs.reporting(window, "The demo could not be set up."):
        window.open(demo.request(writable_copy()), demo.inputs)


def new_mod(window: "MainWindow") -> None:
    dialog = NewModDialog(window)
    if dialog.exec():
        with dialogs.reporting(window, "The mod was not created."):
            modkit.new(dialog.folder, game=dialog.game_key)
            window.open(Request(dialog.folder))


def save_copy(view: "WorkspaceView") -> None:
    session = view.session
    if session.finish_editing() and (
        target := dialogs.pick_file(view, "Save a copy", session.workspace.path, new=True)
    ):
        with dialogs.reporting(view, "The copy was not saved."):
            session.workspace.save_copy(full_path(target))
            session.note_change()
            session.announced.emit(f"Saved a copy as {target.name}")


def compare(view: "WorkspaceView") -> None:
    workspace = view.session.workspace

    def changes_since(earlier: Path) -> list[str]:
        other = open_workspace(replace(workspace.request, path=earlier))
        return [change.text for change in workspace.changes_since(other)]

    if earlier := dialogs.pick_file(view, "Choose an earlier save", workspace.path.parent):
        with dialogs.reporting(view, "The two could not be compared."):
            changes = in_thread(f"Comparing with {earlier.name}…", partial(changes_since, earlier))
            title = f"From {earlier.name} to {workspace.path.name}"
            ListDialog(view, title, changes or ["Nothing differs."]).exec()


def restore(view: "WorkspaceView") -> None:
    session, backups = view.session, view.session.workspace.backups
    with dialogs.reporting(view, "The backup was not loaded."):
        dialog = BackupsDialog(view, backups.all(), backups.folder)
        if not dialog.exec():
            return
        backup = dialog.backup
        # Saving will replace them, and its own backup is pruned in time.
        kept = backups.set_aside(dict.fromkeys(backup.copies, backup))
        if session.edit(partial(session.workspace.bring_back, backup)):
            session.note_reload()
            if kept:
                names = listed(path.name for path in kept.copies)
                headline = f"{names} may have been changed outside Modkit since that backup."
                text = f"What is on disk now is kept for good, as backup {kept.number}."
                dialogs.inform(view, headline, text)


def choose_mods(window: "MainWindow", request: Request) -> None:
    dialog = LoadOrderDialog(window, request.path, request.mods)
    if dialog.exec():
        window.open(replace(request, mods=dialog.mods))


def try_mod(window: "MainWindow", request: Request) -> None:
    start = next(reversed(request.mods), None)
    if mod := dialogs.pick_folder(window, "Choose a mod to try on this game", start):
        window.open(mod_with_save(request, mod))


def _last_folder() -> Path | None:
    return next((request.path.parent for request in recent_requests()), None)
