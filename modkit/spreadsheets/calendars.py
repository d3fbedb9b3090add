"""A calendar as a table to take away."""

import csv
import io
from functools import partial
from pathlib import Path
from typing import Any

from modkit.storage.exports import export

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def export_calendar(path: Path, rows: list[dict[str, Any]]) -> Path:
    data = _as_csv(rows)
    return export(path, data, "calendar", partial(_is_like, data))


def _is_like(ours: bytes, present: bytes) -> bool:
    """With the same headings, and nothing but turns under them."""
    try:
        (headings, *_), (first, *rows) = (
            csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
            for data in (ours, present)
        )
    except (ValueError, csv.Error):
        return False
    return first == headings and all(len(r) == len(first) and r[0].isdecimal() for r in rows)


def _as_csv(rows: list[dict[str, Any]]) -> bytes:
    """With a byte-order mark, without which Excel does not read UTF-8."""
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(rows[0])
    writer.writerows([_cell(value) for value in row.values()] for row in rows)
    return stream.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = " | ".join(value) if isinstance(value, list) else value
    return f"'{text}" if isinstance(text, str) and text.startswith(_FORMULA_STARTS) else text
