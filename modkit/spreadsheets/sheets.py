"""The file: its separator, its row of headings and the format's version."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.model.tables import Kind
from modkit.spreadsheets import checksums
from modkit.spreadsheets.encodings import Dialect, sheet_text
from parsers import limits

FORMAT = 2
SEPARATORS = {".csv": ",", ".tsv": "\t"}

# The version stands in a heading, where sorting rows and moving columns cannot lose it.
_MARK = re.compile(r"entry \(Modkit table ([0-9]{1,9})(?:: (.+))?\)", re.IGNORECASE)


class Row(NamedTuple):
    """One row of a CSV file, with its place."""

    line: int
    number: int
    """As a spreadsheet counts, which differs from the line once a cell has several."""
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """A CSV or TSV file that has been read: its headings, and the rows under them."""

    path: Path
    headings: Row
    entry_column: int
    rows: Sequence[Row]
    dialect: Dialect
    has_title: bool
    """Something is written above the headings."""

    @cached_property
    def mark(self) -> re.Match[str] | None:
        """The heading that an export gives the entries, with its format and its kind."""
        return _MARK.fullmatch(self.headings.cells[self.entry_column])

    @property
    def marked_kind(self) -> str | None:
        return self.mark[2] if self.mark else None

    def exported(self, row: Row, entry: str) -> checksums.RowChecksums | None:
        """What a row held when it was exported, if the sheet still tells."""
        column = self._checksum_column
        return None if column is None else checksums.read_checksums(entry, row.cell(column).strip())

    @cached_property
    def _checksum_column(self) -> int | None:
        headings = [heading.lower() for heading in self.headings.cells]
        return headings.index(checksums.HEADING) if checksums.HEADING in headings else None

    @staticmethod
    def cell_name(row: Row, column: int) -> str:
        return f"cell {_letters(column)}{row.number}"

    def error(self, row: Row, column: int, cause: str) -> ModkitError:
        return ModkitError(f"{self.cell_name(row, column)}: {cause}", Place(self.path, row.line))


def sheet_bytes(
    kind: Kind, columns: Sequence[str], rows: Iterable[tuple[str, Mapping[str, str]]], suffix: str
) -> bytes:
    """Each row is an entry and the cells that it has, which in a wide table are few."""
    separator, places = SEPARATORS[suffix], {name: i for i, name in enumerate(columns, 1)}
    headings = (f"entry (Modkit table {FORMAT}: {kind.name})", *columns)
    lines = [separator.join(map(_quoted, headings))]
    for entry, cells in rows:
        row = [_quoted(entry), *[""] * len(columns)]
        for name in cells.keys() & places.keys():
            row[places[name]] = _quoted(cells[name])
        lines.append(separator.join(row))
    # Without a byte-order mark, Excel does not read UTF-8.
    return "\r\n".join([*lines, ""]).encode("utf-8-sig")


def _quoted(text: str) -> str:
    """Always, or a spreadsheet that also splits at semicolons could find a formula."""
    return text and '"' + text.replace('"', '""') + '"'


def read_sheet(
    path: Path, data: bytes, id_fields: Sequence[str], code_page: str | None = None
) -> Sheet:
    """Any of `id_fields` may head the column of entries."""
    text, page = sheet_text(path, data, code_page)
    separator, headings, entry_column = _find_headings(path, text, id_fields)
    filled = [r for r in _rows(path, text, separator, strict=True) if any(map(str.strip, r.cells))]
    rows = [row for row in filled if row.number > headings.number and not _repeats(row, headings)]
    dialect = Dialect("," if separator == ";" else ".", page, code_page is None)
    sheet = Sheet(path, headings, entry_column, rows, dialect, filled[0].number < headings.number)
    if sheet.mark and int(sheet.mark[1]) > FORMAT:
        cause = f"this table has format {sheet.mark[1]}, which needs a later Modkit"
        raise sheet.error(headings, entry_column, cause)
    return sheet


def _repeats(row: Row, headings: Row) -> bool:
    cells = map(str.strip, row.cells)
    return len(row.cells) == len(headings.cells) and all(map(str.__eq__, cells, headings.cells))


def _find_headings(path: Path, text: str, id_fields: Sequence[str]) -> tuple[str, Row, int]:
    """The first row with a column of entries, under whichever separator gives it one."""
    plain = ["entry", *id_fields]
    names = [_MARK, *(re.compile(re.escape(name), re.IGNORECASE) for name in plain)]
    for name in names:
        for separator in ",;\t|":
            with suppress(ModkitError):
                for row in _rows(path, text, separator, strict=False):
                    cells = [cell.strip() for cell in row.cells]
                    column = next((i for i, c in enumerate(cells) if name.fullmatch(c)), None)
                    if column is not None and (name is _MARK or sum(map(bool, cells)) > 1):
                        return separator, row._replace(cells=cells), column
                    if row.number > 100:
                        break
    wanted = " or ".join(plain[:2])
    cause = f"no row of headings was found. It needs a column called {wanted}, and one for a field."
    raise ModkitError(cause, Place(path))


def _rows(path: Path, text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    csv.field_size_limit(limits.FILE_BYTES)  # A Civilopedia text can exceed the default.
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=separator, strict=strict, skipinitialspace=True)
    line = 1
    try:
        for number, cells in enumerate(reader, 1):
            yield Row(line, number, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f"the quotation marks in this row do not pair up ({error})"
        raise ModkitError(cause, Place(path, line)) from error


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
