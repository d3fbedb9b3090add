"""RULES.TXT: tables of comma-separated rows. A row's position is the number used in saves."""

import re
from typing import NamedTuple

from parsers.civ2.text_file import Span, TextFile
from parsers.code_pages import WESTERN

_CELL = re.compile(r"[^,]*,|[^,]+")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


class Row(NamedTuple):
    """One line of a table, cut at its commas."""

    cells: list[Span]
    comment: str

    def text(self, column: int) -> str:
        return self.cells[column].text if column < len(self.cells) else ""


class Gap(NamedTuple):
    """A blank line with more of its table after it."""

    table: str
    rows_before: int
    line: int


def number_in(cell: Span) -> Span:
    """The digits of a cell such as `2h` or `1.`; the whole cell if it starts with none."""
    match = _NUMBER.match(cell.text)
    return cell.part(0, match.end()) if match else cell


class RulesFile(TextFile):
    """The tables of a RULES.TXT, by their `@` word."""

    def __init__(self, data: bytes, code_page: str = WESTERN) -> None:
        super().__init__(data, code_page)
        self.tables: dict[str, list[Row]] = {}
        self.gaps: list[Gap] = []
        rows: list[Row] | None = None
        table, blank_line = "", 0
        for line in self.lines:
            content = line.uncommented()
            if line.marker:
                table, rows, blank_line = line.marker[1:], [], 0
                self.tables.setdefault(table, rows)
            elif not line.text.strip():
                blank_line = blank_line or line.line
            elif content.text and rows is not None:
                row = Row(_cells(content), line.text.partition(";")[2].strip())
                # Past a blank line there may be stray prose, so the table ends with what is no row.
                if blank_line and rows and not _is_alike(row, rows[-1]):
                    rows = None
                    continue
                if blank_line:
                    self.gaps.append(Gap(table, len(rows), blank_line))
                rows.append(row)
                blank_line = 0

    def rows(self, table: str) -> list[Row]:
        return self.tables.get(table, [])


def _cells(content: Span) -> list[Span]:
    spans = (
        content.part(m.start(), m.start() + len(m[0].rstrip(",")))
        for m in _CELL.finditer(content.text)
    )
    return [span.stripped() for span in spans]


def _is_alike(row: Row, other: Row) -> bool:
    """Whether two rows begin with numbers and words in the same places."""
    first, second = ([bool(_NUMBER.match(c.text)) for c in each.cells[:3]] for each in (row, other))
    return first[1:] == second[1:] and (len(first) > 1 or first == second)
