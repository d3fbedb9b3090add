"""Boxes for typing a text, a number or a folder."""

from decimal import Decimal
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QPlainTextEdit

from schemas.fields import FieldSpec, read_integer
from ui.widgets import dialogs
from ui.widgets.building import button, row

_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_PageUp: 10, Qt.Key.Key_PageDown: -10}


class TextBox(QPlainTextEdit):
    """A few lines of plain text, committed with Enter as a cell is."""

    entered = Signal()
    escaped = Signal()

    def __init__(self, name: str, *, lines: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setMinimumHeight(lines * self.fontMetrics().lineSpacing() + 14)

    @property
    def typed(self) -> str:
        """`toPlainText` would turn the no-break spaces of French into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_shifted:
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)


class NumberEdit(QLineEdit):
    """A number that steps as in a spin box. Anything can be typed, so a refusal can say why."""

    spec = FieldSpec("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        number = read_integer(self.text().strip() or self.spec.default)
        if step and number is not None:
            self.setText(str(self._stepped(number, step)))
        else:
            super().keyPressEvent(event)

    def _stepped(self, number: int, step: int) -> int:
        """An amount stays one, and -1 does not become -2."""
        spec, goal = self.spec, number + step
        if spec.is_amount(str(number)):
            return int(spec.as_far_as(Decimal(number), Decimal(goal)))
        return goal if step > 0 or spec.is_amount(str(goal)) else number


class FolderBox(QLineEdit):
    """A folder's path, with a button to browse for one."""

    browsed = Signal()

    def __init__(self, title: str, start: Path | None = None) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self._start = start
        self.browse = button("Browse…", self._browse)

    @property
    def typed(self) -> str:
        """Windows puts quotes around a path that is copied from Explorer."""
        return self.text().strip().strip('"')

    def row(self) -> QBoxLayout:
        return row(self, self.browse)

    def _browse(self) -> None:
        start = self._start or Path(self.typed)
        if chosen := dialogs.pick_folder(self, self.accessibleName(), start):
            self.setText(str(chosen))
            self.browsed.emit()
