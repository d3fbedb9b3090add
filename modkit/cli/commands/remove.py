"""`remove`: an entry, a field or a row."""

from argparse import ArgumentParser, Namespace

from modkit.cli import flags, printing
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report
from modkit.edits.removing import Uses


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)
    flags.add_field(parser)
    parser.add_argument(
        "--uses",
        choices=[choice.value for choice in Uses],
        default=Uses.REFUSE.value,
        help="if other entries depend on it: refuse, remove those uses, or keep them dangling",
    )
    about = "also remove what served only it: its texts, art, uniques, leaders or events"
    parser.add_argument("--whole", action="store_true", help=about)
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = open_project(arguments)
    warnings = project.remove(
        arguments.entry, arguments.field, uses=arguments.uses, whole=arguments.whole
    )
    return saved(project, arguments, warnings)


show = printing.written
