"""An export's last column: for each row, a checksum of every value that it had.

With these, an import tells a cell that was edited from one that is only out of date. They lie in
the sheet so that they go wherever it goes.
"""

import re
import unicodedata
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from hashlib import blake2s

from modkit.spreadsheets.cells import PLAIN_NUMBER, as_digit, with_plain_line_ends

HEADING = "# as exported"
_START = "m"  # A spreadsheet leaves alone what starts with a letter.
_PAIR = re.compile("(....)(....)")


class RowChecksums:
    """What one row held when it was exported."""

    def __init__(self, cell: str) -> None:
        self.cell = cell
        self._values = dict(_PAIR.findall(cell[5:]))

    def had(self, field: str, value: str) -> bool:
        return self._values.get(_of_field(field)) == (_of_value(value) if value else None)


def checksums_of(entry: str, cells: Mapping[str, str]) -> str:
    pairs = "".join(_of_field(field) + _of_value(value) for field, value in cells.items() if value)
    return _sealed(entry, pairs)


def read_checksums(entry: str, cell: str) -> RowChecksums | None:
    """None if the cell was emptied or damaged, or belongs to another row."""
    return RowChecksums(cell) if cell == _sealed(entry, cell[5:]) else None


def _sealed(entry: str, pairs: str) -> str:
    return _START + _checksum(entry + pairs) + pairs


@lru_cache(4096)
def _of_value(value: str) -> str:
    """The same for the spellings that a spreadsheet turns into each other."""
    text = as_digit(unicodedata.normalize("NFC", with_plain_line_ends(value.strip())))
    plain = str(Decimal(text).normalize()) if PLAIN_NUMBER.fullmatch(text) else text
    return _checksum(plain)


def _checksum(text: str) -> str:
    digest = blake2s(text.encode(errors="replace"), digest_size=3).digest()
    return urlsafe_b64encode(digest).decode()


_of_field = lru_cache(4096)(_checksum)
