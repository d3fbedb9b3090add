"""A file's text, with line numbers, findings in the margin and one line marked."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip, QWidget

from modkit.base.grouping import grouped_by
from modkit.model.findings import Finding, Severity, worst_first
from modkit.workspace.excerpts import Excerpt
from ui.editor.code_colours import coloured_spans
from ui.widgets import theme
from ui.widgets.actions import Key
from ui.widgets.building import timer, tooltip

_MOST_COLOURED = 20_000
_MOST_LINES = 4000
_PAUSE_MS = 30
_SIGN_WIDTH = 16
_SIGNS = {Severity.ERROR: "✖", Severity.WARNING: "▲", Severity.NOTE: "•"}
# Qt would take these for the end of a line, or drop them.
_UNSHOWABLE = re.compile("[\u2028\u2029\ufdd0\ufdd1\ufeff\ud800-\udfff]")
_WHOLE_FILE_KEYS = (Key.SelectAll, Key.SelectStartOfDocument, Key.SelectEndOfDocument)


class Margin(QWidget):
    """The line numbers of a `CodeView`, with a sign for each line that has findings."""

    def __init__(self, view: "CodeView") -> None:
        super().__init__(view)
        self._view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        view, colours = self._view, theme.colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.window))
            block = view.firstVisibleBlock()
            while block.isValid():
                area = view.blockBoundingGeometry(block).translated(view.contentOffset())
                if area.top() > self.height():
                    break
                box = QRect(3, int(area.top()), self.width() - 9, int(area.height()))
                found = view.findings.get(line := view.line_of(block))
                painter.setPen(QColor(colours.of(found[0].severity) if found else colours.muted))
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, str(line))
                if found:
                    painter.drawText(box, Qt.AlignmentFlag.AlignLeft, _SIGNS[found[0].severity])
                block = block.next()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._view.setTextCursor(QTextCursor(self._block_at(event.position())))
        self._view.setFocus()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        found = self._view.findings.get(self._view.line_of(self._block_at(event.pos())), ())
        QToolTip.showText(event.globalPos(), tooltip(*(f"{f.message} {f.advice}" for f in found)))
        return True

    def _block_at(self, point: QPoint | QPointF) -> QTextBlock:
        return self._view.cursorForPosition(QPoint(0, int(point.y()))).block()


class CodeView(QPlainTextEdit):
    """A read-only view of a file. It holds only the lines near those in view, of up to 300,000.

    An index counts characters of the whole text. Qt counts UTF-16 units of what it holds.
    """

    def __init__(self) -> None:
        super().__init__(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.suffix = ""
        """Of the file's name, which tells how to colour it."""
        self.findings: dict[int, list[Finding]] = {}
        """By line, the worst first."""
        self._before = self._held = self._after = ""
        self._skipped, self._digits = 0, 1
        self._marked: int | None = None
        self._sought: re.Pattern[str] | None = None
        self._is_binary = self._is_loading = False
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setTabStopDistance(2 * self.fontMetrics().horizontalAdvance("m"))
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("Source")
        self.margin = Margin(self)
        self._sliding = timer(self, _PAUSE_MS, self._slide)
        self.verticalScrollBar().valueChanged.connect(self._decorate)
        self.verticalScrollBar().valueChanged.connect(lambda: self._sliding.start())

    @property
    def text(self) -> str:
        """Of the whole file."""
        return self._before + self._held + self._after

    @property
    def line(self) -> int:
        return self.line_of(self.textCursor().block())

    @property
    def selected(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return self._index_of(cursor.selectionStart()), self._index_of(cursor.selectionEnd())

    def show_excerpt(self, excerpt: Excerpt) -> None:
        text = showable(excerpt.text)
        self._marked, self._is_binary = excerpt.line, excerpt.is_binary
        if excerpt.line or text != self.text:
            self._hold_around(excerpt.line or 1, text)
            self.go_to(excerpt.line or 1)
        self._decorate()

    def show_findings(self, findings: Sequence[Finding]) -> None:
        self.findings = grouped_by(worst_first(findings), lambda found: found.place.line or 1)
        self.margin.update()

    def show_matches(self, sought: re.Pattern[str] | None) -> None:
        self._sought = sought
        self._decorate()

    def line_of(self, block: QTextBlock) -> int:
        return self._skipped + block.blockNumber() + 1

    def go_to(self, line: int) -> None:
        text = self.text
        line = min(line, text.count("\n") + 1)
        self._hold_around(line, text)
        self.setTextCursor(QTextCursor(self._block_at(line)))
        self.centerCursor()
        self._decorate()

    def select(self, start: int, end: int) -> None:
        """A span of the whole text, which is brought into view."""
        if not self._holds(start, end):
            self.go_to(self.text.count("\n", 0, start) + 1)
        if not self._holds(start, end):
            self._hold_all()
        self.setTextCursor(self._cursor_over(start - len(self._before), end - len(self._before)))
        self.ensureCursorVisible()

    def selectAll(self) -> None:
        self._hold_all()
        super().selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(Key.MoveToStartOfDocument):
            self.go_to(1)
        elif event.matches(Key.MoveToEndOfDocument):
            self.go_to(self.text.count("\n") + 1)
            self.moveCursor(QTextCursor.MoveOperation.End)
        else:
            if any(map(event.matches, _WHOLE_FILE_KEYS)):
                self._hold_all()
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._decorate()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._decorate()

    @property
    def _holds_too_much(self) -> bool:
        """As after Select All, which leaves typing slow."""
        return self.blockCount() > 2 * _MOST_LINES

    def _holds(self, start: int, end: int) -> bool:
        return len(self._before) <= start and end <= len(self._before) + len(self._held)

    def _block_at(self, line: int) -> QTextBlock:
        return self.document().findBlockByNumber(line - 1 - self._skipped)

    def _index_of(self, position: int) -> int:
        units = self._held.encode("utf-16-le", "surrogatepass")[: 2 * position]
        return len(self._before) + len(units.decode("utf-16-le", "surrogatepass"))

    def _cursor_over(self, start: int, end: int) -> QTextCursor:
        """By indexes into what it holds."""
        cursor, first = QTextCursor(self.document()), _units(self._held[:start])
        cursor.setPosition(first)
        cursor.setPosition(first + _units(self._held[start:end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _hold_around(self, line: int, text: str) -> None:
        lines, skipped = text.split("\n"), self._skipped
        if not _MOST_LINES // 4 <= line - skipped <= _MOST_LINES * 3 // 4:
            skipped = line - _MOST_LINES // 2
        skipped = max(0, min(skipped, len(lines) - _MOST_LINES))
        start = sum(map(len, lines[:skipped])) + skipped
        held = "\n".join(lines[skipped : skipped + _MOST_LINES])
        self._digits = len(str(len(lines)))
        self._hold(text[:start], held, text[start + len(held) :], skipped)

    def _hold_all(self) -> None:
        """For a selection that may reach beyond what it holds."""
        if self._before or self._after:
            cursor, top = self.textCursor(), self.line_of(self.firstVisibleBlock())
            anchor, position = map(self._index_of, (cursor.anchor(), cursor.position()))
            self._hold("", self.text, "", 0)
            cursor = self._cursor_over(anchor, anchor)
            cursor.setPosition(_units(self._held[:position]), QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(top - 1)

    def _hold(self, before: str, held: str, after: str, skipped: int) -> None:
        is_new = held != self._held
        self._before, self._held, self._after, self._skipped = before, held, after, skipped
        if is_new:
            self._is_loading = True
            self.setExtraSelections([])
            self.setPlainText(held)
            self._is_loading = False

    def _slide(self) -> None:
        """Scrolling to either end of what it holds brings in more."""
        bar = self.verticalScrollBar()
        is_at_an_end = (bar.value() == bar.minimum() and self._before) or (
            bar.value() == bar.maximum() and self._after
        )
        if bar.isSliderDown():
            self._sliding.start()
        elif is_at_an_end and self.textCursor().hasSelection():
            self._hold_all()
        elif is_at_an_end:
            top, (index, _) = self.line_of(self.firstVisibleBlock()), self.selected
            self._hold_around(top, self.text)
            if self._holds(index, index):
                self.select(index, index)
            else:
                self.setTextCursor(QTextCursor(self._block_at(top)))
            bar.setValue(top - 1 - self._skipped)
            self._decorate()

    def _decorate(self) -> None:
        if self._is_loading:
            return
        digits = self.fontMetrics().horizontalAdvance("0" * self._digits) + 10 + _SIGN_WIDTH
        width, area = 0 if self._is_binary else digits, self.contentsRect()
        self.setViewportMargins(width, 0, 0, 0)
        self.margin.setGeometry(area.left(), area.top(), width, area.height())
        self.margin.update()
        start, end = self._in_view()
        self.setExtraSelections([*self._marked_line(), *self._matches(start, end)])
        if not self._is_binary:
            self._colour(start, end)

    def _marked_line(self) -> Iterator[QTextEdit.ExtraSelection]:
        if self._marked and (block := self._block_at(self._marked)).isValid():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(block)
            mark.format.setBackground(QColor(theme.colours().changed))
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            yield mark

    def _in_view(self) -> tuple[int, int]:
        """By indexes into what it holds. Only that is coloured, so any file is as quick."""
        first = self.firstVisibleBlock().position()
        last = self.cursorForPosition(QPoint(0, self.viewport().height())).block()
        start = self._index_of(first) - len(self._before)
        return start, start + min(last.position() + last.length() - first, _MOST_COLOURED)

    def _matches(self, start: int, end: int) -> Iterator[QTextEdit.ExtraSelection]:
        for match in self._sought.finditer(self._held, start, end) if self._sought else ():
            found = QTextEdit.ExtraSelection()
            found.cursor = self._cursor_over(*match.span())
            found.format.setBackground(QColor(theme.colours().changed))
            yield found

    def _colour(self, start: int, end: int) -> None:
        """Through each line's layout, as Qt leaves out an extra selection that touches another."""
        spans = [*coloured_spans(self._held, start, end, self.suffix)]
        block = self.firstVisibleBlock()
        for line in self._held[start:end].removesuffix("\n").split("\n"):
            ranges = []
            for first, last, colour in spans:
                if first < start + len(line) and last > start:
                    ranges.append(part := QTextLayout.FormatRange())
                    part.start = _units(line[: max(0, first - start)])
                    part.length = _units(line[: last - start]) - part.start
                    part.format.setForeground(QColor(colour))
            if block.isValid() and ranges != block.layout().formats():
                block.layout().setFormats(ranges)
            block, start = block.next(), start + len(line) + 1
        self.viewport().update()


def showable(text: str) -> str:
    """As long as the text, so that the same indexes hold in both."""
    return text if text.isascii() else _UNSHOWABLE.sub("\ufffd", text)


def _units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2
