"""A list of things that each open with one click."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from ui.widgets import theme
from ui.widgets.building import named, timer, tooltip
from ui.widgets.lists import Index

_PADDING = QSize(8, 8)


class _Rows(QStyledItemDelegate):
    """Takes its colours from the palette at each painting, so they follow the theme."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        palette, is_link = option.palette, index.flags() & Qt.ItemFlag.ItemIsEnabled
        if option.font.bold():
            colour = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Text)
            option.backgroundBrush = palette.window()
        else:
            is_name = is_link and index.column() == 0
            colour = (palette.link() if is_name else palette.placeholderText()).color()
        palette.setColor(QPalette.ColorRole.Text, colour)
        option.palette = palette

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + _PADDING


class LinkList(QTreeWidget):
    """Rows under headings, each with a name and a short remark."""

    def __init__(self, name: str) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setIndentation(0)
        named(self, name)
        self.setItemDelegate(_Rows(self))
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # Saves differ in their last words.
        self.setMouseTracking(True)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(0)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._links: dict[QTreeWidgetItem, Callable[[], object]] = {}
        # Later, since opening deletes this list. Some desktops send both signals for one click.
        follow = timer(self, 0, self._follow)
        self.itemClicked.connect(lambda item: item in self._links and follow.start())
        self.itemActivated.connect(lambda item: item in self._links and follow.start())
        self.itemEntered.connect(self._point_at)

    def empty(self) -> None:
        self._links.clear()
        self.clear()

    def add_heading(self, text: str) -> None:
        self._add_text(text).setFont(0, theme.bold())

    def add_note(self, text: str) -> None:
        self._add_text(text).setToolTip(0, tooltip(text))

    def add_link(self, text: str, remark: str, tip: str, run: Callable[[], object]) -> None:
        item = QTreeWidgetItem(self, [text, remark])
        item.setToolTip(0, tooltip(tip))
        self._links[item] = run

    def _add_text(self, text: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self, [text])
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setFirstColumnSpanned(True)
        return item

    def _point_at(self, item: QTreeWidgetItem) -> None:
        shapes = Qt.CursorShape
        self.viewport().setCursor(
            shapes.PointingHandCursor if item in self._links else shapes.ArrowCursor
        )

    def _follow(self) -> None:
        if (item := self.currentItem()) in self._links:
            self._links[item]()
