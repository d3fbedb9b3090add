"""`bulk`: one field of many entries."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from modkit.cli import flags, printing
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report
from modkit.edits.bulk_edits import Rounding


def declare(parser: ArgumentParser) -> None:
    flags.add_kind(parser)
    parser.add_argument("field", metavar="FIELD", help="a column of its table, such as iCost")
    parser.add_argument("--set", metavar="VALUE", help="give every entry this value")
    parser.add_argument("--add", metavar="N", help="add this; a negative number subtracts")
    parser.add_argument("--scale", metavar="PERCENT", help="150 makes it half as much again")
    flags.add_filter(parser)
    parser.add_argument("--round-to", metavar="N", help="round the results to multiples of this")
    parser.add_argument("--rounding", choices=[*map(str, Rounding)], help="nearest unless given")
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = open_project(arguments)
    how = flags.given(arguments, "set", "add", "scale", "where", "round_to", "rounding")
    return saved(project, arguments, project.bulk_edit(arguments.kind, arguments.field, **how))


def show(report: Report) -> Iterator[str]:
    yield from printing.changed_cells(report)
    yield from printing.written(report)
