"""A file's text that can be typed in. It notes what was typed, and leaves the file to others."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication, QMenu

from modkit.edits.source.pasting import pasted
from modkit.edits.source.text_changes import TextChange, change_between, followed_by
from modkit.workspace.excerpts import Excerpt, with_plain_line_ends
from modkit.xml.data import XML_SUFFIXES
from ui.editor.code_view import CodeView, showable
from ui.widgets.actions import action

_OWN_FORMAT = "application/x-modkit-source"
"""Marks what was copied here, which is pasted as it is."""
_PARAGRAPH = "\u2029"
_PASSING_KEYS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Shift, Qt.Key.Key_Control)


class CodeEditor(CodeView):
    """A `CodeView` that takes typing and pasting."""

    typed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.changes: list[TextChange] = []
        """What was typed since the text was last set."""
        self.accepts: Callable[[str], bool] = lambda text: True
        """Whether the file can hold these letters."""
        self.keys: dict[str, Callable[[], object]] = {}
        """Those that do something else here than in the rest of the window."""
        self.setAcceptDrops(False)
        self.textChanged.connect(self._note_typing)

    def set_editable(self, is_editable: bool) -> None:
        if is_editable == self.isReadOnly():
            self.setReadOnly(not is_editable)
            self.setTabChangesFocus(True)

    def show_excerpt(self, excerpt: Excerpt) -> None:
        self.changes = []
        super().show_excerpt(excerpt)

    def show_as_stored(self, text: str) -> None:
        """The file after typing, which may spell a letter otherwise. The cursor stays."""
        self.changes, old, text = [], self.text, showable(text)
        if text == old and (self.textCursor().hasSelection() or not self._holds_too_much):
            return
        (index, _), line = self.selected, self.line
        start, rest = old.rfind("\n", 0, index) + 1, old[index:].partition("\n")[0]
        lines, own = text.split("\n"), old[start:index] + rest
        if len(lines) <= old.count("\n"):  # A new copy has lost the texts that the mod rewords.
            above = range(min(line, len(lines)), 0, -1)
            line = next((n for n in above if lines[n - 1] == own), min(line, len(lines)))
        end = sum(map(len, lines[:line])) + line - 1
        self._replace(text, line, end - min(len(rest), len(lines[line - 1])))

    def show_change(self, text: str) -> bool:
        """Another version of the file, with the cursor where it differs. False if it does not."""
        self.changes, old, text = [], self.text, showable(text)
        if text != old:
            change = change_between(old, text)
            index = change.start + (0 if "\n" in change.text else len(change.text))
            self._replace(text, text.count("\n", 0, index) + 1, index)
        return text != old

    def event(self, event: QEvent) -> bool:
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and _keys_of(event) in self.keys:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() not in _PASSING_KEYS:
            self.setTabChangesFocus(self.isReadOnly() or event.key() == Qt.Key.Key_Escape)
        if run := self.keys.get(_keys_of(event)):
            run()
        elif self.isReadOnly() or event.text() in ("", "\b", "\x7f"):
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            cursor = self.textCursor()
            left = cursor.block().text()[: cursor.positionInBlock()]
            self.insertPlainText("\n" + left[: len(left) - len(left.lstrip(" \t"))])
            self.ensureCursorVisible()
        elif event.key() == Qt.Key.Key_Tab and is_plain and self._spans_lines():
            self._indent_lines()
        elif self.accepts(event.text()):
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab passes through, until a click or another key shows that the user means to edit."""
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.setTabChangesFocus(True)
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setTabChangesFocus(self.isReadOnly())
        super().mousePressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if self.accepts(event.commitString()):
            super().inputMethodEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        has_selection, is_editable = self.textCursor().hasSelection(), not self.isReadOnly()
        for text, run, is_enabled in (
            ("Cu&t", self.cut, has_selection and is_editable),
            ("&Copy", self.copy, has_selection),
            ("&Paste", self.paste, is_editable and QApplication.clipboard().text()),
            ("Select &All", self.selectAll, True),
        ):
            menu.addAction(item := action(menu, text, run))
            item.setEnabled(bool(is_enabled))
        menu.addSeparator()
        menu.addActions(self.actions())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())

    def createMimeDataFromSelection(self) -> QMimeData:
        """Qt's own would turn a no-break space into a plain one."""
        data = QMimeData()
        data.setText(self.textCursor().selectedText().replace(_PARAGRAPH, "\n"))
        data.setData(_OWN_FORMAT, b"1")
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = with_plain_line_ends(source.text()).replace("\u2028", "\n").replace(_PARAGRAPH, "\n")
        change = TextChange(*self.selected, text.replace("\0", ""))
        if self.suffix.lower() in XML_SUFFIXES and not source.hasFormat(_OWN_FORMAT):
            change = pasted(self.text, *change)
        if change.text and not self.isReadOnly() and self.accepts(change.text):
            self.select(change.start, change.end)
            self.insertPlainText(showable(change.text))
            if change.text.endswith(">\n") and not text.endswith(">\n"):
                self.moveCursor(self.textCursor().MoveOperation.Left)  # Still in what was pasted.
            self.ensureCursorVisible()

    def _spans_lines(self) -> bool:
        return _PARAGRAPH in self.textCursor().selectedText()

    def _indent_lines(self) -> None:
        """Line by line, so that the line ends between them are not typed anew."""
        (start, end), text = self.selected, self.text
        start = text.rfind("\n", 0, start) + 1
        cursor, block = self.textCursor(), self._block_at(text.count("\n", 0, start) + 1)
        for line in text[start:end].removesuffix("\n").split("\n"):
            if line:
                cursor.setPosition(block.position())
                cursor.insertText("\t")
            block = block.next()

    def _replace(self, text: str, line: int, index: int) -> None:
        top, left = self.line_of(self.firstVisibleBlock()), self.horizontalScrollBar().value()
        rows = self.viewport().height() // self.fontMetrics().lineSpacing()
        self._marked = None
        self._hold_around(line, text)
        self.select(index, index)
        if top <= line < top + rows:
            self.verticalScrollBar().setValue(top - 1 - self._skipped)
            self.horizontalScrollBar().setValue(left)
            self.ensureCursorVisible()
        else:
            self.centerCursor()
        self._decorate()

    def _note_typing(self) -> None:
        if self._is_loading or self.isReadOnly():
            return
        held = self.document().toRawText().replace(_PARAGRAPH, "\n")
        if held == self._held:
            return
        start, end, text = change_between(self._held, held)
        line = self._skipped + held.count("\n", 0, start) + 1
        added = text.count("\n") - self._held.count("\n", start, end)
        self.findings = {n + added * (n > line): found for n, found in self.findings.items()}
        self._held, self._marked, offset = held, None, len(self._before)
        latest = TextChange(start + offset, end + offset, text)
        self.changes = followed_by(self.changes, latest, self.text)
        self._decorate()
        self.typed.emit()


def _keys_of(event: QKeyEvent) -> str:
    return QKeySequence(event.keyCombination()).toString()
