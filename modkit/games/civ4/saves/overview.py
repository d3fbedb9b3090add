"""The state of a saved game, for programs and for people."""

from collections.abc import Iterable, Iterator
from typing import Any

from modkit.games.civ4.saves.entities import Player
from modkit.games.civ4.saves.saved_game import SavedGame
from modkit.model.address import Address
from modkit.model.entities import as_json
from modkit.model.sections import Section
from modkit.rules.rule import turns
from schemas.civ4.saves import TABLE_OF

Report = dict[str, Any]


def summary(save: SavedGame) -> Report:
    """It has identifiers and text tags, not in-game names, and so reads none of the game's text."""
    settings, players, has_body = save.settings, save.players, bool(save.body)
    cities = [as_json(city, "source", "buildings") for city in save.cities]
    return {
        "kind": "save",
        "version": save.file.version,
        **as_json(settings, "source"),
        "turns_left": settings.turns_left,
        "names_assumed": save.are_names_assumed,
        "missing": save.missing or None,
        "player_count": sum(not p.barbarian for p in players) if save.file.setup else None,
        "city_count": len(cities) if has_body else None,
        "players": [{"id": player.id, **as_json(player, "source")} for player in players],
        "cities": cities if has_body else None,
    }


def sections(save: SavedGame) -> list[Section]:
    players, mark = save.players, ", with assumed names" * save.are_names_assumed
    state = ("Gold", "Score", "Cities", "Anarchy") if save.body else ()
    governed = [player for player in players if player.alive and not player.barbarian]
    return [
        Section(f"Game{mark}", (), list(_game_rows(save))),
        Section(
            f"Players{mark}",
            ("Player", "Civilization", "Difficulty", *state),
            [tuple(_player_row(save, player)) for player in players],
            [Address("player", player.id) for player in players],
        ),
        Section(
            f"Civics{mark}",
            (),
            [
                (save.player_names[p.slot], _labels(save, "civics", p.civics or ()))
                for p in governed
            ],
            [Address("player", player.id, "civics") for player in governed],
        ),
    ]


def _labels(save: SavedGame, field: str, identifiers: Iterable[str | None]) -> str:
    names = (save.infos.label(TABLE_OF[field], i) for i in identifiers if i)
    return ", ".join(names) or "none"


def _game_rows(save: SavedGame) -> Iterator[tuple[str, str]]:
    settings, left = save.settings, save.settings.turns_left

    def named(field: str) -> str:
        return _labels(save, field, [getattr(settings, field)])

    if save.missing:
        yield "Header only", save.missing
    yield "Name", settings.name
    if settings.mod:
        yield "Mod", settings.mod
    if settings.turn is not None:
        yield "Turn", ": ".join(filter(None, [str(settings.turn), settings.date_label]))
    if settings.victory:
        yield "Won by", named("victory")
    elif save.body:
        yield "Turns left", "no end is coming" if left is None else f"{left:,}"
    yield "Speed", named("speed")
    yield "Starting era", named("era")
    size = f"{settings.map_width} × {settings.map_height}" if save.body else ""
    yield "Map", ", ".join(filter(None, [settings.map_script, named("world"), size]))
    if settings.options is not None:
        yield "Options", _labels(save, "options", settings.options)
    yield "Victories", _labels(save, "victories", settings.victories)
    doubt = ", which the mod may have changed" * save.are_names_assumed
    yield "Names from", f"{save.infos.title}{doubt}"


def _player_row(save: SavedGame, player: Player) -> Iterator[str]:
    role = " (eliminated)" if player.alive is False else " (human)" * player.human
    yield save.player_names[player.slot] + role
    yield _labels(save, "civilization", [player.civilization])
    yield _labels(save, "handicap", [player.handicap])
    if save.body:
        yield from (f"{number:,}" for number in (player.gold, player.score, player.cities))
        yield turns(player.anarchy_turns) if player.anarchy_turns else "none"
