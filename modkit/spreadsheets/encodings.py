"""A sheet's bytes as text, and the damage that a code page does to it.

Plain CSV is in the code page of whichever computer saved it.
"""

import re
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.storage.working_copy import parse_file
from parsers import code_pages
from parsers.text import decode, require_few_lines

_SAVE_AS_UNICODE = "Save the table as CSV UTF-8, or name its code page with --code-page."
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_MARGIN = 0.2
"""How much worse than the best a right reading can be, in charset_normalizer's chaos of 0 to 1."""
# What other code pages turn into when read as Western. No text of Civilization IV has any of it.
_NOT_WESTERN = re.compile(
    r"[^\x00-\x7f]{4}"  # Other scripts.
    r"|[£¥¯¼¾][a-z]|[A-Za-z](?:¹|[³¿][a-zà-ÿ])|[a-zA-Z][ìù][a-zšž]|øí"  # Central European.
    r"|[a-z]º[a-z]|õ(?!e)|[áíóö][a-z]*û|û[a-z]*[áíóö]"  # Romanian and Hungarian.
    r"|[a-zà-ÿ]þ|\b[ðÐ]|ý[a-z]*[ýç]"  # Turkish and Baltic, where Icelandic has no such letter.
    r"|[a-z](?:[ŽŠŸ]|[†‡‰\u02c6\u02dc][a-z])"  # Mac Roman.
)


class Dialect(NamedTuple):
    """What is known of the spreadsheet that wrote some cells."""

    decimal_mark: str = "."
    code_page: str | None = None
    """None for Unicode."""
    is_guessed: bool = False
    """Nothing named the code page."""


def sheet_text(path: Path, data: bytes, chosen: str | None) -> tuple[str, str | None]:
    """The text, and its code page. That is None if the file is known to hold every letter."""
    if data.startswith(_WORKBOOKS):
        raise ModkitError("this is a workbook. Save it as CSV UTF-8.", Place(path))
    parse_file(path, data, require_few_lines)
    usual = chosen or code_pages.of_system()
    text, encoding = parse_file(path, data, decode)
    if not encoding.is_fallback:
        return text.lstrip("\ufeff"), usual if data.isascii() and b"\0" not in data else None
    # In a Western file, letters in UTF-8 mean that it is damaged or mixed.
    if encoding.mark or (usual == code_pages.WESTERN and _UTF8_LETTER.search(data)):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        cause = f"the encoding is unknown, or changes here. {_SAVE_AS_UNICODE}"
        raise ModkitError(cause, Place(path, line))
    page = chosen or _code_page(path, data, usual)
    return data.decode(page, "replace"), page


def _code_page(path: Path, data: bytes, usual: str) -> str:
    """This computer's, unless it makes nonsense. Another must clearly be the best."""
    from charset_normalizer import from_bytes  # Slow to import.

    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    pages = [*code_pages.TITLES, "mac_roman"]
    readings = from_bytes(lines, cp_isolation=pages, threshold=1, enable_fallback=False)
    if best := readings.best():
        rivals = [r for r in readings if r.chaos <= best.chaos + _MARGIN]
        names = {code_pages.codec_named(name) for r in rivals for name in r.could_be_from_charset}
        if page := next((page for page in (usual, code_pages.WESTERN) if page in names), None):
            return page
        if best.coherence and sum(r.chaos <= best.chaos + _MARGIN / 4 for r in rivals) == 1:
            return best.encoding
    cause = f"its letters make no sense in {usual}, and their code page cannot be told."
    raise ModkitError(f"{cause} {_SAVE_AS_UNICODE}", Place(path))


def is_lost_in_encoding(text: str, old: str, dialect: Dialect) -> bool:
    """Whether the cell is `old` with `?` for what the file cannot hold. Other damage raises."""
    page = dialect.code_page
    if not old.isascii() and text == old.encode().decode(page or code_pages.WESTERN, "replace"):
        raise ValueError("its letters are garbled: the table was opened in the wrong encoding")
    if "\ufffd" in text and "\ufffd" not in old:
        raise ValueError("it holds \ufffd in place of a letter that was lost")
    if page is None:
        return False
    narrowed = old.encode(page, "replace").decode(page)
    if text == narrowed:
        return True
    if narrowed != old and "?" in text:
        raise ValueError(f"letters that the file cannot hold became '?'. {_SAVE_AS_UNICODE}")
    only_accents_differ = len(text) == len(old) and all(
        new == was or not was.isascii() for new, was in zip(text, old, strict=True)
    )
    if (only_accents_differ and (dialect.is_guessed or narrowed != old)) or (
        dialect.is_guessed and page == code_pages.WESTERN and _NOT_WESTERN.search(text)
    ):
        raise ValueError(f"the file's encoding may have changed its letters. {_SAVE_AS_UNICODE}")
    return False
