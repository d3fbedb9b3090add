"""Reports as lines for a person to read."""

import io
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from modkit.cli.diagnostics import diagnostics, tally
from modkit.errors import Place
from modkit.reports import Report

_WIDEST_CELL = 70
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tolerate_any_console() -> None:
    """Windows consoles are seldom UTF-8. What they cannot show is escaped, not fatal."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def printable(text: str) -> str:
    """Text from a file must not steer the terminal."""
    return _CONTROL_CHARACTERS.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def columns(rows: Iterable[Sequence[object]], indent: str = "") -> Iterator[str]:
    cells = [[_word(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield (indent + "  ".join(map(str.ljust, row, widths))).rstrip()


def summary(report: Report) -> Iterator[str]:
    if "sections" in report:
        for section in report["sections"]:
            if section.rows:
                yield from (
                    section.title,
                    *columns(filter(None, [section.headings, *section.rows]), "  "),
                    "",
                )
        yield "For more, add --table city, unit, tribe or wonder."
    elif "rows" in report:
        rows = report["rows"]
        yield from (
            columns([[*rows[0]], *([_brief(c) for c in row.values()] for row in rows)])
            if rows
            else ["None."]
        )
    else:
        yield from _tree({k: part for k, part in report.items() if k not in ("problems", "files")})
    yield from diagnostics(report.get("problems", ()), "full")
    yield from _files(report)


def findings(report: Report) -> Iterator[str]:
    yield from (f"{_place(finding)}: fixed {finding['key']}" for finding in report["fixed"])
    yield from diagnostics(report["findings"], report["format"])
    yield tally(report)
    yield from written(report) if "files" in report else ()


def solution(report: Report) -> Iterator[str]:
    if report["nearest"]:
        yield from (
            "No numbers give that calendar.",
            *(f"  {r}" for r in report["reasons"]),
            "The nearest:",
        )
    yield from columns((report["result"] or report["nearest"]).items(), "  ")
    yield from written(report) if "files" in report else ()


def value(report: Report) -> Iterator[str]:
    shown = report["value"]
    if shown is None:
        default = f"; the game takes it as {report['default']}" if report["default"] else ""
        yield f"{report['entry']} does not set {report['field']}{default}."
        return
    if isinstance(shown, str):
        yield f"{shown} ({report['label']})" if report["label"] else shown
    else:
        yield from _tree(shown if isinstance(shown, dict) else dict(enumerate(shown, 1)))
    yield f"  from {_place(report)}" + (f" ({report['layer']})" if report["layer"] else "")
    if isinstance(report["baseline_value"], str) and report["baseline_value"] != shown:
        yield f"  the game has {report['baseline_value']}"


def written(report: Report) -> Iterator[str]:
    yield from report.get("changes", {}).values()
    yield from _files(report)
    if not report["files"]:
        yield "Nothing was written." if report.get("changes") else "Nothing changes."


def restored(report: Report) -> Iterator[str]:
    if "backups" not in report:
        for path in report["files"]:
            yield f"Restored {path}" if Path(path).exists() else f"Removed {path}, which was new"
        if not report["files"]:
            yield "The files are already as in that backup."
    elif report["backups"]:
        yield from columns(
            (b["number"], b["time"], b["reason"], [Path(file).name for file in b["files"]])
            for b in report["backups"]
        )
    else:
        yield "There are no backups."


def preview(report: Report) -> Iterator[str]:
    if "rules" in report:
        for rule in report["rules"]:
            yield f"{rule['name']}: {rule['title']} ({rule['topic']})"
            yield f"    {_assignments(rule['inputs']) or 'no inputs'}"
        return
    baseline = report["baseline"]
    was = f"  ({baseline['label'].lower()}: {baseline['headline']})"
    yield report["title"]
    yield from filter(None, [_assignments(report["inputs"])])
    yield f"\n  {report['headline']}{was * (baseline['headline'] != report['headline'])}\n"
    yield from filter(None, [report["no_result"]])
    if report["details"]:
        theirs = baseline["details"]
        yield from columns(
            (
                (label, text, f"({theirs.get(label, 'none')})" * (theirs.get(label) != text))
                for label, text in report["details"].items()
            ),
            "  ",
        )
        yield ""
    for number, step in enumerate(report["steps"], 1):
        yield f"{number:2}. {step['text']}" + (
            "" if step["value"] is None else f" = {step['value']}"
        )
        for read in step["inputs"]:
            place = _place(read, short=True) if read["file"] else "not set"
            yield f"      {read['entry']}/{read['field']} = {read['value']}  ({place})"
    yield from (f"Note: {note}" for note in report["notes"])


def calendar(report: Report) -> Iterator[str]:
    if "turns" not in report:
        yield from written(report)
        return
    if "files" not in report:
        rows = (
            (
                t["turn"],
                t["date_label"],
                "Oedo" * t.get("oedo_year", False),
                _brief(" | ".join(t.get("events", ()))),
            )
            for t in report["turns"]
        )
        yield from columns([("Turn", "Date", "", ""), *rows])
    yield from (f"Note: {note}" for note in report["notes"])
    yield from diagnostics(report["findings"], "full")
    yield from _files(report)


def _files(report: Report) -> Iterator[str]:
    return (f"Wrote {path}" for path in report.get("files", ()))


def _brief(text: str | None) -> str | None:
    return text if text is None or len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 3]}..."


def _tree(parts: Mapping[Any, Any], indent: str = "") -> Iterator[str]:
    """Plain values first, as two columns; then each nested part under its name."""
    nested = {name: part for name, part in parts.items() if _is_nested(part)}
    yield from columns(((name, part) for name, part in parts.items() if name not in nested), indent)
    for name, part in nested.items():
        yield f"{indent}{name}:"
        if isinstance(part, dict):
            yield from _tree(part, indent + "  ")
        elif all(isinstance(row, dict) and row.keys() == part[0].keys() for row in part):
            yield from columns([[*part[0]], *([*row.values()] for row in part)], indent + "  ")
        else:
            yield from _tree(dict(enumerate(part, 1)), indent + "  ")


def _is_nested(part: object) -> bool:
    if isinstance(part, list):
        return any(isinstance(row, dict) for row in part)
    return isinstance(part, dict)


def _word(cell: object) -> str:
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, dict):
        return _assignments(cell)
    if isinstance(cell, list):
        return ",".join(map(_word, cell))
    return "-" if cell is None else str(cell)


def _assignments(values: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={'' if v is None else _word(v)}" for name, v in values.items())


def _place(report: Report, *, short: bool = False) -> str:
    place = Place(Path(report["file"]), report["line"], report["offset"])
    return place.short if short else str(place)
