"""`inspect`: a summary, a table or a map."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from modkit.api import inspecting
from modkit.api.values import as_words
from modkit.base.errors import ModkitError
from modkit.cli import flags, printing
from modkit.cli.printing import Report
from modkit.games.catalogue import reader_of
from modkit.storage.journal import recover_all
from modkit.storage.working_copy import WorkingCopy


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--table", metavar="KIND", help="list these entries, such as city or unit")
    parser.add_argument("--sort", metavar="FIELD", help="order the table by this")
    parser.add_argument("--descending", action="store_true", help="the highest first")
    flags.add_filter(parser)
    about = "only these, with commas between; they may be derived, such as Era or iCost/iCombat"
    parser.add_argument("--columns", default="", metavar="NAMES", help=about)
    parser.add_argument("--map", type=Path, metavar="FILE.png", help="draw the map there")
    parser.add_argument("--map-number", type=int, default=0, metavar="N", help="which map, from 0")
    parser.add_argument(
        "--overlay", action="append", default=[], metavar="NAME", help="such as ownership"
    )
    parser.add_argument("--explored-by", metavar="TRIBE", help="hide what this tribe has not seen")


def run(arguments: Namespace) -> Report:
    """Scripts run this on many files, so it reads the data without the cost of a `Project`."""
    request = flags.requested(arguments)
    reader, path = reader_of(request.path)
    request = request.resolved(path)
    notices = recover_all([*request.mods, path])
    data = reader.set_up(request).load(WorkingCopy(request.code_page))
    report: dict[str, Any]
    if arguments.table:
        table = arguments.table, arguments.sort, arguments.descending, arguments.where
        listing = inspecting.Listing(*table, as_words(arguments.columns, "--columns"))
        report = {"rows": inspecting.rows_in_words(data, listing)}
    elif arguments.where or arguments.columns:
        raise ModkitError("--where and --columns need --table")
    elif arguments.json or not (sections := data.overview()):
        report = inspecting.summary(reader.key, path, data)
    else:
        report = {"sections": sections, "kinds": [kind.name for kind in data.kinds()]}
    if arguments.map:
        view = arguments.map_number, arguments.overlay, arguments.explored_by
        report["files"] = [str(inspecting.draw_map(data, arguments.map, *view))]
    return report | {"warnings": notices} if notices else report


def show(report: Report) -> Iterator[str]:
    from modkit.cli.diagnostics import diagnostics

    if "sections" in report:
        yield from _sections(report)
    elif "rows" in report:
        yield from _table(report["rows"])
    else:
        apart = ("problems", "files", "warnings")
        yield from printing.tree({key: part for key, part in report.items() if key not in apart})
    yield from diagnostics(report.get("problems", ()), "full")
    yield from printing.files(report)


def _sections(report: Report) -> Iterator[str]:
    for section in report["sections"]:
        if section.rows:
            yield section.title
            yield from printing.columns(filter(None, [section.headings, *section.rows]), "  ")
            yield ""
    yield f"For more, add --table and one of: {', '.join(report['kinds'])}."


def _table(rows: list[Report]) -> Iterable[str]:
    cells = ([*map(printing.brief, row.values())] for row in rows)
    return printing.columns([[*rows[0]], *cells]) if rows else ["None."]
