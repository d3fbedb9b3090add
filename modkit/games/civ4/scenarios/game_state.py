"""A scenario's opening turn as conditions for a mod's previews."""

from contextlib import suppress
from functools import partial

from modkit.games.civ4.saves import columns
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.entries import BlockEntry
from modkit.games.civ4.scenarios.opening import set_up
from modkit.games.civ4.scenarios.scenario import number_in
from modkit.games.civ4.scenarios.schedule import Schedule, Settings
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.game_state import GameState, Scope
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Request

_NOTE = (
    "A scenario stores no culture rates, and leaves the difficulty and the human to the player. "
    "What it does not set has its usual value."
)


def read_game_state(request: Request) -> GameState:
    data = set_up(request).load(WorkingCopy(request.code_page))
    assert isinstance(data, ScenarioData)
    scenario, game, notes = data.scenario, _game(data), [_NOTE]
    owners = {slot: _player(data, slot, game) for slot in data.owner_names}
    cities = [
        _city(data, entry, owners[slot])
        for entry in scenario.entries("city")
        if (slot := scenario.owner(entry.block)) in owners
    ]
    mods = [mod.name for mod in data.infos.mods]
    if scenario.mod_name and scenario.mod_name.lower() not in map(str.lower, mods):
        tried = mods[-1] if mods else "the stock rules"
        notes.insert(0, f"The scenario was made for {scenario.mod_name}, not for {tried}.")
    players = [owners[slot] for slot in scenario.players]
    shown = columns.GAME, columns.ANARCHY, [*columns.CULTURE[:2], columns.GROWTH]
    return GameState(scenario.path, game, players, cities, shown, notes)


def _game(data: ScenarioData) -> Scope:
    context, scenario = RuleContext(data), data.scenario
    settings, size = Settings(context), (scenario.map or {}).get("world size")
    listed = context.peek("game", "game").child("Options")
    conditions: dict[str, object] = {
        "speed": settings.type("Speed"),
        "era": settings.type("Era"),
        "calendar": settings.type("Calendar"),
        "world": None if size == "NONE" else size,
        "start_year": settings.number("StartYear"),
        "turn": settings.number("GameTurn"),
        "max_turns": settings.number("MaxTurns"),
        "time_victory": settings.has_time_victory,
        "no_espionage": any(
            row.text == "GAMEOPTION_NO_ESPIONAGE" for row in (listed.children if listed else ())
        ),
    }
    with suppress(NoResultError):  # The date's column then gives the reason.
        schedule = Schedule(context)
        conditions |= {"turn": schedule.first, "end_turn": schedule.end}
        conditions |= {"start_turn": schedule.first, "inflation.max_turns": max(0, schedule.limit)}
    return Scope("game", scenario.path.stem, conditions, facts={"Turn": conditions["turn"]})


def _player(data: ScenarioData, slot: int, game: Scope) -> Scope:
    scenario = data.scenario
    texts = scenario.texts(scenario.players[slot]) if slot in scenario.players else {}
    own = [scenario.texts(b) for b in scenario.file.blocks["City"] if scenario.owner(b) == slot]
    team = data.table("team").get(f"team:{texts.get('Team')}")
    techs = team.root.child("Techs") if team else None
    traits = partial(columns.traits_of, texts.get("LeaderType", ""), ())
    conditions = {
        **columns.civilization(None if texts.get("CivType") == "NONE" else texts.get("CivType")),
        "known": tuple(row.text for row in techs.children) if techs else None,
        "cities": len(own),
        "population": sum(number_in(city, "CityPopulation", 1) for city in own),
        "traits": traits,
        "attacker_traits": traits,
    }
    is_playable = bool(texts) and texts.get("PlayableCiv") != "0"
    name, facts = data.owner_names[slot] or f"Player {slot}", {"Cities": len(own)}
    return Scope(f"player:{slot}", name, conditions, game, facts, is_playable)


def _city(data: ScenarioData, entry: BlockEntry, owner: Scope) -> Scope:
    texts, slot = data.scenario.texts(entry.block), data.scenario.owner(entry.block)
    culture = number_in(texts, f"Player{slot}Culture", number_in(texts, "CityCulture", 0))
    size = number_in(texts, "CityPopulation", 1)
    conditions = {"culture": culture, **columns.city_size(size)}
    facts = {"Owner": owner.name, "Size": size, "Culture": culture}
    return Scope(entry.id, data.name(entry) or entry.id, conditions, owner, facts)
