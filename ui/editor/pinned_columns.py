"""The columns that stay in view while the others scroll."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QFrame, QTableView

from ui.widgets.lists import Index

_MOST_OF_THE_WIDTH = 0.75


class PinnedColumns(QTableView):
    """A second view of a table's first columns, which lies over them. The keys stay the table's."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table
        self._wanted = 0
        self.count = 0
        """How many columns it covers: those of the pinned ones that leave room for the rest."""
        self.setAccessibleName("Pinned columns")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAutoScroll(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.hide()
        self._edge = QFrame(self, frameShape=QFrame.Shape.VLine)
        self._edge.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        table.verticalScrollBar().valueChanged.connect(self.fit)
        table.horizontalHeader().sectionResized.connect(self.fit)
        self.horizontalHeader().sectionResized.connect(self._resized)

    def pin(self, count: int) -> None:
        self._wanted = count
        self.fit()

    def fit(self) -> None:
        if not (self._wanted or self.count):
            return
        table, area = self._table, self._table.viewport().geometry()
        widths = [table.columnWidth(section) for section in range(self._wanted)]
        while sum(widths) > area.width() * _MOST_OF_THE_WIDTH:
            widths.pop()
        self.count = len(widths)
        for section, width in enumerate(widths):
            self.setColumnWidth(section, width)
        heading = table.horizontalHeader().height()
        self.horizontalHeader().setFixedHeight(heading)
        self.setGeometry(area.left(), area.top() - heading, sum(widths), area.height() + heading)
        self._edge.setGeometry(self.width() - 1, 0, 1, self.height())
        self.setVisible(bool(widths))
        self.updateGeometries()
        self.verticalScrollBar().setValue(table.verticalScrollBar().value())

    def scrollTo(self, index: Index, hint: QAbstractItemView.ScrollHint | None = None) -> None:
        """Only the table scrolls, and this follows."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt hangs if a child is given its parent as its focus proxy."""
        self._table.setFocus()

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self._table.viewport(), event)

    def _resized(self, section: int, _old: int, width: int) -> None:
        if section < self.count and self.horizontalHeader().underMouse():
            self._table.setColumnWidth(section, width)
