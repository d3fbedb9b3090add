"""Reports as lines for a person to read."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

from modkit.base.errors import Place

Report = Mapping[str, Any]
_WIDEST_CELL = 70
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tolerate_any_console() -> None:
    """A file or a pipe gets UTF-8, not Windows' code page. What cannot be shown is escaped."""
    is_chosen = os.environ.get("PYTHONIOENCODING") and not sys.flags.ignore_environment
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if is_chosen or stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def printable(text: str) -> str:
    """Text from a file must not steer the terminal."""
    return _CONTROL_CHARACTERS.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def as_json(report: Report, *, on_one_line: bool = False) -> str:
    """One line for each key, and for each row of a list. `indent` would forgo json's C encoder."""
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def text(part: object) -> str:
        if not (isinstance(part, list) and _is_nested(part)):
            return encode(part)
        return "[\n    " + ",\n    ".join(map(encode, part)) + "\n  ]"

    if on_one_line:
        return encode(report)
    lines = (f"  {encode(key)}: {text(part)}" for key, part in report.items())
    return "{\n" + ",\n".join(lines) + "\n}"


def in_ascii(json_text: str) -> str:
    """The same JSON, for a reader with any code page."""
    if json_text.isascii() and "\x7f" not in json_text:
        return json_text
    return re.sub(r"[^\x00-~]+", lambda letters: json.dumps(letters[0])[1:-1], json_text)


def say(text: str, stream: TextIO, end: str = "\n") -> bool:
    """False if whoever was reading has had enough, as `head` does. That is no error."""
    try:
        print(text, end=end, file=stream, flush=True)
    except OSError as error:
        # Windows calls a closed pipe an invalid argument.
        if not (isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Or Python complains on exit.
        return False
    return True


def complain(message: object) -> None:
    say(printable(f"modkit: {message}"), sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain(f"warning: {warning}")


def columns(rows: Iterable[Sequence[object]], indent: str = "") -> Iterator[str]:
    """Nothing is wrapped or cut."""
    # rich only measures. Its `Table` takes 50 times as long: ten seconds for a large map's plots.
    from rich.cells import cell_len

    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"

    def measured(cell: object) -> tuple[str, int]:
        """Its width is that of what is printed, with the escapes."""
        text = printable(_word(cell)).replace("\n", "\\n").replace("\t", " ")
        return text, cell_len(text.encode(encoding, "backslashreplace").decode(encoding))

    cells = [[*map(measured, row)] for row in rows]
    widths = [max(width for _, width in column) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (text + " " * (most - own) for (text, own), most in zip(row, widths, strict=True))
        yield (indent + "  ".join(padded)).rstrip()


def changed_cells(report: Report) -> Iterator[str]:
    if rows := [[text or "(empty)" for text in cell.values()] for cell in report["cells"]]:
        yield from columns([("Entry", "Field", "Old", "New"), *rows])


def written(report: Report) -> Iterator[str]:
    yield from report.get("changes", {}).values()
    yield from files(report)
    if not report["files"]:
        yield "Nothing was written." if report.get("changes") else "Nothing changes."


def files(report: Report) -> Iterator[str]:
    paths = report.get("files", ())
    return (f"{'Wrote' if Path(path).exists() else 'Deleted'} {path}" for path in paths)


def brief(text: str | None) -> str | None:
    return text if text is None or len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 3]}..."


def tree(parts: Mapping[Any, Any], indent: str = "") -> Iterator[str]:
    """Plain values first, as two columns; then each nested part under its name."""
    nested = {name: part for name, part in parts.items() if _is_nested(part)}
    yield from columns(((name, part) for name, part in parts.items() if name not in nested), indent)
    for name, part in nested.items():
        yield f"{indent}{name}:"
        if isinstance(part, dict):
            yield from tree(part, indent + "  ")
        elif all(isinstance(row, dict) and row.keys() == part[0].keys() for row in part):
            yield from columns([[*part[0]], *([*row.values()] for row in part)], indent + "  ")
        else:
            yield from tree(dict(enumerate(part, 1)), indent + "  ")


def _is_nested(part: object) -> bool:
    if isinstance(part, list):
        return any(isinstance(row, dict) for row in part)
    return isinstance(part, dict)


def _word(cell: object) -> str:
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, dict):
        return assignments(cell)
    if isinstance(cell, list):
        words = [*map(_word, cell)]
        return (" | " if any("," in word for word in words) else ",").join(words)
    return "-" if cell is None else str(cell)


def assignments(values: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={'' if v is None else _word(v)}" for name, v in values.items())


def place(report: Report, *, short: bool = False) -> str:
    where = Place(Path(report["file"]), report["line"], report.get("offset"))
    return where.short if short else str(where)
