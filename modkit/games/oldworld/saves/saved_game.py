"""A save together with the XML that explains it."""

from collections import Counter
from functools import cached_property
from pathlib import Path

from modkit.games.oldworld.saves.entities import City, Player, Settings, Tile, Unit
from modkit.games.oldworld.saves.infos import Infos
from modkit.games.oldworld.saves.reading import BadValue, ValueReader, word
from parsers.limits import HEX_MAP_SIDE
from parsers.oldworld.save import Record, SaveFile

_RIVER_EDGES = ("W", "SW", "SE")


class SavedGame:
    """The settings, players, cities, tiles and units of a save, each read on first use."""

    def __init__(self, path: Path, file: SaveFile, infos: Infos, *, has_mods: bool) -> None:
        """`has_mods` says that the user named the mods that it is played with."""
        self.path, self.file, self.infos, self.has_mods = path, file, infos, has_mods
        self._root, self._read = file.root, ValueReader()

    @cached_property
    def settings(self) -> Settings:
        game = Settings(self._root, **self._read.values(Settings, self._root))
        # `Version: 1.0.1+one+two=-123`, where the number may follow each name or only the last.
        mods = (part.partition("=")[0].strip() for part in (game.version or "").split("+")[1:])
        game.mods = tuple(filter(None, mods))
        if game.turn is not None:
            dates, end = self.infos.dates(game), self.infos.end_turn(game)
            game.date_label = dates(game.turn) if dates else None
            game.turns_left = None if end is None or game.game_over else max(0, end - game.turn)
        return game

    @cached_property
    def players(self) -> list[Player]:
        humans = {record.text() for record in self._root.children("Humans")}
        levels = dict(enumerate(record.text() for record in self._root.children("Difficulty")))
        players = []
        for number, record in self._read.by_id(self._root.all("Player")).items():
            points = self._read.history(record, "PointsHistory")
            rates = self._read.history(record, "YieldRateHistory/YIELD_CULTURE")
            player = Player(record, number, points, rates, **self._read.values(Player, record))
            player.team, player.human = self._team_of(number), str(number) in humans
            player.difficulty = levels.get(number)
            player.points = points[-1].value if points else None
            player.culture_rate_x10 = rates[-1].value if rates else None
            if self.cities:
                earned = [self.infos.victory_points(c) for c in self.cities if c.player == number]
                player.cities = len(earned)
                if self.infos.xml and None not in earned:
                    player.culture_points_from_cities = sum(filter(None, earned))
            players.append(player)
        return players

    @cached_property
    def cities(self) -> list[City]:
        staffed = self._root.all("Tile[Specialist]")
        specialists = Counter(t.text("CityTerritory") for t in staffed if word(t, "Specialist"))
        has_tiles, cities = self._root.text("Tile") is not None, []
        for number, record in self._read.by_id(self._root.all("City")).items():
            owner = self._read.number(record, "@Player")
            team = None if owner is None or owner < 0 else self._team_of(owner)
            city = City(record, number, team=team, **self._read.values(City, record, team))
            city.name = city.name or word(record, "NameType") or ""
            city.x, city.y = self._position(record, "@TileID") or (None, None)
            city.population = city.citizens + specialists[str(number)] if has_tiles else None
            city.threshold_x10 = self.infos.threshold_x10(city)
            cities.append(city)
        return cities

    @cached_property
    def tiles(self) -> list[Tile]:
        owners, tiles = {city.id: city.player for city in self.cities}, []
        for record in self._read.by_id(self._root.all("Tile")).values():
            if position := self._position(record, "@ID"):
                teams = {seen.tag.lstrip("T.") for seen in record.children("RevealedTurn")}
                teams.update(team.text() or "" for team in record.children("Revealed"))
                tile = Tile(record, frozenset(teams), *position, **self._read.values(Tile, record))
                if tile.city is None or tile.city < 0:
                    tile.city = None
                else:
                    tile.player = owners.get(tile.city)
                tile.rivers = tuple(
                    edge for edge in _RIVER_EDGES if record.text(f"River{edge}") not in (None, "-1")
                )
                tiles.append(tile)
        return tiles

    @cached_property
    def units(self) -> list[Unit]:
        homes = {unit: tile for tile in self.tiles for unit in tile.record.all("Unit")}
        return [
            Unit(unit, number, x=homes[unit].x, y=homes[unit].y, **self._read.values(Unit, unit))
            for number, unit in sorted(self._read.by_id(homes).items())
        ]

    @cached_property
    def player_names(self) -> dict[int, str]:
        names = {}
        for player in self.players:
            nation = self.infos.label(player.nation or f"Player {player.id}")
            names[player.id] = f"{nation} ({player.name})" if player.name else nation
        return names

    @cached_property
    def city_names(self) -> dict[int, str]:
        return {city.id: self.infos.label(city.name or f"City {city.id}") for city in self.cities}

    def owner_name(self, piece: City | Unit) -> str:
        if piece.player < 0:
            return self.infos.label(piece.tribe or "Nobody")
        return self.player_names.get(piece.player, f"Player {piece.player}")

    def bad_values(self) -> list[BadValue]:
        """This reads every part."""
        _ = self.settings, self.players, self.units
        return list(self._read.bad_values.values())

    def _position(self, record: Record, path: str) -> tuple[int, int] | None:
        tile, width = self._read.number(record, path), self.settings.map_width
        if tile is None:
            return None
        if not width or not 0 < width <= HEX_MAP_SIDE:
            cause = f"is not from 1 to {HEX_MAP_SIDE}: there is no map"
            self._read.note(self._root, "@MapWidth", cause)
        elif not 0 <= tile < width * HEX_MAP_SIDE:
            self._read.note(record, path, "lies far off the map, so it is not drawn")
        else:
            return tile % width, tile // width
        return None

    def _team_of(self, player: int) -> int:
        """Without a list of teams, each player is taken to be alone."""
        team = self._teams.get(player)
        return player if team is None else team

    @cached_property
    def _teams(self) -> dict[int, int | None]:
        return dict(enumerate(self._read.number(row, "") for row in self._root.children("Team")))
