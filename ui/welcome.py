"""What the window shows while nothing is open."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QLabel, QProgressBar, QPushButton, QWidget

from ui import cells
from ui.widgets import column, menu_text, plain_label, row


class Welcome(QWidget):
    def __init__(self, sections: dict[str, Sequence[QAction]]) -> None:
        super().__init__()
        title = QLabel('<b style="font-size:xx-large">Modkit</b>')
        pitch = plain_label(
            "See what a change does to Civilization II, Civilization IV or Old World before the "
            "game is started.\nDrop a mod's folder, a save or a scenario here."
        )
        lists = row(
            *(_buttons(heading, actions) for heading, actions in sections.items() if actions)
        )
        lists.setSpacing(24)
        content = column(None, title, pitch, lists, None)
        content.setSpacing(18)
        self.setLayout(row(None, content, None))


class Waiting(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        title, self.stage = plain_label(f"Opening {name}"), plain_label()
        title.setFont(cells.bold())
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        bar.setFixedWidth(360)
        self.setLayout(row(None, column(None, title, bar, self.stage, None), None))


def _buttons(heading: str, actions: Sequence[QAction]) -> QBoxLayout:
    label = plain_label(heading)
    label.setFont(cells.bold())
    buttons = []
    for source in actions:
        buttons.append(QPushButton(menu_text(source.iconText())))
        buttons[-1].setMinimumSize(210, 30)
        buttons[-1].clicked.connect(source.trigger)
    layout = column(label, *buttons)
    layout.setAlignment(Qt.AlignmentFlag.AlignTop)
    return layout
