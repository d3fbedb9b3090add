"""From a save's XML to plain values. What makes no sense is left out and noted, not refused."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from modkit.games.oldworld.saves.entities import City, Player, Sample, Settings, Tile, Unit
from parsers.limits import HEX_MAP_SIDE
from parsers.oldworld.save import Record, SaveFile
from schemas.fields import INT32_MAX, INT32_MIN, ValueType, read_integer
from schemas.oldworld import save_fields
from schemas.oldworld.save_fields import RIVER_EDGES, Field


class BadValue(NamedTuple):
    """A value that was passed over, and why."""

    record: Record
    path: str
    cause: str


class StoredGame:
    """The settings, players, cities, tiles and units of a save, each read on first use."""

    def __init__(self, file: SaveFile) -> None:
        self.file = file
        self._root = file.root
        self._bad_values: dict[tuple[object, str], BadValue] = {}

    @cached_property
    def settings(self) -> Settings:
        values = self._values(self._root, save_fields.GAME)
        # `Version: 1.0.1+one+two=-123`, where the number may follow each name or only the last.
        mods = (part.partition("=")[0].strip() for part in (values["version"] or "").split("+")[1:])
        return Settings(self._root, mods=tuple(filter(None, mods)), **values)

    @cached_property
    def players(self) -> list[Player]:
        humans = {record.text() for record in self._root.children("Humans")}
        levels = dict(enumerate(record.text() for record in self._root.children("Difficulty")))
        return [
            Player(
                record,
                id=number,
                team=self._team_of(number),
                human=str(number) in humans,
                difficulty=levels.get(number),
                points_history=self._history(record, "PointsHistory"),
                culture_rate_history=self._history(record, "YieldRateHistory/YIELD_CULTURE"),
                **self._values(record, save_fields.PLAYER),
            )
            for number, record in self._numbered(self._root.all("Player")).items()
        ]

    @cached_property
    def cities(self) -> list[City]:
        staffed = self._root.all("Tile[Specialist]")
        specialists = Counter(t.text("CityTerritory") for t in staffed if _word(t, "Specialist"))
        has_tiles, cities = self._root.text("Tile") is not None, []
        for number, record in self._numbered(self._root.all("City")).items():
            owner = self._number(record, "@Player")
            team = None if owner is None or owner < 0 else self._team_of(owner)
            values = self._values(record, save_fields.CITY, team)
            values["name"] = values["name"] or _word(record, "NameType") or ""
            x, y = self._position(record, "@TileID") or (None, None)
            people = values["citizens"] + specialists[str(number)] if has_tiles else None
            cities.append(City(record, id=number, team=team, x=x, y=y, population=people, **values))
        return cities

    @cached_property
    def tiles(self) -> list[Tile]:
        owners, tiles = {city.id: city.player for city in self.cities}, []
        for record in self._numbered(self._root.all("Tile")).values():
            if position := self._position(record, "@ID"):
                values = self._values(record, save_fields.TILE)
                if values["city"] is not None and values["city"] < 0:
                    values["city"] = None
                values["rivers"] = tuple(
                    edge for edge in RIVER_EDGES if record.text(f"River{edge}") not in (None, "-1")
                )
                teams = {seen.tag.lstrip("T.") for seen in record.children("RevealedTurn")}
                teams.update(team.text() or "" for team in record.children("Revealed"))
                owner, seen = owners.get(values["city"]), frozenset(teams)
                tiles.append(Tile(record, *position, player=owner, revealed_to=seen, **values))
        return tiles

    @cached_property
    def units(self) -> list[Unit]:
        homes = {unit: tile for tile in self.tiles for unit in tile.record.all("Unit")}
        return [
            Unit(unit, n, x=homes[unit].x, y=homes[unit].y, **self._values(unit, save_fields.UNIT))
            for n, unit in sorted(self._numbered(homes).items())
        ]

    def bad_values(self) -> list[BadValue]:
        """This reads every part."""
        _ = self.settings, self.players, self.units
        return list(self._bad_values.values())

    def _values(
        self, record: Record, fields: Sequence[Field], team: int | None = None
    ) -> dict[str, Any]:
        return {
            field.name: self._value(record, field, field.path.format(team=team))
            for field in fields
            if field.path
        }

    def _value(self, record: Record, field: Field, path: str) -> object:
        match field.type:
            case ValueType.INTEGER:
                number = self._number(record, path)
                return field.absent if number is None else number
            case ValueType.BOOLEAN:
                return record.text(path) is not None
            case ValueType.GROUP:
                # A row is its tag, unless it gives a choice, as `<LAWCLASS_X>LAW_Y</…>` does.
                rows = ((row.tag, row.text() or "") for row in record.children(path))
                return tuple(text if text[:1].isalpha() else tag for tag, text in rows)
        return _word(record, path)

    def _number(self, record: Record, path: str) -> int | None:
        if not (text := record.text(path)):
            return None
        number = read_integer(text.strip())
        if number is not None and INT32_MIN <= number <= INT32_MAX:
            return number
        self._note(record, path, "is not a 32-bit whole number, so it was passed over")
        return None

    def _numbered(self, records: Iterable[Record]) -> dict[int, Record]:
        found: dict[int, Record] = {}
        for record in records:
            number = self._number(record, "@ID")
            if number is None or number in found:
                self._note(record, "@ID", f"is missing or used twice, so this {record.tag} is out")
            else:
                found[number] = record
        return found

    def _position(self, record: Record, path: str) -> tuple[int, int] | None:
        tile, width = self._number(record, path), self.settings.map_width
        if tile is None:
            return None
        if not width or not 0 < width <= HEX_MAP_SIDE:
            self._note(self._root, "@MapWidth", f"is not from 1 to {HEX_MAP_SIDE}: there is no map")
        elif not 0 <= tile < width * HEX_MAP_SIDE:
            self._note(record, path, "lies far off the map, so it is not drawn")
        else:
            return tile % width, tile // width
        return None

    def _history(self, record: Record, path: str) -> tuple[Sample, ...]:
        rows = ((read_integer(row.tag[1:]), self._number(row, "")) for row in record.children(path))
        return tuple(sorted(Sample(t, v) for t, v in rows if t is not None and v is not None))

    def _team_of(self, player: int) -> int:
        """Without a list of teams, each player is taken to be alone."""
        team = self._teams.get(player)
        return player if team is None else team

    @cached_property
    def _teams(self) -> dict[int, int | None]:
        return dict(enumerate(self._number(row, "") for row in self._root.children("Team")))

    def _note(self, record: Record, path: str, cause: str) -> None:
        self._bad_values.setdefault((record.element, path), BadValue(record, path, cause))


def _word(record: Record, path: str) -> str | None:
    text = record.text(path)
    return None if text in ("", "NONE") else text
