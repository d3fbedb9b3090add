"""`explain`: an entry as the player meets it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from modkit.cli import flags
from modkit.cli.opening import open_project
from modkit.cli.printing import Report


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)


def run(arguments: Namespace) -> Report:
    return open_project(arguments).explain(arguments.entry)


def show(report: Report) -> Iterator[str]:
    yield f"{report['name']} ({report['entry']})" if report["name"] else report["entry"]
    for section in report["sections"]:
        yield from ("", section["title"]) if section["title"] else ("",)
        yield from (f"  {line}" for line in section["lines"])
