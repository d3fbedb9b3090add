"""The state of a saved game, for programs and for people."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from modkit.games.oldworld.saves.entities import City, Player, Sample
from modkit.games.oldworld.saves.saved_game import SavedGame
from modkit.model.address import Address
from modkit.model.entities import as_json
from modkit.model.sections import Section

Report = dict[str, Any]
_COUNTED = ("Player", "Character", "City", "Tile", "Tile/Unit")


def summary(save: SavedGame) -> Report:
    game = as_json(save.settings, "record")
    winner = {"team": game.pop("winning_team"), "victory": game.pop("victory")}
    return {
        "kind": "save",
        **game,
        "winner": None if winner["team"] is None else winner,
        "elements": {path.rpartition("/")[2]: len(save.file.root.all(path)) for path in _COUNTED},
        "players": [_player_report(player) for player in save.players],
        "cities": [as_json(city, "record") for city in save.cities],
    }


def _player_report(player: Player) -> Report:
    def last(history: Sequence[Sample]) -> Report | None:
        return history[-1]._asdict() if history else None

    histories = ("points", "points_history", "culture_rate_x10", "culture_rate_history")
    return as_json(player, "record", *histories) | {
        "name": player.name or "",
        "points_history_length": len(player.points_history),
        "last_points": last(player.points_history),
        "last_culture_rate_x10": last(player.culture_rate_history),
    }


def sections(save: SavedGame) -> list[Section]:
    players, cities = save.players, save.cities
    return [
        Section("Game", (), [(title, text) for title, text in _game_rows(save) if text]),
        Section(
            "Players",
            ("Player", "Team", "Difficulty", "Cities", "Points", "Culture a turn"),
            [_player_row(save, player) for player in players],
            [Address("player", f"player:{player.id}") for player in players],
        ),
        Section(
            "Cities",
            ("City", "Owner", "Citizens", "Culture level", "Culture bar"),
            [_city_row(save, city) for city in cities],
            [Address("city", f"city:{city.id}") for city in cities],
        ),
    ]


def _game_rows(save: SavedGame) -> Iterator[tuple[str, str | None]]:
    settings = save.settings

    def named(*identifiers: str | None) -> str:
        return ", ".join(map(save.infos.label, filter(None, identifiers)))

    yield "Name", settings.name
    yield "Scenario", named(settings.scenario)
    if settings.turn is not None:
        yield "Turn", ": ".join(filter(None, [str(settings.turn), settings.date_label]))
    if settings.winning_team is not None:
        team = (p.id for p in save.players if p.team == settings.winning_team)
        winners = ", ".join(save.player_names[p] for p in team)
        yield "Won by", f"{winners or f'team {settings.winning_team}'}: {named(settings.victory)}"
    yield "Turns left", _number(settings.turns_left)
    yield "Saved on", settings.saved_on
    yield "Version", (settings.version or "").partition("+")[0].removeprefix("Version: ")
    yield "Mods", ", ".join(settings.mods) or (settings.version and "none")
    has_tiles = save.file.root.text("Tile") is not None
    size = f"{settings.map_width} tiles wide" if has_tiles else "no tiles in this file"
    yield "Map", named(settings.map_class, settings.map_size, size)
    yield "Opponents", named(settings.opponent_level, settings.development)
    yield "Tribes", named(settings.tribe_level)
    yield "Options", named(*settings.options)
    yield "Victories", named(*settings.victories)
    yield "DLC", named(*settings.content)
    unaided = "identifiers. The game's folder adds in-game names and culture thresholds."
    yield "Names from", save.infos.title or unaided


def _player_row(save: SavedGame, player: Player) -> tuple[str, ...]:
    return (
        save.player_names[player.id] + ", human" * player.human,
        str(player.team),
        save.infos.label(player.difficulty or ""),
        _number(player.cities) or "-",
        _number(player.points) or "-",
        _number(player.culture_rate_x10, 10) or "-",
    )


def _city_row(save: SavedGame, city: City) -> tuple[str, ...]:
    bar = (_number(x, 10) for x in (city.progress_x10, city.threshold_x10))
    return (
        save.city_names[city.id],
        save.owner_name(city),
        _number(city.citizens),
        save.infos.label(city.level or "") + f" +{city.step}" * bool(city.step),
        " of ".join(filter(None, bar)),
    )


def _number(value: int | None, divisor: int = 1) -> str:
    return "" if value is None else f"{Decimal(value) / divisor:,}"
