"""The bar that finds text in the file that the Source tab shows."""

import re
from bisect import bisect_left

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ui.editor.code_view import CodeView
from ui.widgets.building import button, plain_label, row, search_box


class FindBar(QWidget):
    """Finds as the user types, in any letter case, and goes round at the file's end."""

    def __init__(self, code: CodeView) -> None:
        super().__init__()
        self._code = code
        self.box, self.count = search_box("Find in this file"), plain_label()
        steps = button("Previous", self.previous), button("Next", self.next)
        self.setLayout(
            row(self.box, self.count, *steps, button("Close", self.put_away), grow=self.box)
        )
        self.box.textChanged.connect(lambda: self._step(0))
        self.box.installEventFilter(self)
        self.hide()

    def bring_up(self) -> None:
        selected = self._code.textCursor().selectedText()
        self.show()
        if selected and "\u2029" not in selected:
            self.box.setText(selected)
        self._code.show_matches(self._pattern())
        self.box.setFocus()
        self.box.selectAll()

    def put_away(self) -> None:
        self._code.show_matches(None)
        self._code.setFocus()
        self.hide()

    def next(self) -> None:
        self._step(1)

    def previous(self) -> None:
        self._step(-1)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.put_away()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F3):
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            return False
        return True

    def _pattern(self) -> re.Pattern[str] | None:
        return re.compile(re.escape(self.box.text()), re.IGNORECASE) if self.box.text() else None

    def _step(self, direction: int) -> None:
        """Without a direction, a match that starts at the cursor stays."""
        pattern, (start, end) = self._pattern(), self._code.selected
        starts = [match.start() for match in pattern.finditer(self._code.text)] if pattern else []
        if starts:
            number = bisect_left(starts, end if direction > 0 else start) - (direction < 0)
            number %= len(starts)
            self._code.select(starts[number], starts[number] + len(self.box.text()))
            self.count.setText(f"{number + 1:,} of {len(starts):,}")
        else:
            self.count.setText("Not found" if pattern else "")
        self._code.show_matches(pattern if self.isVisible() else None)
