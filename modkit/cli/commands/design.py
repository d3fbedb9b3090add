"""`design`: many values from a few wishes, such as a calendar or a game speed."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from modkit.base.errors import ModkitError, Place
from modkit.cli import flags, printing
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report
from modkit.workspace.paths import full_path


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("what", metavar="WHAT", nargs="?", help="leave out to list the designers")
    parser.add_argument("inputs", metavar="NAME=VALUE", nargs="*", help="such as turns=1000")
    parser.add_argument("--apply", action="store_true", help="write it")
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = open_project(arguments)
    if arguments.what is None:
        if designers := project.designers():
            return {"designers": designers}
        raise ModkitError("there is nothing to design here", Place(full_path(arguments.path)))
    design = project.design(arguments.what, flags.pairs(arguments.inputs), apply=arguments.apply)
    return saved(project, arguments, design) if arguments.apply else design


def show(report: Report) -> Iterator[str]:
    for designer in report.get("designers", ()):
        yield f"{designer['name']}: {designer['about']}"
        yield f"    {printing.assignments(designer['inputs'])}"
    if "designers" in report:
        return
    yield report["headline"]
    for table in report["tables"]:
        yield f"\n{table['title']}"
        yield from printing.columns([table["headings"], *table["rows"]], "  ")
    yield ""
    yield from (f"Note: {note}" for note in report["notes"])
    yield from printing.written(report) if "files" in report else ["--apply writes this."]
