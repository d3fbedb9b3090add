"""The row of buttons under the menus."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from ui.widgets.line_icons import SIDE, Shape, line_icon

Group = Mapping[QAction, Shape]
_WELL_KNOWN = (Shape.OPEN, Shape.SAVE, Shape.UNDO, Shape.REDO, Shape.BACK, Shape.FORWARD)
"""The others have a word beside them."""


class Toolbar(QToolBar):
    """The commonest commands. It gives them their icons, which the menus then show too."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("Toolbar", parent, movable=False, iconSize=QSize(SIDE, SIDE))
        self.toggleViewAction().setVisible(False)
        self._shapes: dict[QAction, Shape] = {}
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._gap = self.addWidget(gap)

    def empty(self) -> None:
        self._shapes.clear()
        for item in self.actions():
            if item is not self._gap:
                self.removeAction(item)
                if item.isSeparator():
                    item.deleteLater()

    def fill(self, left: Sequence[Group], right: Group) -> None:
        for number, group in enumerate(filter(None, left)):
            if number:
                self.insertSeparator(self._gap)
            self.insertActions(self._gap, [*group])
            self._shapes |= group
        self.addActions([*right])
        self._shapes |= right
        for item, shape in self._shapes.items():
            button = self.widgetForAction(item)
            if shape not in _WELL_KNOWN and item not in right and isinstance(button, QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
                button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._draw_icons()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw_icons()
        super().changeEvent(event)

    def _draw_icons(self) -> None:
        for item in self.actions():  # Those of a mod that was closed have gone.
            if item in self._shapes:
                item.setIcon(line_icon(self._shapes[item]))
