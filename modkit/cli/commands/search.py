"""`search`: the values and comments that hold a text."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.api.reports import Report
from modkit.cli.opening import requested_workspace
from modkit.xml.search import Match, search


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="in any letter case; not a pattern")


def run(arguments: Namespace) -> Report:
    files = list(search(requested_workspace(arguments, arguments.path).data, arguments.text))
    return {
        "matches": [_report(match, arguments.text) for file in files for match in file.matches],
        "warnings": [file.warning for file in files if file.warning],
    }


def show(report: Report) -> Iterator[str]:
    for match in report["matches"]:
        field = " ".join(filter(None, [match["entry"], match["field"]]))
        text = f"<!-- {match['text']} -->" if match["comment"] else match["text"]
        place = f"{Path(match['file']).name}:{match['line']}, {match['layer']}"
        yield f"{field}: {text}  ({place})" if field else f"{text}  ({place})"
    if not report["matches"]:
        yield "No value or comment has this text."


def _report(match: Match, wanted: str) -> Report:
    kind, entry, field = match.address or (None, None, None)
    return {
        "kind": kind,
        "entry": entry,
        "field": field or None,
        "text": match.excerpt(wanted),
        "comment": match.is_comment,
        "file": str(match.place.file),
        "line": match.place.line,
        "layer": match.layer,
    }
