"""Findings as a compiler prints them, or one to a line for editors and for GitHub."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from modkit.base.words import counted
from modkit.cli.printing import Report
from modkit.model.findings import with_entry

FORMATS = ("full", "line", "github")
_WIDEST_SOURCE = 110
_GITHUB_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}


def diagnostics(findings: Iterable[Report], style: str) -> Iterator[str]:
    for finding in findings:
        yield from {"full": _full, "line": _line, "github": _github}[style](finding)


def tally(report: Report) -> str:
    counts = Counter(finding["severity"] for finding in report["findings"])
    text = (
        ", ".join(counted(count, severity) for severity, count in counts.items()) or "Nothing found"
    )
    hidden = f" {report['hidden']:,} more with --all." * bool(report["hidden"])
    return f"{text}.{hidden}" + f" {report['accepted']:,} accepted." * bool(report["accepted"])


def _file(finding: Report) -> str:
    """Relative where it can be, which is how editors and GitHub match it to a file."""
    with suppress(ValueError, OSError):
        return Path(finding["file"]).relative_to(Path.cwd().resolve()).as_posix()
    return str(finding["file"])


def _text(finding: Report) -> str:
    return with_entry(finding["message"], finding["entry"])


def _head(finding: Report) -> str:
    place = [_file(finding), *filter(None, (finding["line"], finding["column"]))]
    offset = "" if finding["offset"] is None else f", offset {finding['offset']}"
    message = " ".join(_text(finding).split())
    return f"{':'.join(map(str, place))}{offset}: {finding['severity']}: {message}"


def _line(finding: Report) -> Iterator[str]:
    yield " ".join(filter(None, [_head(finding), finding["fix"], f"[{finding['key']}]"]))


def _full(finding: Report) -> Iterator[str]:
    yield f"{_head(finding)} [{finding['key']}]"
    if source := finding.get("source"):
        column = (finding["column"] or 1) - 1
        first = max(len(source) - len(source.lstrip()), column - _WIDEST_SOURCE // 2)
        shown = source[first : first + _WIDEST_SOURCE].replace("\t", " ")
        yield f"{finding['line']:>7} | {shown}"
        yield f"{'|':>9} {' ' * max(0, column - first)}^"
    if finding["fix"]:
        yield f"    fix: {finding['fix']}" + " (check --fix does it)" * finding["fixable"]


def _github(finding: Report) -> Iterator[str]:
    def escaped(value: object, special: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in str(value))

    where = {
        "file": _file(finding),
        "line": finding["line"],
        "col": finding["column"],
        "title": finding["key"],
    }
    values = {name: escaped(value, "%\r\n:,") for name, value in where.items() if value}
    properties = ",".join(f"{name}={value}" for name, value in values.items())
    message = escaped(f"{_text(finding)} {finding['fix'] or ''}".strip(), "%\r\n")
    yield f"::{_GITHUB_LEVELS[finding['severity']]} {properties}::{message}"
