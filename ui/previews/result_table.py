"""What the grid and a save's tables share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from ui.widgets import theme
from ui.widgets.building import tooltip

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_PADDING = 14


class ResultTable(QTableWidget):
    """A read-only table of a rule's results, which marks those that differ from the baseline."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)

    def show_result(
        self, line: int, position: int, text: str, *hints: str, differs: bool, warns: bool
    ) -> None:
        item = self.item(line, position)
        if item is None:
            self.setItem(line, position, item := QTableWidgetItem())
            item.setTextAlignment(RIGHT)
        item.setText("● " * differs + text + " ⚠" * warns)
        item.setBackground(QColor(theme.colours().changed) if differs else QBrush())
        item.setToolTip(tooltip(*dict.fromkeys(hints)))
        needed = self.fontMetrics().horizontalAdvance(item.text()) + _PADDING
        if needed > self.columnWidth(position):
            self.setColumnWidth(position, needed)
