"""Flat lists with columns: a ready-made one for a few rows, and a model for many."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QTreeView,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from ui.widgets.building import named, tooltip

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class ListModel(QAbstractTableModel, Generic[T]):
    """A model with a row for each item, which puts only those in view into words."""

    headings: Sequence[str]
    shown: Sequence[T] = ()

    def cells(self, item: T) -> Sequence[str]:
        raise NotImplementedError

    def show(self, items: Sequence[T]) -> None:
        self.beginResetModel()
        self.shown = items
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        is_heading = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return self.headings[section] if is_heading else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = self.cells(self.shown[index.row()])[index.column()]
        return text if role == Role.DisplayRole else tooltip(text)


class _Steering(QObject):
    """Passes the keys that move through a list on to it."""

    def __init__(self, view: QAbstractItemView) -> None:
        super().__init__(view)
        self._view = view

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in _LIST_KEYS:
            return QApplication.sendEvent(self._view, event)
        return False


def steer_from(box: QWidget, view: QAbstractItemView) -> None:
    """The arrows move through the list while the box keeps the focus."""
    box.installEventFilter(_Steering(view))


def list_view(name: str, model: ListModel[Any], *widths: int) -> QTreeView:
    view = named(QTreeView(rootIsDecorated=False, uniformRowHeights=True), name)
    view.setModel(model)
    for section, width in enumerate(widths):
        view.setColumnWidth(section, width)
    return view


def list_widget(
    name: str, headings: Sequence[str], rows: Iterable[Sequence[str]] = ()
) -> QTreeWidget:
    """Its columns fit these rows, and the last takes what is left."""
    tree = named(QTreeWidget(), name)
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.setHeaderLabels([*headings])
    tree.addTopLevelItems([QTreeWidgetItem([*cells]) for cells in rows])
    for section in range(len(headings) - 1):
        tree.resizeColumnToContents(section)
        tree.setColumnWidth(section, tree.columnWidth(section) + 12)
    tree.setCurrentIndex(tree.model().index(0, 0))
    return tree


def items_of(tree: QTreeWidget) -> list[QTreeWidgetItem]:
    return [*filter(None, map(tree.topLevelItem, range(tree.topLevelItemCount())))]


def move_to(view: QAbstractItemView, index: QModelIndex) -> None:
    """Select a cell. One that is out of view comes to the middle, with its neighbours."""
    is_in_view = view.viewport().rect().contains(view.visualRect(index))
    view.setCurrentIndex(index)
    if not is_in_view:
        view.scrollTo(index, QAbstractItemView.ScrollHint.PositionAtCenter)
