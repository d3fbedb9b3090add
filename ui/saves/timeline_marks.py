"""A timeline's milestones and events as the rows of a list."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtGui import QColor

from modkit.rules.timeline import Mark, Timeline
from ui.widgets import theme
from ui.widgets.building import tooltip
from ui.widgets.lists import Index, ListModel, Role


class MarksModel(ListModel[Mark]):
    """A row for each mark of a timeline."""

    headings = ("Turn", "Date", "What happens")
    timeline = Timeline(0, 0, str)

    def show_timeline(self, timeline: Timeline) -> None:
        self.timeline, marks = timeline, timeline.marks
        if marks and len(marks) == len(self.shown):
            # Mostly only the dates change, and a keystroke has no time to paint more.
            first, last = (1, 1) if marks == self.shown else (0, 2)
            self.shown = marks
            self.dataChanged.emit(self.index(0, first), self.index(len(marks) - 1, last))
        else:
            self.show(marks)

    def cells(self, item: Mark) -> Sequence[str]:
        text = item.text if item.comes else f"{item.why_not}: {item.text}"
        return str(item.turn), self.timeline.label(item.turn), text[:200]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        mark = self.shown[index.row()]
        if role == Role.ForegroundRole and not (mark.event and mark.comes):
            return QColor(theme.colours().error if mark.event else theme.colours().changed_text)
        return tooltip(mark.text) if role == Role.ToolTipRole else super().data(index, role)
