"""A sheet's bytes as text. Plain CSV is in the code page of whichever computer saved it."""

import re
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.storage.working_copy import parse_file
from parsers import code_pages
from parsers.text import decode, require_few_lines

SAVE_AS_UNICODE = "Save the table as CSV UTF-8, or name its code page with --code-page."
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_MARGIN = 0.2
"""How much worse than the best a right reading can be, in charset_normalizer's chaos of 0 to 1."""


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
        cause = f"the encoding is unknown, or changes here. {SAVE_AS_UNICODE}"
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
    raise ModkitError(f"{cause} {SAVE_AS_UNICODE}", Place(path))
