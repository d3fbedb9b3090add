"""The places in a scenario's events, against its map."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modkit.games.civ2.data.event_fields import WrittenEvent
from modkit.games.civ2.data.names import named
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.model.findings import Finding, warning
from parsers.civ2.event_reader import Clause, locations_read
from parsers.civ2.events_txt import corners
from parsers.civ2.grid import AROUND
from parsers.civ2.text_file import Span, read_number
from parsers.position import Position
from schemas.civ2.events import TURN
from schemas.civ2.rules_columns import UNIT_TYPE

MISREAD = warning(
    "event-place-misread",
    "The game reads '{text}' as {read}.",
    "Write {count} whole numbers, with commas between them.",
)
OFF_MAP = warning(
    "event-place-off-map",
    "{text} is off the map, so {outcome}.",
    "The map runs from 0,0 to {size}.",
)
BETWEEN_TILES = warning(
    "event-place-between-tiles",
    "No tile is at {text}, since x + y is odd. The game uses the numbers as they are.",
    "Use {meant}, which is the tile that it looks at.",
)
NO_LOCATION = warning(
    "event-no-usable-location",
    "No location suits {unit}, so the unit never appears: {causes}.",
    "Give a location where it can stand.",
)
CORNERS = warning(
    "event-corners-out-of-order",
    "The corners {text} are out of order, so {word} affects no tile.",
    "Write top left, top right, bottom right, bottom left: {meant}.",
)
_OCEAN, _LAND_UNIT, _SHIP = 10, 0, 2
_DOMAIN = [spec.name for spec in UNIT_TYPE].index("domain")


class _Area(NamedTuple):
    """The part of a map that a `maprect` stands for."""

    columns: range
    rows: range
    map: int

    def covers(self, position: Position) -> bool:
        return position.map == self.map and position.x in self.columns and position.y in self.rows


def findings(events: Sequence[WrittenEvent]) -> Iterator[Finding]:
    actions = [
        (written, c) for written in events for c in written.reading.in_effect if not c.missing
    ]
    changed = [_area(clause) for _, clause in actions if clause.word.name == "CHANGETERRAIN"]
    for written, clause in actions:
        if clause.takes("maprect"):
            yield from _rectangle(written, clause)
        if clause.takes("moveto") and (value := clause.value("moveto")):
            field, number = written.field(clause, "moveto"), clause.number("map") or 0
            yield from _place(written, value.span, field, "the units have nowhere to go", number)
        if clause.takes("locations") and not clause.takes("incapital"):
            yield from _locations(written, clause, changed)


def _numbers(text: Span, count: int) -> list[int]:
    """The game takes a missing number for 0."""
    found = [read_number(cell.text) or 0 for cell in text.cells()]
    return (found + [0] * count)[:count]


def _is_plain(text: Span, count: int) -> bool:
    cells = text.uncommented().cells()[:count]
    whole = (cell.digits().text == cell.text.partition(" ")[0] for cell in cells)
    return len(cells) == count and all(whole) and None not in (read_number(c.text) for c in cells)


def _area(clause: Clause) -> _Area:
    """Changing terrain goes by four of the numbers, and moving units by all eight."""
    value = clause.value("maprect")
    x1, y1, x2, y2, x3, y3, x4, y4 = _numbers(value.span, 8) if value else [0] * 8
    if clause.word.name == "MOVEUNIT":
        x1, x2, y1, y4 = max(x1, x4), min(x2, x3), max(y1, y2), min(y3, y4)
    return _Area(range(x1, x2 + 1), range(y1, y4 + 1), clause.number("map") or 0)


def _rectangle(written: WrittenEvent, clause: Clause) -> Iterator[Finding]:
    value, area, grid = clause.value("maprect"), _area(clause), written.save.file.grid
    assert value is not None
    span, field, numbers = value.span, written.field(clause, "maprect"), _numbers(value.span, 8)
    if not _is_plain(span, 8):
        read = ",".join(map(str, numbers))
        yield written.flag(MISREAD, span.line, field, text=span.text, read=read, count="eight")
    elif not (area.columns and area.rows):
        meant = corners(numbers)
        is_rectangle = max(len({*numbers[::2]}), len({*numbers[1::2]})) <= 2
        fix = written.file.fix(span.uncommented(), meant, is_certain=is_rectangle)
        yield written.flag(
            CORNERS, span.line, field, fix, text=span.text, word=clause.word.name, meant=meant
        )
    elif grid.tile_at(max(0, area.columns.start), max(0, area.rows.start), area.map) is None:
        yield _off_map(written, span, field, f"{clause.word.name} affects no tile")


def _off_map(written: WrittenEvent, span: Span, field: str, outcome: str) -> Finding:
    grid = written.save.file.grid
    size = f"{grid.doubled_width - 1},{grid.height - 1}"
    return written.flag(OFF_MAP, span.line, field, text=span.text, outcome=outcome, size=size)


def _place(
    written: WrittenEvent, span: Span, field: str, outcome: str, map_number: int
) -> Iterator[Finding]:
    x, y = _numbers(span, 2)
    tile = written.save.file.grid.tile_at(x, y, map_number)
    if not _is_plain(span, 2):
        parts = span.uncommented().text.replace(".", " ").split()
        is_pair = len(parts) == 2 and all(map(str.isdecimal, parts))
        fix = (
            written.file.fix(span.uncommented(), ",".join(parts), is_certain=True)
            if is_pair
            else None
        )
        yield written.flag(
            MISREAD, span.line, field, fix, text=span.text, read=f"{x},{y}", count="two"
        )
    elif tile is None:
        yield _off_map(written, span, field, outcome)
    elif tile.x != x:
        fix = written.file.fix(span.digits(), str(tile.x))
        yield written.flag(BETWEEN_TILES, span.line, field, fix, text=span.text, meant=tile)


def _locations(
    written: WrittenEvent, clause: Clause, changed: Sequence[_Area]
) -> Iterator[Finding]:
    save, value = written.save, clause.value("locations")
    assert value is not None
    rows = locations_read(value)
    places = [Position(*_numbers(row, 2 + save.dialect.is_test_of_time)) for row in rows]
    causes = [_obstacle(written, clause, place, changed) for place in places]
    is_hopeless = all(causes) and all(_is_plain(row, 2) for row in rows)
    if is_hopeless:
        listed = "; ".join([f"{p} {cause}" for p, cause in zip(places, causes, strict=True)][:3])
        field = written.field(clause, "locations", 1)
        yield written.flag(
            NO_LOCATION, rows[0].line, field, unit=clause.text("unit"), causes=listed
        )
        return
    for number, (row, place) in enumerate(zip(rows, places, strict=True), 1):
        field = written.field(clause, "locations", number)
        yield from _place(written, row, field, "the game tries the next location", place.map)


def _obstacle(
    written: WrittenEvent, clause: Clause, place: Position, changed: Sequence[_Area]
) -> str:
    """Why the unit cannot appear there, if that is so."""
    save, grid = written.save, written.save.file.grid
    position = grid.tile_at(*place)
    if position is None:
        return "is off the map"
    domain = _domain(save, clause.text("unit"))
    if domain is None or any(area.covers(place) for area in changed):
        return ""
    terrain = grid.tile(position)["terrain"]
    name = named(save.names.terrains(place.map), terrain, "Terrain")
    if domain == _LAND_UNIT and terrain == _OCEAN:
        return f"is sea ({name})"
    if domain == _SHIP and terrain != _OCEAN:
        shore = grid.neighbours(position, AROUND).values()
        if not (position in save.city_owners and any(tile["terrain"] == _OCEAN for tile in shore)):
            return f"is land ({name}) without a port"
    # Only as play begins is it known who stands where.
    timing, game = written.event.timing(TURN), save.file.game
    owner = save.number_named("tribe", clause.text("owner"))
    if timing and timing.number == game["turn"] and not written.event.delay and owner is not None:
        holders = [save.city_owners] + [save.unit_owners] * (domain != _SHIP)
        if any(owners.get(position, owner) != owner for owners in holders):
            return "is held by another tribe"
    return ""


def _domain(save: SavedGame, unit: str) -> int | None:
    rules, row = save.text_files.rules, save.number_named("unit_type", unit)
    if rules is None or row is None or save.dialect.units is None:
        return None
    return rules.file.rows("UNITS")[row].number(_DOMAIN)
