"""Flat lists with columns: a ready-made one for a few rows, and a model for many."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QTreeView, QTreeWidget, QTreeWidgetItem

from ui.widgets.building import named, tooltip

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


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
