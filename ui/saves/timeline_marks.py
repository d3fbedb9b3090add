"""A timeline's milestones and events as the rows of a list."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor

from modkit.rules.timeline import Timeline
from ui.editor.cells import Index, Role
from ui.widgets import theme
from ui.widgets.building import tooltip


class MarksModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.timeline = Timeline(0, 0, str)

    def show(self, timeline: Timeline) -> None:
        if timeline.marks and len(timeline.marks) == len(self.timeline.marks):
            # Mostly only the dates change, and a keystroke has no time to paint more.
            first, last = (1, 1) if timeline.marks == self.timeline.marks else (0, 2)
            self.timeline = timeline
            self.dataChanged.emit(self.index(0, first), self.index(len(timeline.marks) - 1, last))
        else:
            self.beginResetModel()
            self.timeline = timeline
            self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.timeline.marks)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 3

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        return ("Turn", "Date", "What happens")[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        mark = self.timeline.marks[index.row()]
        if role == Role.DisplayRole:
            text = mark.text if mark.comes else f"{mark.why_not}: {mark.text}"
            return (str(mark.turn), self.timeline.label(mark.turn), text[:200])[index.column()]
        if role == Role.ForegroundRole and not (mark.event and mark.comes):
            return QColor(theme.colours().error if mark.event else theme.colours().changed_text)
        return tooltip(mark.text) if role == Role.ToolTipRole else None
