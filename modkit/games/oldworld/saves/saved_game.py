"""A save together with the XML that explains it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from modkit.games.oldworld.saves.entities import City, Entity, Player, Tile, Unit
from modkit.games.oldworld.saves.infos import Infos
from modkit.games.oldworld.saves.reading import StoredGame


@dataclass
class SavedGame:
    """What a save stores, with the names and numbers that the XML adds to it."""

    path: Path
    stored: StoredGame
    infos: Infos
    has_mods: bool
    """The user named the mods that it is played with."""

    @cached_property
    def date_label(self) -> str | None:
        settings = self.stored.settings
        dates = self.infos.dates(settings)
        return dates(settings.turn) if dates and settings.turn is not None else None

    @cached_property
    def turns_left(self) -> int | None:
        settings = self.stored.settings
        end = self.infos.end_turn(settings)
        if end is None or settings.turn is None or settings.game_over:
            return None
        return max(0, end - settings.turn)

    @cached_property
    def player_names(self) -> dict[int, str]:
        names = {}
        for player in self.stored.players:
            nation = self.infos.label(player.nation or f"Player {player.id}")
            names[player.id] = f"{nation} ({player.name})" if player.name else nation
        return names

    @cached_property
    def city_names(self) -> dict[int, str]:
        return {
            city.id: self.infos.label(city.name or f"City {city.id}") for city in self.stored.cities
        }

    def owner_name(self, piece: City | Unit) -> str:
        if piece.player < 0:
            return self.infos.label(piece.tribe or "Nobody")
        return self.player_names.get(piece.player, f"Player {piece.player}")

    def values(self, entity: Entity) -> dict[str, Any]:
        """What is stored, and what is worked out from it, by field."""
        values = {name: value for name, value in vars(entity).items() if name != "record"}
        match entity:
            case Player():
                return values | self._player_values(entity)
            case City():
                return values | {"threshold_x10": self.infos.threshold_x10(entity)}
            case Tile() | Unit():
                return values
        return values | {"date_label": self.date_label, "turns_left": self.turns_left}

    def _player_values(self, player: Player) -> dict[str, int | None]:
        cities = [city for city in self.stored.cities if city.player == player.id]
        points = [self.infos.victory_points(city) for city in cities]
        is_known = bool(self.infos.xml and self.stored.cities) and None not in points
        rates = player.culture_rate_history
        return {
            "cities": len(cities) if self.stored.cities else None,
            "points": player.points_history[-1].value if player.points_history else None,
            "culture_rate_x10": rates[-1].value if rates else None,
            "culture_points_from_cities": sum(filter(None, points)) if is_known else None,
        }
