"""A save's game, players and cities as conditions for a mod's previews."""

from collections.abc import Iterator
from decimal import Decimal

from modkit.base.words import listed
from modkit.games.oldworld.saves import columns
from modkit.games.oldworld.saves.data import SaveData
from modkit.games.oldworld.saves.entities import City, Player
from modkit.games.oldworld.saves.infos import DEFAULT_SCALE
from modkit.games.oldworld.saves.opening import set_up
from modkit.games.oldworld.saves.saved_game import SavedGame
from modkit.rules.game_state import GameState, Scope
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Request


def read_game_state(request: Request) -> GameState:
    data = set_up(request).load(WorkingCopy())
    assert isinstance(data, SaveData)
    save, settings = data.save, data.save.settings
    conditions = {
        "speed": settings.turn_scale or DEFAULT_SCALE,
        "turn": settings.turn,
        "development": settings.development,
        "time_victory": "VICTORY_TIME" in settings.victories,
    }
    game = Scope("game", settings.name or "", conditions, facts={"Turn": settings.turn})
    owners = {player.id: _player(save, player, game) for player in save.players}
    cities = [_city(save, c, owners[c.player]) for c in save.cities if c.player in owners]
    shown = columns.GAME if settings.turn else (), (), columns.CITIES
    notes = [*_notes(save, request)]
    return GameState(request.path, game, [*owners.values()], cities, shown, notes)


def _notes(save: SavedGame, request: Request) -> Iterator[str]:
    tried = {_letters(mod.name) for mod in request.mods}
    if others := [name for name in save.settings.mods if _letters(name) not in tried]:
        yield f"The save was made with {listed(others)}, and no mod of that name is loaded."
    if save.cities:
        yield "A save has no culture rate for a city, so each gets an even share of its nation's."
    else:
        yield "The save has no cities."


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def _player(save: SavedGame, player: Player, game: Scope) -> Scope:
    cities, rate = player.cities or 0, player.culture_rate_x10
    facts = {
        "Played by": "human" if player.human else "computer",
        "Cities": cities,
        "Culture a turn": None if rate is None else Decimal(rate) / 10,
    }
    conditions = {"rate": Decimal(rate // cities) / 10} if rate is not None and cities else {}
    name = save.player_names[player.id]
    return Scope(f"player:{player.id}", name, conditions, game, facts, player.human)


def _city(save: SavedGame, city: City, owner: Scope) -> Scope:
    progress = Decimal(city.progress_x10) / 10
    conditions = {
        "level": city.level,
        "step": city.step,
        "progress": progress,
        "population": city.population,
    }
    facts = {"Owner": owner.name, "Culture bar": progress, "A turn": owner.conditions.get("rate")}
    name = save.city_names[city.id]
    return Scope(f"city:{city.id}", name, conditions, owner, facts, city.capital)
