"""What the window shows while nothing is open."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QBoxLayout, QFormLayout, QLabel, QPushButton, QWidget

from ui.widgets.building import column, menu_text, plain_label, row, tooltip

_USES = {
    "Edit a mod": "Type a value and watch its effect. Solve backwards, check, compare and merge.",
    "Inspect a save": "Browse its players, cities and map, or try a mod on it.",
    "Validate a calendar": "See each turn's date and events, and what never happens.",
}


class Welcome(QWidget):
    """The page with the ways to start, the demos and the recent files."""

    def __init__(self, sections: Mapping[str, Sequence[QAction]]) -> None:
        super().__init__()
        title = QLabel('<b style="font-size:xx-large">Modkit</b>')
        pitch = plain_label(
            "See what a change does to Civilization II, Civilization IV or Old World before the "
            "game is started.\nDrop a mod's folder, a save or a scenario here."
        )
        uses = QFormLayout(horizontalSpacing=14, verticalSpacing=4)
        for use, how in _USES.items():
            uses.addRow(plain_label(use, bold=True), plain_label(how))
        keys = plain_label("F1 lists every command with its keys. F6 goes from pane to pane.")
        keys.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        lists = [_buttons(heading, actions) for heading, actions in sections.items() if actions]
        content = column(None, title, pitch, row(*lists, spacing=24), uses, keys, None, spacing=18)
        self.setLayout(row(None, content, None))
        self.setFocusProxy(self.findChildren(QPushButton)[0])


def _buttons(heading: str, actions: Sequence[QAction]) -> QBoxLayout:
    buttons = []
    for source in actions:
        # Outside a dialog, only `autoDefault` lets Enter press a button.
        button = QPushButton(menu_text(source.iconText()), autoDefault=True)
        button.setMinimumSize(210, 30)
        button.setToolTip(tooltip(*source.toolTip().splitlines()))
        button.clicked.connect(source.trigger)
        buttons.append(button)
    layout = column(plain_label(heading, bold=True), *buttons)
    layout.setAlignment(Qt.AlignmentFlag.AlignTop)
    return layout
