"""The form's lines on the screen: their widths, their selection, and the keys that move in them."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QTreeView

from modkit.model.address import Address
from modkit.model.outline import Field, walk
from ui.editor import cells
from ui.editor.form_model import Column, FormModel, is_all_zero
from ui.editor.row_editor import RowDelegate
from ui.session.session import Session
from ui.widgets.lists import move_to

_LARGEST_OPEN_LIST = 24
_LEAST_NOTES, _NARROWEST_NOTES = 120, 40
# The least and the most that a column is given, and the least that it can be squeezed to.
_WIDTHS = {
    Column.FIELD: (110, 250, 165),
    Column.TAG: (60, 170, 80),
    Column.VALUE: (90, 230, 120),
    Column.BASELINE: (55, 150, 55),
    Column.UNIT: (80, 150, 70),
}
_Flag = QItemSelectionModel.SelectionFlag


class FormView(QTreeView):
    """The tree of the Entry tab."""

    def __init__(self, session: Session, model: FormModel) -> None:
        super().__init__(uniformRowHeights=True, indentation=14)
        self._model = model
        self._wanted: dict[Column, int] = {}
        self._has_comments = False
        self.setAccessibleName("Fields")
        cells.make_editable(self, model, session)
        self.rows = RowDelegate(session, self)
        self.setItemDelegate(self.rows)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)

    def selected(self) -> list[Address]:
        """From top to bottom. A pair goes by its row."""
        lines = {index.internalPointer() for index in self.selectionModel().selectedRows()}
        chosen = (line.shown for _, line in self._model.lines() if line in lines)
        return [shown.whole.address for shown in chosen if shown]

    def select(self, addresses: Sequence[Address]) -> None:
        selection = QItemSelection()
        for index in filter(QModelIndex.isValid, map(self._model.index_of, addresses)):
            selection.select(index, index)
        if not selection.isEmpty():
            self.selectionModel().select(selection, _Flag.ClearAndSelect | _Flag.Rows)

    def go_to(self, index: QModelIndex) -> None:
        """It alone is selected, whichever keys are held."""
        move_to(self, index)
        self.selectionModel().select(index, _Flag.ClearAndSelect | _Flag.Rows)

    def go_to_column(self, column: Column) -> None:
        index = self.currentIndex().siblingAtColumn(column)
        self.selectionModel().setCurrentIndex(index, _Flag.NoUpdate)

    def open_short_lists(self) -> None:
        for index, line in self._model.lines():
            shown = line.shown if 0 < len(line.children) <= _LARGEST_OPEN_LIST else None
            if shown and shown.node and not shown.spec.title and not is_all_zero(shown):
                self.expand(index)

    def measure(self, fields: Sequence[Field]) -> None:
        """Columns go by the whole entry, so that they stay put while it is being filtered."""
        font, text = self.font().toString(), self._model.text
        lines = [*walk(fields)]
        values = [shown for shown in lines if not shown.children or shown.spec.title]
        texts = {
            Column.TAG: [text(f, Column.TAG) for f in lines],
            Column.VALUE: [cells.value_text(f) for f in values if f.node],
            Column.BASELINE: [f.baseline_text for f in values if f.differs],
            Column.UNIT: [text(f, Column.UNIT) for f in values if f.spec.unit or f.spec.special],
        }
        widest = {
            column: max((_width(font, each[:60]) for each in own), default=0)
            for column, own in texts.items()
        }
        step = self.indentation()
        labels = (_width(font, text(f, Column.FIELD)) + len(f.specs) * step for f in lines)
        widest[Column.FIELD] = max(labels, default=0) + step
        self._wanted = {
            column: max(least, min(widest[column] + 14, most))
            for column, (least, most, _) in _WIDTHS.items()
        }
        if not any(shown.differs for shown in lines):
            del self._wanted[Column.BASELINE]
        self._has_comments = any(f.comment for f in lines if f.differs or not f.has_baseline)
        self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right go between a pair's key and its value."""
        index, key = self.currentIndex(), event.key()
        shown, is_on_key = self._model.field_at(index), index.column() == Column.TAG
        if shown and shown.key and key == (Qt.Key.Key_Right if is_on_key else Qt.Key.Key_Left):
            self.go_to_column(Column.VALUE if is_on_key else Column.TAG)
        else:
            super().keyPressEvent(event)

    def _fit_columns(self) -> None:
        """Notes get what is left. The strip below has them too, so only the mod's claim room."""
        width, spare = self.viewport().width(), _LEAST_NOTES * self._has_comments
        floors = {column: min(width, _WIDTHS[column][2]) for column, width in self._wanted.items()}
        for column in (Column.UNIT, Column.BASELINE):  # Rather than scroll, in a narrow pane.
            if sum(floors.values()) > width:
                floors.pop(column, None)
            self.setColumnHidden(column, column not in floors)
        slack = sum(self._wanted[column] - floor for column, floor in floors.items())
        room = width - spare - sum(floors.values())
        share = min(1, max(0, room / slack)) if slack else 0
        for column, floor in floors.items():
            self.setColumnWidth(column, floor + int(share * (self._wanted[column] - floor)))
        has_room = spare and room + spare >= _NARROWEST_NOTES
        self.setColumnHidden(Column.NOTES, room - slack < _LEAST_NOTES and not has_room)
        self.setColumnWidth(Column.NOTES, _NARROWEST_NOTES)


@lru_cache(maxsize=2**13)
def _width(font: str, text: str) -> int:
    """Entries of one kind have the same labels and tags, which need measuring only once."""
    return _metrics(font).horizontalAdvance(text)


@lru_cache(maxsize=2)
def _metrics(description: str) -> QFontMetrics:
    font = QFont()
    font.fromString(description)
    return QFontMetrics(font)
