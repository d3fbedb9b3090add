"""The panes around the editor, which can be moved, resized, closed and put back."""

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabWidget, QToolButton, QWidget

from ui.session.panel import Panel
from ui.widgets.actions import action
from ui.widgets.building import named, plain_label, row, shrinkable
from ui.widgets.line_icons import Shape, line_icon

Area = Qt.DockWidgetArea
LEFT, RIGHT, BOTTOM = Area.LeftDockWidgetArea, Area.RightDockWidgetArea, Area.BottomDockWidgetArea
_LAYOUT_VERSION = 1


class _TitleBar(QWidget):
    """A pane's title, by which it is dragged. The style's own buttons are lost on a dark window."""

    def __init__(self, dock: QDockWidget) -> None:
        super().__init__()
        title = shrinkable(plain_label(dock.windowTitle(), bold=True))
        dock.windowTitleChanged.connect(title.setText)
        self._close = named(QToolButton(autoRaise=True), "Close the pane")
        self._close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._close.setIconSize(QSize(12, 12))
        self._close.setIcon(line_icon(Shape.CLOSE))
        self._close.clicked.connect(dock.close)
        layout = row(title, self._close, grow=title)
        layout.setContentsMargins(6, 2, 2, 0)
        self.setLayout(layout)
        self.setToolTip("Drag to move the pane. Double-click to float it.")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._close.setIcon(line_icon(Shape.CLOSE))


class Dock(QDockWidget):
    """One pane. Its title follows the `windowTitle` of what it holds, where that has one."""

    def __init__(self, name: str, content: QWidget, size: int) -> None:
        super().__init__(name)
        self.setObjectName(name)
        self.usual_size = size
        self.is_in_front = True
        """False while it is closed, or is behind another pane's tab."""
        self.is_occasional = False
        """It is open whenever it has something to show, whatever the stored layout says."""
        self.switch = action(self, name, self._switch, tip="Show or hide this pane", checked=True)
        self.setWidget(content)
        self.setWindowTitle(content.windowTitle() or name)
        self.setTitleBarWidget(_TitleBar(self))
        content.windowTitleChanged.connect(self.setWindowTitle)
        if isinstance(content, Panel):
            content.wanted.connect(self.bring_up)
        self.visibilityChanged.connect(self._note_visibility)

    def bring_up(self) -> None:
        self.switch.setEnabled(True)
        self.show()
        self.raise_()

    def _switch(self) -> None:
        if self.is_in_front:
            self.close()
        else:
            self.bring_up()

    def _note_visibility(self, is_in_front: bool) -> None:
        self.is_in_front = is_in_front
        self.switch.setChecked(is_in_front)


class Docks(QMainWindow):
    """The editor with its panes."""

    def __init__(self, editor: QWidget) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setCentralWidget(editor)
        self.setDockOptions(self.DockOption.AllowNestedDocks | self.DockOption.AllowTabbedDocks)
        self.setTabPosition(Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.setCorner(Qt.Corner.BottomRightCorner, RIGHT)
        self.all: dict[QWidget, Dock] = {}
        self.reset = action(self, "&Reset Layout", self._reset, tip="Put every pane back")
        self._areas: dict[Dock, Area] = {}
        self._is_arranged = False

    @property
    def switches(self) -> list[QAction]:
        return [dock.switch for dock in self.all.values()]

    def add(self, name: str, content: QWidget, area: Area, size: int) -> None:
        """The name is stored with the layout. The size is across, from the window's edge."""
        self.all[content] = dock = Dock(name, content, size)
        self._areas[dock] = area
        self._place(dock)

    def offer(self, content: QWidget, is_wanted: bool) -> None:
        """For a pane that has something to show only at times."""
        dock = self.all[content]
        dock.is_occasional = True
        if is_wanted:
            dock.bring_up()
            if self.isVisible() and self.dockWidgetArea(dock) == BOTTOM:
                self._resize([other for other in self._areas if self._areas[other] == BOTTOM])
        else:
            dock.switch.setEnabled(False)
            dock.hide()

    @property
    def names(self) -> str:
        return ", ".join(dock.objectName() for dock in self._areas)

    def first_in(self, area: Area) -> Dock | None:
        """Of those that belong there and are always offered."""
        usual = (dock for dock in self._areas if not dock.is_occasional)
        return next((dock for dock in usual if self._areas[dock] == area), None)

    def arrangement(self) -> QByteArray:
        return self.saveState(_LAYOUT_VERSION)

    def arrange(self, arrangement: QByteArray) -> None:
        """One that is damaged or outdated changes nothing."""
        self._is_arranged = self.restoreState(arrangement, _LAYOUT_VERSION)
        for dock in self._areas:
            if dock.is_occasional:
                dock.setVisible(dock.switch.isEnabled())

    def createPopupMenu(self) -> QMenu:
        menu = QMenu(self)
        menu.addActions([*self.switches, self.reset])
        menu.insertSeparator(self.reset)
        return menu

    def showEvent(self, event: QShowEvent) -> None:
        if not self._is_arranged:
            self._is_arranged = True
            self._resize([*self._areas])
        super().showEvent(event)

    def _place(self, dock: Dock) -> None:
        area = self._areas[dock]
        self.addDockWidget(area, dock, Qt.Orientation.Vertical)
        first = next(other for other in self._areas if self._areas[other] == area)
        if area == RIGHT and first is not dock:
            self.tabifyDockWidget(first, dock)

    def _resize(self, docks: list[Dock]) -> None:
        shown = [dock for dock in docks if not dock.isHidden()]
        low = [dock for dock in shown if self._areas[dock] == BOTTOM]
        sides = [dock for dock in shown if dock not in low]
        for group, way in ((low, Qt.Orientation.Vertical), (sides, Qt.Orientation.Horizontal)):
            self.resizeDocks(group, [dock.usual_size for dock in group], way)

    def _reset(self) -> None:
        for dock in self._areas:
            dock.setFloating(False)
            self.removeDockWidget(dock)
        for dock in self._areas:
            self._place(dock)
            dock.setVisible(dock.switch.isEnabled())
        for dock in reversed(self._areas):
            dock.raise_()
        self._resize([*self._areas])
