"""`design`: many values from a few wishes, such as a calendar or a game speed."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict

from modkit.api.reports import Report
from modkit.base.errors import ModkitError, closest_or_all
from modkit.cli import flags, printing
from modkit.cli.opening import CommandProject
from modkit.rules.designers import Designer
from modkit.rules.inputs import plain_inputs, read_inputs
from modkit.workspace.workspace import Workspace


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("what", metavar="WHAT", nargs="?", help="leave out to list the designers")
    parser.add_argument("inputs", metavar="NAME=VALUE", nargs="*", help="such as turns=1000")
    parser.add_argument("--apply", action="store_true", help="write it")
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = CommandProject(arguments)
    workspace = project.workspace
    designers = {designer.name: designer for designer in workspace.game.designers}
    if not designers:
        raise ModkitError("there is nothing to design here", workspace.data.place)
    if arguments.what is None:
        return {"designers": [_listed(designer, workspace) for designer in designers.values()]}
    if arguments.what not in designers:
        hint = closest_or_all(arguments.what, designers)
        raise ModkitError(f"there is no designer called {arguments.what}.{hint}")
    design = designers[arguments.what].design(workspace.data, flags.pairs(arguments.inputs))
    report = {
        "headline": design.headline,
        "result": design.result,
        "tables": [asdict(listing) for listing in design.listings],
        "notes": list(design.notes),
    }
    if not arguments.apply:
        return report
    workspace.apply(design)
    return report | project.finish()


def _listed(designer: Designer, workspace: Workspace) -> Report:
    inputs = plain_inputs(read_inputs(designer.inputs, {}, workspace.data))
    return {"name": designer.name, "about": designer.about, "inputs": inputs}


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
