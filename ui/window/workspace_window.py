"""Getting from one open mod or save to the next without losing edits."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from modkit.base.errors import GameNotFoundError, ModkitError
from modkit.games.catalogue import game_by_key
from modkit.jobs.reading_ahead import open_and_read
from modkit.storage import settings
from modkit.workspace.game import Request
from modkit.workspace.workspace import DeclinedError, Workspace
from ui.tasks.waiting import in_thread
from ui.widgets import dialogs
from ui.widgets.building import timer
from ui.window import memory
from ui.window.recent import remember_request

if TYPE_CHECKING:
    from ui.window.workspace_view import WorkspaceView

_MESSAGE_MS = 12_000
_log = logging.getLogger(__name__)


class WorkspaceWindow(QMainWindow):
    """A window that has at most one workspace open."""

    view_changed = Signal()
    outdated = Signal()
    """What was open has changed, or has been closed."""

    def __init__(self, *, has_memory: bool = True) -> None:
        """Without a memory, it neither restores how it was left nor stores that."""
        super().__init__()
        self.has_memory = has_memory
        self.view: WorkspaceView | None = None
        self.setAcceptDrops(True)

    def open(self, request: Request, conditions: Mapping[str, object] | None = None) -> None:
        """What is open stays open until its replacement has been read."""
        if self._may_discard() and (workspace := self._read(request)):
            remember_request(workspace.request)
            self.show_workspace(workspace, conditions or {}).recovery.recover()

    def show_workspace(
        self, workspace: Workspace, conditions: Mapping[str, object]
    ) -> "WorkspaceView":
        # The charts take half a second to import, and the window should be up before that.
        # Not on another thread: PySide makes its classes on first use, and crashes if two do.
        from ui.window.workspace_view import WorkspaceView

        self._remember_view()
        is_resumed = self.has_memory and not conditions
        left_off = memory.left_off(workspace.path) if is_resumed else memory.LeftOff()
        view = WorkspaceView(workspace, conditions, left_off)
        if self.has_memory:
            view.docks.arrange(memory.layout(view.docks.names))
        if self.view and self.view.session.workspace.path == workspace.path:
            view.leave_overview()  # It is only being read in another way.
        self._show(view)
        self.view = view
        view.session.announced.connect(self._announce)
        view.session.data_changed.connect(self.outdated)
        view.disk.moved.connect(
            partial(self._follow_move, view), Qt.ConnectionType.QueuedConnection
        )
        if view.previews:
            view.previews.source_question.chosen.connect(
                lambda folder: self.open(replace(workspace.request, source=folder)),
                Qt.ConnectionType.QueuedConnection,
            )
        self.view_changed.emit()
        reason = workspace.data.read_only()
        self._announce(f"Read-only: {reason}" if reason else "".join(workspace.code_page_hints))
        view.focus_editor()
        return view

    def close_workspace(self) -> None:
        if self._may_discard():
            self._remember_view()
            self._show(QWidget())
            self.view_changed.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_discard())
        if event.isAccepted():
            self._remember_view()
            if self.has_memory:
                memory.remember_geometry(self.saveGeometry())
            self._show(QWidget())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        url = next(url for url in event.mimeData().urls() if url.isLocalFile())
        event.acceptProposedAction()
        # Later, since opening may ask a question, and the file manager waits for the drop to end.
        timer(self, 0, lambda: self.open(Request(Path(url.toLocalFile())))).start()

    def _follow_move(self, left: "WorkspaceView", workspace: Workspace) -> None:
        if left is not self.view:
            return  # It was saved on the way to closing.
        remember_request(workspace.request)
        view = self.show_workspace(workspace, {})
        view.leave_overview()
        view.disk.refresh()
        view.session.note_change()
        self._announce(f"Now working in {workspace.backups.root}")

    def _read(self, request: Request) -> Workspace | None:
        name = request.path.name
        _log.info("Opening %s", name)
        try:
            return in_thread(f"Opening {name}…", partial(open_and_read, request), can_paint=True)
        except DeclinedError:
            self._announce(f"{name} was not opened.")
        except GameNotFoundError as error:
            if folder := self.ask_for_game(error.game_key):
                return self._read(replace(request, base=folder))
        except ModkitError as error:
            dialogs.tell(self, f"{name} could not be opened.", str(error))
        return None

    def ask_for_game(self, key: str) -> Path | None:
        game = game_by_key(key)
        headline = f"Where is {game.title} installed?"
        text = f"Modkit reads the game's own files, and remembers where. {game.folder_hint}"
        while dialogs.ask(self, headline, text, ["Choose the Folder…"]):
            chosen = dialogs.pick_folder(self, headline)
            if chosen and game.game_folder(chosen):
                with dialogs.reporting(self, "The folder will not be remembered."):
                    settings.remember_game_folder(key, chosen)
                return chosen
            if chosen:
                text = f"{chosen} is not the game's folder. {game.folder_hint}"
        return None

    def _may_discard(self) -> bool:
        if self.view is None:
            return True
        self.view.session.finish_editing()
        edited = self.edited_names()
        if not edited:
            return True
        answer = dialogs.ask(
            self, "Save your edits first?", "\n".join(edited[:12]), ["Save", "Discard"]
        )
        return answer == "Discard" or (answer == "Save" and self.view.disk.save())

    def edited_names(self) -> list[str]:
        return [path.name for path in self.view.session.workspace.files.edits] if self.view else []

    def _remember_view(self) -> None:
        if (view := self.view) and self.has_memory:
            memory.remember_layout(view.docks.names, view.docks.arrangement())
            memory.remember_left_off(view.session.workspace.path, view.left_off())

    def _show(self, page: QWidget) -> None:
        if self.view:
            self.view.stop()
            self.view = None
            self.outdated.emit()
        self.setCentralWidget(page)

    def _announce(self, message: str) -> None:
        self.statusBar().showMessage(message, _MESSAGE_MS)
