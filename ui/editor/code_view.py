"""A file's text, with line numbers and one line marked."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from modkit.workspace.excerpts import Excerpt
from ui.widgets import theme
from ui.widgets.building import timer

_TOKEN = re.compile(r"(<!--.*?(?:-->|\Z))|<[^<>]*>", re.DOTALL)
_MOST_COLOURED = 20_000
_MOST_LINES = 4000
_PAUSE_MS = 30


class LineNumbers(QWidget):
    """The margin of a `CodeView`."""

    def __init__(self, editor: "CodeView") -> None:
        super().__init__(editor)
        self._editor = editor

    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self._editor
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colours().window))
            painter.setPen(QColor(theme.colours().muted))
            block = editor.firstVisibleBlock()
            while block.isValid():
                area = editor.blockBoundingGeometry(block).translated(editor.contentOffset())
                if area.top() > self.height():
                    break
                box = QRect(0, int(area.top()), self.width() - 6, int(area.height()))
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, str(editor.line_of(block)))
                block = block.next()


class CodeView(QPlainTextEdit):
    """A read-only view of a file. It holds only the lines near those in view, of up to 300,000."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.excerpt = Excerpt("", None)
        self._lines, self._skipped, self._text = [""], 0, ""
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setTabStopDistance(2 * self.fontMetrics().horizontalAdvance("m"))
        self.setTabChangesFocus(True)
        self.setAccessibleName("Source")
        self._numbers = LineNumbers(self)
        self._sliding = timer(self, _PAUSE_MS, self._slide)
        self.verticalScrollBar().valueChanged.connect(self._decorate)
        self.verticalScrollBar().valueChanged.connect(lambda: self._sliding.start())

    def show_excerpt(self, excerpt: Excerpt) -> None:
        before, self.excerpt = self.excerpt, excerpt
        if excerpt.text != before.text:
            self._lines = excerpt.text.split("\n")
        if excerpt.line or excerpt.text != before.text:
            self._go_to(excerpt.line or 1)
        self._decorate()

    def line_of(self, block: QTextBlock) -> int:
        return self._skipped + block.blockNumber() + 1

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.MoveToStartOfDocument):
            self._go_to(1)
        elif event.matches(QKeySequence.StandardKey.MoveToEndOfDocument):
            self._go_to(len(self._lines))
        else:
            super().keyPressEvent(event)

    def _block_at(self, line: int) -> QTextBlock:
        return self.document().findBlockByNumber(line - 1 - self._skipped)

    def _go_to(self, line: int) -> None:
        line = min(line, len(self._lines))
        self._hold_around(line)
        self.setTextCursor(QTextCursor(self._block_at(line)))
        self.centerCursor()

    def _hold_around(self, line: int) -> None:
        if not _MOST_LINES // 4 <= line - self._skipped <= _MOST_LINES * 3 // 4:
            self._skipped = line - _MOST_LINES // 2
        self._skipped = max(0, min(self._skipped, len(self._lines) - _MOST_LINES))
        text = "\n".join(self._lines[self._skipped : self._skipped + _MOST_LINES])
        if text != self._text:
            self._text = text
            self.setPlainText(text)

    def _slide(self) -> None:
        """Scrolling to either end of what it holds brings in more."""
        bar, skipped = self.verticalScrollBar(), self._skipped
        if bar.isSliderDown():
            self._sliding.start()
        elif bar.value() in (bar.minimum(), bar.maximum()):
            top = self.line_of(self.firstVisibleBlock())
            self._hold_around(top)
            if self._skipped != skipped:
                self.setTextCursor(QTextCursor(self._block_at(top)))
                bar.setValue(top - 1 - self._skipped)
                self._decorate()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._decorate()

    def _decorate(self) -> None:
        digits = self.fontMetrics().horizontalAdvance(str(len(self._lines))) + 14
        width, area = 0 if self.excerpt.is_binary else digits, self.contentsRect()
        self.setViewportMargins(width, 0, 0, 0)
        self._numbers.setGeometry(area.left(), area.top(), width, area.height())
        self._numbers.update()
        self.setExtraSelections([*self._marked_line(), *self._tokens()])

    def _marked_line(self) -> Iterator[QTextEdit.ExtraSelection]:
        if self.excerpt.line and (block := self._block_at(self.excerpt.line)).isValid():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(block)
            mark.format.setBackground(QColor(theme.colours().changed))
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            yield mark

    def _tokens(self) -> Iterator[QTextEdit.ExtraSelection]:
        if self.excerpt.is_binary:
            return
        text, colours, start = self._text, theme.colours(), self.firstVisibleBlock().position()
        last = self.cursorForPosition(QPoint(0, self.viewport().height())).block()
        end = min(last.position() + last.length(), start + _MOST_COLOURED, len(text))
        if (opened := text.rfind("<!--", 0, start)) > text.rfind("-->", 0, start):
            start = opened
        for match in _TOKEN.finditer(text, start, end):
            token, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(match.start())
            cursor.setPosition(match.end(), QTextCursor.MoveMode.KeepAnchor)
            token.cursor = cursor
            token.format.setForeground(QColor(colours.comment if match[1] else colours.accent))
            yield token
