"""`report`: one HTML page of a mod's changes, their effects, and its findings."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.cli import flags, printing
from modkit.cli.opening import open_versions
from modkit.cli.printing import Report


def declare(parser: ArgumentParser) -> None:
    flags.add_versions(parser, "the later version of the mod")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="ending in .html"
    )


def run(arguments: Namespace) -> Report:
    project, other = open_versions(arguments)
    return project.report(arguments.output, other, revision=arguments.revision)


def show(report: Report) -> Iterator[str]:
    yield (
        "Changes: {changes:,}. Effects: {effects:,}. Risks to saves: {saves:,}."
        " Findings: {findings:,}."
    ).format_map(report["counts"])
    yield from printing.written(report)
