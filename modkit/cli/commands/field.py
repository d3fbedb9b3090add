"""`field`: a new tag, declared in the schema and written into every entry."""

from argparse import ArgumentParser, Namespace

from modkit.cli import flags, printing
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report
from modkit.model.new_fields import TYPES


def declare(parser: ArgumentParser) -> None:
    flags.add_kind(parser)
    parser.add_argument("tag", metavar="TAG", help="the new tag, such as iUpkeep")
    parser.add_argument("--type", choices=TYPES, help="if left out, the tag's prefix tells")
    parser.add_argument("--value", help="what every entry gets; if left out, 0 or nothing")
    parser.add_argument("--after", metavar="FIELD", help="put it after this field, and not last")
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = open_project(arguments)
    warnings = project.add_field(
        arguments.kind, arguments.tag, arguments.value, type=arguments.type, after=arguments.after
    )
    return saved(project, arguments, warnings)


show = printing.written
