"""RULES.TXT: tables of comma-separated rows. A row's position is the number used in saves."""

from typing import NamedTuple

from parsers.civ2.text_file import Span, TextFile, read_number
from parsers.code_pages import WESTERN


class Row(NamedTuple):
    """One line of a table, cut at its commas."""

    cells: list[Span]
    comment: str

    @property
    def line(self) -> int:
        return self.cells[0].line

    def text(self, column: int) -> str:
        return self.cells[column].text if column < len(self.cells) else ""

    def number(self, column: int) -> int:
        """The game takes a cell without one for 0."""
        return read_number(self.text(column)) or 0


class RulesFile(TextFile):
    """The tables of a RULES.TXT by their `@` word, as they were meant. The game is stricter."""

    def __init__(self, data: bytes, code_page: str = WESTERN) -> None:
        super().__init__(data, code_page)
        self.tables: dict[str, list[Row]] = {}
        self.markers: dict[str, Span] = {}
        rows: list[Row] | None = None
        is_past_gap = False
        for line in self.lines:
            content = line.uncommented()
            if line.marker:
                rows, is_past_gap = [], False
                self.tables.setdefault(line.marker[1:], rows)
                self.markers.setdefault(line.marker[1:], line.stripped())
            elif not line.text.strip():
                is_past_gap = True
            elif content.text and rows is not None:
                row = Row(content.cells(), line.text.partition(";")[2].strip())
                # Past a blank line there may be stray prose, so the table ends with what is no row.
                if is_past_gap and rows and not _is_alike(row, rows[-1]):
                    rows = None
                    continue
                rows.append(row)
                is_past_gap = False

    def rows(self, table: str) -> list[Row]:
        return self.tables.get(table, [])

    def gaps(self, table: str, count: int) -> list[Span]:
        """The blank lines and comments among a table's first rows, where the game expects none."""
        taken = {row.line for row in self.rows(table)[:count]}
        lines = self.lines[self.markers[table].line : max(taken)] if taken else []
        return [line for line in lines if line.line not in taken]

    def unbroken_rows(self, table: str, count: int) -> list[Row]:
        """Those of the first rows that come before any blank line or comment."""
        rows, gaps = self.rows(table)[:count], self.gaps(table, count)
        return [row for row in rows if row.line < gaps[0].line] if gaps else rows


def _is_alike(row: Row, other: Row) -> bool:
    """Whether two rows begin with numbers and words in the same places."""
    first, second = (
        [read_number(cell.text) is not None for cell in each.cells[:3]] for each in (row, other)
    )
    return first[1:] == second[1:] and (len(first) > 1 or first == second)
