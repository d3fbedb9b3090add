"""A save's body. Its sections have no tags or sizes, so it is trusted only if they fill it."""

from collections.abc import Iterator, Sequence
from typing import Any

from parsers import limits
from parsers.civ4.save import layout
from parsers.civ4.save.file import SaveFile
from parsers.civ4.save.scanner import Record, Scanner
from parsers.errors import ParseError


class LayoutError(Exception):
    """The body does not fit the layout, with the numbers of entries that were tried."""

    def __init__(self, part: str, cause: str, offset: int, *, is_midway: bool) -> None:
        super().__init__(f"the walk lost step in {part}, where {cause}")
        self.offset = offset
        self.is_midway = is_midway
        """A record of the same layout did fit, so other XML is unlikely to be the reason."""


class Body:
    """The game, map, plots, teams and players in a save's inflated body."""

    def __init__(self, file: SaveFile, counts: layout.Counts, slots: int) -> None:
        self._data = file.data
        self._start = self._position = file.body_start
        self._part, self._is_midway = "", False
        self.sections: dict[str, int] = {}
        """Where each starts."""
        try:
            self._scan(counts, slots)
        except ParseError as error:
            offset = min(error.offset or self._start, len(self._data))
            raise LayoutError(self._part, error.cause, offset, is_midway=self._is_midway) from error

    def script_spans(self) -> Iterator[slice]:
        """What mods' Python has stored: pickles, which are never loaded and never shown."""
        pieces = (p.parts[name] for p in self.players for name in ("cities", "units"))
        for records in ([self.game], self.plots, self.players, *pieces):
            yield from (record.span("script") for record in records)

    def _scan(self, counts: layout.Counts, slots: int) -> None:
        self.game = self._one("game", layout.game(counts, slots))
        self.map = self._one("map", layout.map_header(counts))
        self.plots = self._plots(self.map["map_width"], self.map["map_height"])
        self._one("areas", layout.areas(counts, slots))
        self.teams = self._numbered("team", layout.team(counts, slots), slots)
        self.players = self._numbered("player", layout.player(counts, slots), slots)
        ever_alive = sum(bool(player["ever_alive"]) for player in self.players)
        self._one("statistics", layout.statistics(counts, ever_alive))
        self._is_midway = True
        _require(self._position == len(self._data), "bytes are left over")

    def _one(self, section: str, description: Any) -> Record:
        self.sections[section] = self._position
        return self._next(Scanner(description), f"the section '{section}'", is_midway=False)

    def _next(self, scanner: Scanner, part: str, *, is_midway: bool) -> Record:
        self._part, self._is_midway = part, is_midway
        record = scanner.read(self._data, self._position)
        self._start, self._position = self._position, record.end
        return record

    def _plots(self, width: int, height: int) -> Sequence[Record]:
        _require(
            min(width, height) > 0 and width * height <= limits.MAP_PLOTS, "the size is absurd"
        )
        scanner, plots, self.sections["plots"] = Scanner(layout.PLOT), [], self._position
        for number in range(width * height):
            # Any zeroes pass for the first plot, so only the second proves the layout.
            plot = self._next(scanner, f"plot {number}", is_midway=number > 1)
            _require((plot["y"], plot["x"]) == divmod(number, width), "its place is wrong")
            plots.append(plot)
        return plots

    def _numbered(self, noun: str, description: Any, count: int) -> Sequence[Record]:
        """Only the next record's number proves that one ended in the right place."""
        scanner, self.sections[f"{noun}s"] = Scanner(description), self._position
        records: list[Record] = []
        for number in range(count):
            is_proven = any(map(_has_every_part, records[:-1]))
            record = self._next(scanner, f"{noun} {number}", is_midway=is_proven)
            _require(record["id"] == number, "its number is wrong")
            owners = {city["owner"] for city in record.parts["cities"]}
            _require(owners <= {number}, "a city has another owner")
            records.append(record)
        return records


def _has_every_part(record: Record) -> bool:
    return all(record.parts[name] for name in ("cities", "units") if name in record)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ParseError(otherwise)
