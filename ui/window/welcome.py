"""What the window shows while nothing is open."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QBoxLayout, QFormLayout, QFrame, QLabel, QPushButton, QWidget

from modkit.workspace.game import Request
from modkit.workspace.installed import InstalledGame
from ui.widgets.building import button, column, holding, menu_text, plain_label, row, tooltip
from ui.window.link_list import LinkList
from ui.window.recent import recent_requests

_USES = {
    "Edit a mod": "Type a value and watch its effect. Solve backwards, check, compare and merge.",
    "Inspect a save": "Browse its players, cities and map, or try a mod on it.",
    "Validate a calendar": "See each turn's date and events, and what never happens.",
}
_NONE_FOUND = (
    "No game was found in Steam's, GOG's or Epic's folders, or in the other usual places.\n"
    "If you have one, add its folder below. The demos need no game."
)
_SIDE_WIDTH, _MOST_WIDTH = 240, 1280


class Welcome(QWidget):
    """The page with the ways to start, the demos, and the installed games' mods and saves."""

    def __init__(
        self,
        sections: Mapping[str, Sequence[QAction]],
        open_request: Callable[[Request], object],
        add_game: Callable[[], object],
    ) -> None:
        super().__init__()
        self._open = open_request
        title = QLabel('<b style="font-size:xx-large">Modkit</b>')
        pitch = plain_label(
            "See what a change does to Civilization II, Civilization IV or Old World before the "
            "game is started.",
            wrap=True,
        )
        side = holding(
            column(*map(_buttons, sections, sections.values()), self._recent(), spacing=14)
        )
        side.setFixedWidth(_SIDE_WIDTH)
        self.mods, self.saves = LinkList("Mods and scenarios"), LinkList("Latest saves")
        self._lists = holding(row(_titled(self.mods), _titled(self.saves), spacing=16))
        self._lists.hide()
        self.status = plain_label("Looking for your games…", wrap=True)
        self._no_games = _without_games(self.status)
        self.add_game = button("Add a Game's Folder…", add_game)
        self.add_game.setAutoDefault(True)
        self.add_game.setToolTip(tooltip("For a game that Modkit has not found by itself"))
        hint = plain_label(
            "Drop a mod's folder, a save or a scenario here. F1 lists every command."
        )
        hint.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        middle = holding(row(side, self._lists, self._no_games, spacing=24))
        parts = column(title, pitch), middle, row(hint, None, self.add_game)
        content = holding(column(*parts, grow=middle, spacing=14, margin=20))
        content.setMaximumWidth(_MOST_WIDTH)
        self.setLayout(row(None, content, None, grow=content))
        self.setFocusProxy(self.findChildren(QPushButton)[0])

    def show_games(self, games: Sequence[InstalledGame]) -> None:
        self.mods.empty()
        self.saves.empty()
        for game in games:
            self._add_mods(game)
            self._add_saves(game)
        if not self.saves.topLevelItemCount():
            self.saves.add_note("No saved game was found.")
        self.status.setText(_NONE_FOUND)
        self._no_games.setVisible(not games)
        self._lists.setVisible(bool(games))

    def _add_mods(self, game: InstalledGame) -> None:
        self.mods.add_heading(game.title)
        for error in game.unread:
            self.mods.add_note(f"⚠ {error}")
        for path, place in game.mods:
            self._link(self.mods, path.name, place, path)
        if game.own_files:
            self._link(self.mods, "The unmodded game", "Read-only", game.own_files)
        elif not (game.mods or game.unread):
            self.mods.add_note("None was found.")

    def _add_saves(self, game: InstalledGame) -> None:
        if game.saves:
            self.saves.add_heading(game.title)
        for path, time in game.saves:
            self._link(self.saves, path.stem, _when(time), path)

    def _link(self, links: LinkList, text: str, remark: str, path: Path) -> None:
        links.add_link(text, remark, str(path), partial(self._open, Request(path)))

    def _recent(self) -> QWidget | None:
        if not (requests := recent_requests()):
            return None
        links = LinkList("Recent")
        for request in requests:
            links.add_link(request.path.name, "", str(request.path), partial(self._open, request))
        links.setColumnHidden(1, True)
        return _titled(links)


def _buttons(heading: str, actions: Sequence[QAction]) -> QBoxLayout:
    buttons = []
    for source in actions:
        # Outside a dialog, only `autoDefault` lets Enter press a button.
        made = QPushButton(menu_text(source.iconText()), autoDefault=True)
        made.setMinimumHeight(30)
        made.setToolTip(tooltip(*source.toolTip().splitlines()))
        made.clicked.connect(source.trigger)
        buttons.append(made)
    return column(plain_label(heading, bold=True), *buttons)


def _titled(links: LinkList) -> QWidget:
    return holding(column(plain_label(links.accessibleName(), bold=True), links))


def _without_games(status: QLabel) -> QWidget:
    status.setAlignment(Qt.AlignmentFlag.AlignCenter)
    uses = QFormLayout(horizontalSpacing=14, verticalSpacing=4)
    for use, how in _USES.items():
        uses.addRow(plain_label(use, bold=True), plain_label(how))
    frame = QFrame(frameShape=QFrame.Shape.StyledPanel)
    frame.setAutoFillBackground(True)
    frame.setBackgroundRole(QPalette.ColorRole.Base)
    frame.setLayout(column(None, status, row(None, uses, None), None, spacing=30, margin=12))
    return holding(column(plain_label("Your games", bold=True), frame, grow=frame))


def _when(time: datetime) -> str:
    days = {0: "Today", 1: "Yesterday"}.get((date.today() - time.date()).days)
    return f"{days} {time:%H:%M}" if days else f"{time.day} {time:%b %Y}"
