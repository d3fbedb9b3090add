"""`search`: the values and comments that hold a text."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.cli.opening import open_project
from modkit.cli.printing import Report
from modkit.model.matches import as_comment


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="in any letter case; not a pattern")


def run(arguments: Namespace) -> Report:
    return open_project(arguments).search(arguments.text)


def show(report: Report) -> Iterator[str]:
    for match in report["matches"]:
        field = " ".join(filter(None, [match["entry"], match["field"]]))
        file = Path(match["file"]).name
        text = as_comment(match["text"], file) if match["comment"] else match["text"]
        place = f"{file}:{match['line']}, {match['layer']}" if match["line"] else file
        yield f"{field}: {text}  ({place})" if field else f"{text}  ({place})"
    for tag in report["tags"]:
        where = f"in {tag['kind']}" if tag["kind"] else "is declared"
        yield f"<{tag['tag']}> {where}  ({Path(tag['file']).name}:{tag['line']}, {tag['layer']})"
    if not report["matches"] and not report["tags"]:
        yield "No value or comment has this text."
