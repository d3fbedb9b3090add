"""The main window: its menus, title, status bar and welcome page."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QProgressBar

from modkit.base.words import listed
from modkit.games.catalogue import add_game
from modkit.workspace.installed import InstalledGame
from ui.tasks.waiting import in_thread
from ui.widgets import dialogs
from ui.widgets.building import fit_screen, plain_label
from ui.window import memory
from ui.window.game_search import GameSearch
from ui.window.menus import Menus
from ui.window.welcome import Welcome
from ui.window.workspace_window import WorkspaceWindow


class MainWindow(WorkspaceWindow):
    """The program's window, with all that stands around the open workspace."""

    PREFERRED_SIZE = QSize(1366, 768)

    def __init__(self, *, has_memory: bool = True) -> None:
        super().__init__(has_memory=has_memory)
        self.menus = Menus(self)
        self.game_search = GameSearch(self)
        self.game_search.finished.connect(self._show_games)
        self.progress = QProgressBar(format="Reading all files… %p%")
        self.progress.setFixedSize(220, self.fontMetrics().height() + 2)
        self._unsaved = plain_label()
        self._unsaved.setContentsMargins(0, 0, 6, 0)
        self.statusBar().addPermanentWidget(self.progress)
        self.statusBar().addPermanentWidget(self._unsaved)
        self.resize(self.PREFERRED_SIZE)
        self.view_changed.connect(self._follow_view)
        self.view_changed.connect(self.find_games)
        self._follow_view()

    def show_fitted(self) -> None:
        """As it was left. Qt brings a window from a screen that is gone onto one that is there."""
        if self.restoreGeometry(memory.geometry()):
            self.show()
        elif fit_screen(self):  # On a laptop, the title bar would push the status bar out of sight.
            self.showMaximized()
        else:
            self.show()

    def find_games(self) -> None:
        """For the welcome page, if that is showing."""
        if self.view:
            self.game_search.stop()
        else:
            self.game_search.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.game_search.stop()

    def _show_games(self, games: Sequence[InstalledGame]) -> None:
        if isinstance(page := self.centralWidget(), Welcome):
            page.show_games(games)

    def _add_game(self) -> None:
        if folder := dialogs.pick_folder(self, "Choose the folder that a game is installed in"):
            with dialogs.reporting(self, "No game was added."):
                in_thread("Looking at the folder…", partial(add_game, folder), can_paint=True)
                self.find_games()

    def _follow_view(self) -> None:
        menus = self.menus
        menus.rebuild()
        if self.view:
            session, workspace = self.view.session, self.view.session.workspace
            session.data_changed.connect(self._show_unsaved)
            session.checker.progressed.connect(self._show_progress)
            self.setWindowTitle(f"{workspace.path.name}[*] – {workspace.game.title} – Modkit")
        else:
            lists = {"Start": menus.starting, "Try a demo": menus.demos}
            self.setCentralWidget(welcome := Welcome(lists, self.open, self._add_game))
            welcome.setFocus()
            self.setWindowTitle("Modkit[*]")
        self._show_unsaved()
        self._show_progress()

    def _show_unsaved(self) -> None:
        edited = self.edited_names()
        self.setWindowModified(bool(edited))
        self._unsaved.setText(f"Unsaved: {listed(edited)}" if edited else "")

    def _show_progress(self) -> None:
        progress = self.view.session.checker.progress if self.view else None
        self.progress.setVisible(progress is not None)
        if progress:
            self.progress.setRange(0, 100 if progress.total else 0)
            self.progress.setValue(100 * progress.done // (progress.total or 1))
