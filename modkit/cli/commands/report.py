"""`report`: one HTML page of a mod's changes, their effects, and its findings."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.api.reports import Report
from modkit.cli import printing
from modkit.cli.versions import add_versions, open_versions
from modkit.html_report.writing import write_report
from modkit.workspace.paths import full_path


def declare(parser: ArgumentParser) -> None:
    add_versions(parser, "the later version of the mod")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="ending in .html"
    )


def run(arguments: Namespace) -> Report:
    return write_report(open_versions(arguments), full_path(arguments.output))


def show(report: Report) -> Iterator[str]:
    yield (
        "Changes: {changes:,}. Effects: {effects:,}. Risks to saves: {saves:,}."
        " Findings: {findings:,}."
    ).format_map(report["counts"])
    yield from printing.written(report)
