"""A save's game, players and cities as conditions for a mod's previews."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress
from pathlib import PureWindowsPath

from modkit.games.civ4.data.locating import game_folder
from modkit.games.civ4.rules.kinds import HANDICAPS
from modkit.games.civ4.saves import columns
from modkit.games.civ4.saves.entities import City, Player
from modkit.games.civ4.saves.infos import infos_to_try
from modkit.games.civ4.saves.maintenance import Empire
from modkit.games.civ4.saves.saved_game import SavedGame
from modkit.rules.game_state import GameState, Scope
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Request
from parsers.civ4.save.body import Body
from parsers.civ4.save.file import SaveFile


def read_game_state(request: Request) -> GameState:
    save = _read_save(request)
    game, body = _game(save), save.body
    in_play = [player for player in save.players if player.alive is not False]
    owners = {player.slot: _player(save, player, game) for player in save.players}
    players = [owners[player.slot] for player in in_play if not player.barbarian]
    empires = {p.slot: Empire(save, body, p, owners[p.slot]) for p in save.players if body}
    cities = [
        _city(save, city, empires[city.owner], owners[city.owner])
        for city in save.cities
        if city.owner in empires
    ]
    shown = (
        columns.GAME if body else columns.GAME[:1] if save.file.setup else (),
        columns.PLAYERS if body else (),
        columns.CITIES,
    )
    notes = [*_notes(save, request)]
    return GameState(request.path, game, players, cities, shown, notes)


def _read_save(request: Request) -> SavedGame:
    """Positions mean what they did in the XML that was played with, which may not be this mod."""
    files, root = WorkingCopy(request.code_page), game_folder(request, is_required=True)
    file = files.parsed(request.path, SaveFile, files.code_page)
    with_mod = infos_to_try(request, root, file.mod, files)
    if _is_for(file.mod, request) or not request.mods:
        return SavedGame(request.path, file, with_mod)
    as_played = infos_to_try(replace(request, mods=()), root, file.mod, files)
    the_mod = (infos for infos in with_mod if not infos.is_stock)
    return SavedGame(request.path, file, chain(as_played, the_mod))


def _is_for(required_mod: str, request: Request) -> bool:
    return PureWindowsPath(required_mod).name.lower() in (m.name.lower() for m in request.mods)


def _notes(save: SavedGame, request: Request) -> Iterator[str]:
    mod = PureWindowsPath(save.file.mod).name
    if mod and not _is_for(mod, request):
        tried = request.mods[-1].name if request.mods else "the stock rules"
        yield f"The save was made with {mod}, not with {tried}."
    if save.body is None:
        yield (
            "Only the save's header was read, as the rest fits no XML at hand. It has no cities, "
            "empires or start year, and usual values stand in."
        )
    if save.are_names_assumed:
        yield f"The save's names are assumed: they come from {save.infos.title}."


def _game(save: SavedGame) -> Scope:
    settings, body = save.settings, save.body
    conditions: dict[str, object] = {
        name: getattr(settings, name)
        for name in ("speed", "world", "era", "calendar", "turn", "start_year", "max_turns")
    }
    conditions |= {
        "time_victory": "VICTORY_TIME" in settings.victories,
        "start_turn": settings.start_turn,
        "end_turn": settings.end_turn,
        "map_width": settings.map_width,
        "map_height": settings.map_height,
    }
    if settings.options is not None:
        conditions["no_espionage"] = "GAMEOPTION_NO_ESPIONAGE" in settings.options
    if body:
        alive = {player.team for player in save.players if player.alive and not player.barbarian}
        conditions |= {name: bool(body.map[name]) for name in ("wrap_x", "wrap_y")}
        conditions["teams_alive"] = len(alive)
        conditions["free_techs"] = False  # A team's are among those that it knows.
    return Scope("game", settings.name, conditions, facts={"Turn": settings.turn})


def _player(save: SavedGame, player: Player, game: Scope) -> Scope:
    traits = partial(columns.traits_of, player.leader or "", player.traits or ())
    conditions: dict[str, object] = {
        **_difficulties(save, player),
        "ai": not player.human and not player.barbarian,
        **columns.civilization(player.civilization),
        "traits": traits,
        "attacker_traits": traits,
        "team_size": sum(other.team == player.team for other in save.players),
    }
    facts: dict[str, object] = {"Played by": "human" if player.human else "computer"}
    if save.body:
        conditions |= _empire(save, save.body, player)
        facts["Cities"] = player.cities
    name = save.player_names[player.slot]
    return Scope(player.id, name, conditions, game, facts, player.human)


def _difficulties(save: SavedGame, player: Player) -> dict[str, object]:
    """Costs go by its own or its team's, and discounts and animals by the game's."""
    levels = save.infos.identifiers(HANDICAPS)

    def mean(players: Sequence[Player]) -> str | None:
        positions = [levels.index(p.handicap) for p in players if p.handicap in levels]
        return levels[sum(positions) // len(positions)] if positions else None

    living = [other for other in save.players if other.alive is not False]
    of_team = mean([other for other in living if other.team == player.team])
    if save.body:
        of_game = save.infos.named("handicap", save.body.game["handicap"])
    else:
        of_game = mean([other for other in living if other.human])
    found: dict[str, object] = {"combat_odds.handicap": of_game}
    if player.human:
        found["handicap"] = player.handicap
    else:
        found |= {"handicap": of_game, "own_handicap": player.handicap}
    return found | ({"tech.own_handicap": of_team} if of_team != player.handicap else {})


def _empire(save: SavedGame, body: Body, player: Player) -> dict[str, object]:
    record, infos = body.players[player.slot], save.infos
    stored = ("military_units", "outside_units", "extra_cost", "event_modifier")
    conditions: dict[str, object] = {name: record[name] for name in stored}
    conditions |= {
        "cities": player.cities,
        "population": player.population,
        "units": player.units,
        "civics": player.civics,
        "anarchy.civics": None,  # Those to change to, not those in force.
        "buildings": tuple(chain(*save.active_buildings(player).values())),
        "golden_age": bool(player.golden_age_turns),
        "in_anarchy": bool(player.anarchy_turns),
        "current_era": player.era,
    }
    if 0 <= player.team < len(body.teams):
        vassals = [n for n, team in enumerate(body.teams) if team.numbers("masters")[player.team]]
        techs = infos.identifiers("TechInfo")
        conditions["known"] = tuple(compress(techs, body.teams[player.team].numbers("techs")))
        met = body.teams[player.team].numbers("met")
        humans = {other.team for other in save.players if other.human and other.alive}
        conditions["met_human"] = any(
            met[n] for n in range(len(met)) if n in humans - {player.team}
        )
        conditions["vassal_cities"] = sum(
            other.cities or 0 for other in save.players if other.team in vassals
        )
    return conditions


def _city(save: SavedGame, city: City, empire: Empire, owner: Scope) -> Scope:
    conditions = {
        "culture": city.culture,
        "rate": city.culture_rate,
        "occupation": city.occupation_turns > 0,
        **columns.city_size(city.population),
        **empire.conditions(city),
    }
    facts = {
        "Owner": owner.name,
        "Size": city.population,
        "Culture": city.culture,
        "A turn": city.culture_rate,
    }
    name = save.infos.translated(city.name)
    return Scope(city.id, name, conditions, owner, facts, city.capital)
