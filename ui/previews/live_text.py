"""A page of tables that is shown anew on every keystroke, most often with only other numbers."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextCursor, QTextTable
from PySide6.QtWidgets import QTextBrowser

from ui.widgets import theme
from ui.widgets.building import coloured

_TABLE = '<table width="100%" cellspacing="0" cellpadding="2">{}</table>'


class Cell(NamedTuple):
    """One cell of a table on a page."""

    text: str
    """Plain, and the first thing in the cell."""
    attributes: str = ""
    opening: str = ""
    closing: str = ""
    """The markup before and after the text."""


Table = Sequence[Sequence[Cell]]
Page = Sequence[Table | str]
"""Tables, and the markup between them."""


def large(markup: str) -> str:
    return f'<b style="font-size:x-large">{markup}</b>'


class LiveText(QTextBrowser):
    """Shows a page. Setting its HTML takes a quarter of a frame, so it retypes cells if it can."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        # A bar that comes and goes makes Qt lay the text out twice for each keystroke.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        font = QFont()  # Kerning and ligatures are a good part of what laying out costs.
        font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        self.setFont(font)
        self._page: Page = ()
        self._markup: list[object] = []

    def show_page(self, page: Page) -> None:
        # Links take their colour from the theme as the HTML is read.
        markup = [theme.colours(), *_markup(page)]
        if markup != self._markup or not self._retype(self._page, page):
            scrolled = self.verticalScrollBar().value()
            self.setHtml("".join(map(_html, page)))
            self.verticalScrollBar().setValue(scrolled)
        self._page, self._markup = page, markup
        self.viewport().update()

    def show_refusal(self, reason: str) -> None:
        self.show_page([coloured(reason, theme.colours().error)])

    def _retype(self, before: Page, after: Page) -> bool:
        """False if a cell is not as expected, as when Qt has tidied its text."""
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        try:
            for start, old, new in self._changes(before, after):
                cursor.setPosition(start)
                cursor.setPosition(start + len(old), QTextCursor.MoveMode.KeepAnchor)
                if cursor.selectedText() != old or not _is_tidy(new):
                    return False
                cursor.insertText(new)
        finally:
            cursor.endEditBlock()
        return True

    def _changes(self, before: Page, after: Page) -> Iterator[tuple[int, str, str]]:
        """Where each changed cell now starts, with its old text and its new one."""
        shown = self.document().rootFrame().childFrames()
        for table, old_rows, new_rows in zip(shown, _tables(before), _tables(after), strict=True):
            assert isinstance(table, QTextTable)
            for row, (old_cells, new_cells) in enumerate(zip(old_rows, new_rows, strict=True)):
                for column, (old, new) in enumerate(zip(old_cells, new_cells, strict=True)):
                    if old.text != new.text:
                        yield table.cellAt(row, column).firstPosition(), old.text, new.text


def _tables(page: Page) -> list[Table]:
    return [part for part in page if part and not isinstance(part, str)]


def _markup(page: Page) -> list[object]:
    """All but the cells' texts. An empty one has no formatting for a new one to take over."""
    return [
        part
        if isinstance(part, str)
        else [[(bool(cell.text), cell[1:]) for cell in row] for row in part]
        for part in page
    ]


def _is_tidy(text: str) -> bool:
    """Whether it reads the same typed in as it does in HTML."""
    return text.isprintable() and text == " ".join(text.split())


def _html(part: Table | str) -> str:
    if isinstance(part, str):
        return part
    rows = "".join(f"<tr>{''.join(map(_cell_html, cells))}</tr>" for cells in part)
    return _TABLE.format(rows) if rows else ""


def _cell_html(cell: Cell) -> str:
    return f"<td {cell.attributes}>{cell.opening}{escape(cell.text)}{cell.closing}</td>"
