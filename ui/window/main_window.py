"""The window: what is open in it, and getting from one thing to the next without losing edits."""

import importlib
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QProgressBar, QWidget

from modkit.base.errors import GameNotFoundError, ModkitError
from modkit.base.words import listed
from modkit.games.catalogue import game_by_key
from modkit.jobs.reading_ahead import opened
from modkit.storage import settings
from modkit.workspace.game import Request
from modkit.workspace.workspace import DeclinedError, Workspace
from ui.tasks.waiting import in_thread
from ui.widgets import dialogs
from ui.widgets.building import fit_screen, plain_label, timer
from ui.window.menus import Menus
from ui.window.recent import remember_request
from ui.window.welcome import Welcome

if TYPE_CHECKING:
    from ui.window.workspace_view import WorkspaceView

_MESSAGE_MS = 12_000


class MainWindow(QMainWindow):
    PREFERRED_SIZE = QSize(1366, 768)
    outdated = Signal()
    """What was open has changed, or has been closed."""

    def __init__(self) -> None:
        super().__init__()
        self.view: WorkspaceView | None = None
        self.menus = Menus(self)
        self.progress = QProgressBar(format="Reading all files… %p%")
        self.progress.setFixedSize(220, self.fontMetrics().height() + 2)
        self._unsaved = plain_label()
        self._unsaved.setContentsMargins(0, 0, 6, 0)
        self.statusBar().addPermanentWidget(self.progress)
        self.statusBar().addPermanentWidget(self._unsaved)
        self.setAcceptDrops(True)
        self.resize(self.PREFERRED_SIZE)
        self._show_welcome()

    def show_fitted(self) -> None:
        """On a laptop's screen, the title bar would push the status bar out of sight."""
        if fit_screen(self):
            self.showMaximized()
        else:
            self.show()

    def open(self, request: Request, conditions: Mapping[str, object] | None = None) -> None:
        """What is open stays open until its replacement has been read."""
        if self._may_discard() and (workspace := self._read(request)):
            remember_request(workspace.request)
            self.show_workspace(workspace, conditions or {}).recovery.recover()

    def show_workspace(
        self, workspace: Workspace, conditions: Mapping[str, object]
    ) -> "WorkspaceView":
        # The charts take half a second to import, and the window should be up before that.
        from ui.window.workspace_view import WorkspaceView

        view = WorkspaceView(workspace, conditions)
        self._show(view)
        self.view = view
        view.session.announced.connect(self._announce)
        view.session.data_changed.connect(self._show_state)
        view.session.data_changed.connect(self.outdated)
        view.session.checker.progressed.connect(self._show_progress)
        view.disk.moved.connect(
            partial(self._follow_move, view), Qt.ConnectionType.QueuedConnection
        )
        self.menus.rebuild(view)
        if view.played:  # Commands that reopen the mod hold its request, which names the save.
            view.played.game.attached.connect(lambda: self.menus.rebuild(view))
        self.setWindowTitle(f"{workspace.path.name}[*] – {workspace.game.title} – Modkit")
        reason = workspace.data.read_only()
        self._announce(f"Read-only: {reason}" if reason else "".join(workspace.code_page_hints))
        self._show_state()
        self._show_progress()
        view.focus_editor()
        return view

    def change_game_folder(self) -> None:
        workspace = self.view.session.workspace if self.view else None
        if workspace and (folder := self._ask_for_game(workspace.game.key)):
            self.open(replace(workspace.request, base=folder))

    def close_workspace(self) -> None:
        if self._may_discard():
            self._show_welcome()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_discard():
            event.ignore()
            return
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
        view.disk.refresh()
        view.session.note_change()
        self._announce(f"Now working in {workspace.backups.root}")

    def _read(self, request: Request) -> Workspace | None:
        def read() -> Workspace:
            importlib.import_module("ui.window.workspace_view")
            return opened(request)

        name = request.path.name
        try:
            return in_thread(f"Opening {name}…", read, can_paint=True)
        except DeclinedError:
            self._announce(f"{name} was not opened.")
        except GameNotFoundError as error:
            if folder := self._ask_for_game(error.game_key):
                return self._read(replace(request, base=folder))
        except ModkitError as error:
            dialogs.tell(self, f"{name} could not be opened.", str(error))
        return None

    def _ask_for_game(self, key: str) -> Path | None:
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
        edited = self._edited_names()
        if not edited:
            return True
        answer = dialogs.ask(
            self, "Save your edits first?", "\n".join(edited[:12]), ["Save", "Discard"]
        )
        return answer == "Discard" or (answer == "Save" and self.view.disk.save())

    def _edited_names(self) -> list[str]:
        return [path.name for path in self.view.session.workspace.files.edits] if self.view else []

    def _show(self, page: QWidget) -> None:
        if self.view:
            self.view.stop()
            self.view = None
            self.outdated.emit()
        self.setCentralWidget(page)

    def _show_welcome(self) -> None:
        menus = self.menus
        menus.rebuild(None)
        welcome = Welcome(
            {"Start": menus.starting, "Try a demo": menus.demos, "Recent": menus.recent[:6]}
        )
        self._show(welcome)
        welcome.setFocus()
        self.setWindowTitle("Modkit[*]")
        self._show_state()
        self._show_progress()

    def _announce(self, message: str) -> None:
        self.statusBar().showMessage(message, _MESSAGE_MS)

    def _show_state(self) -> None:
        edited = self._edited_names()
        self.setWindowModified(bool(edited))
        self._unsaved.setText(f"Unsaved: {listed(edited)}" if edited else "")

    def _show_progress(self) -> None:
        progress = self.view.session.checker.progress if self.view else None
        self.progress.setVisible(progress is not None)
        if progress:
            self.progress.setRange(0, progress.total)
            self.progress.setValue(progress.done)
