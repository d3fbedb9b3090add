"""`inspect`: a summary, a table or a map."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from modkit.api.summaries import summary_report
from modkit.base.errors import ModkitError
from modkit.cli import printing
from modkit.cli.printing import Report
from modkit.cli.requesting import requested
from modkit.games.catalogue import reader_of
from modkit.model.maps import MapOptions
from modkit.model.tables import GameData
from modkit.storage.journal import recover_all
from modkit.storage.working_copy import WorkingCopy


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--table", metavar="KIND", help="list these entries, such as city or unit")
    parser.add_argument("--sort", metavar="FIELD", help="order the table by this")
    parser.add_argument("--descending", action="store_true", help="the highest first")
    parser.add_argument("--map", type=Path, metavar="FILE.png", help="draw the map there")
    parser.add_argument("--map-number", type=int, default=0, metavar="N", help="which map, from 0")
    parser.add_argument(
        "--overlay", action="append", default=[], metavar="NAME", help="such as ownership"
    )
    parser.add_argument("--explored-by", metavar="TRIBE", help="hide what this tribe has not seen")


def run(arguments: Namespace) -> Report:
    """Scripts run this on many files, so it does without a workspace and imports late."""
    request = requested(arguments, arguments.path)
    reader, path = reader_of(request.path)
    request = request.resolved(path)
    notices = recover_all([*request.mods, request.path])
    data = reader.set_up(request).load(WorkingCopy(request.code_page))
    if arguments.table:
        from modkit.api.reports import table_report

        report = table_report(data, arguments.table, arguments.sort, arguments.descending)
    elif arguments.json or not (sections := data.overview()):
        report = summary_report(reader.key, path, data)
    else:
        report = {"sections": sections, "kinds": [kind.name for kind in data.kinds()]}
    if arguments.map:
        from modkit.model.maps import export_map

        report["files"] = [str(export_map(arguments.map, _map_picture(data, arguments)))]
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


def _map_picture(data: GameData, arguments: Namespace) -> bytes:
    def unknown(what: str, given: object, known: Iterable[object]) -> ModkitError:
        listed = ", ".join(map(str, known)) or "none"
        return ModkitError(f"there is no {what} {given}. There are: {listed}.", data.place)

    game_map, tribe = data.map, (arguments.explored_by or "").lower()
    if game_map is None:
        raise ModkitError("this has no map that Modkit can read", data.place)
    if arguments.map_number not in range(game_map.levels):
        raise unknown("map", arguments.map_number, range(game_map.levels))
    for overlay in arguments.overlay:
        if overlay not in game_map.overlays:
            raise unknown("overlay", overlay, game_map.overlays)
    viewers = {
        key: entry
        for entry, name in game_map.viewers.items()
        for key in (entry, entry.partition(":")[2], name.lower())
    }
    if tribe and tribe not in viewers:
        raise unknown("tribe", tribe, game_map.viewers.values())
    viewer = viewers[tribe] if tribe else None
    return game_map.png(MapOptions(arguments.map_number, frozenset(arguments.overlay), viewer))
