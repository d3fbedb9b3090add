"""RULES.TXT: tables of comma-separated rows. A row's position is the number used in saves."""

import re
from typing import NamedTuple

from parsers.civ2.text_file import Span, TextFile

_CELL = re.compile(r"[^,]*,|[^,]+")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


class Row(NamedTuple):
    cells: list[Span]
    comment: str

    def text(self, column: int) -> str:
        return self.cells[column].text if column < len(self.cells) else ""


def number_in(cell: Span) -> Span:
    """The digits of a cell such as `2h` or `1.`; the whole cell if it starts with none."""
    match = _NUMBER.match(cell.text)
    return cell.part(0, match.end()) if match else cell


class RulesFile(TextFile):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.tables: dict[str, list[Row]] = {}
        rows: list[Row] | None = None
        is_after_gap = False
        for line in self.lines:
            content = line.uncommented()
            if line.marker:
                rows, is_after_gap = [], False
                self.tables.setdefault(line.marker[1:], rows)
            elif not line.text.strip():
                is_after_gap = True
            elif content.text and rows is not None:
                row = Row(_cells(content), line.text.partition(";")[2].strip())
                # Past a blank line there may be stray prose, so the table ends with what is no row.
                if is_after_gap and rows and not _is_alike(row, rows[-1]):
                    rows = None
                else:
                    rows.append(row)
                    is_after_gap = False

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
