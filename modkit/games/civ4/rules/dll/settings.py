"""The made-up game's settings, which `CvGame`, `CvMap` and `CvInitCore` all answer for."""

from collections.abc import Callable
from typing import Any

from modkit.games.civ4.rules.dll.consulted import Remark, Unrepeatable
from modkit.games.civ4.rules.dll.entity import Answer, Entity, always, given
from modkit.games.civ4.rules.dll.run import Run
from modkit.games.civ4.rules.inputs import ERA, HANDICAP, SPEED, WORLD
from modkit.games.civ4.rules.kinds import ERAS, HANDICAPS, SPEEDS, WORLDS
from modkit.games.civ4.rules.player import Player
from modkit.interpreter.numbers import Unknown
from modkit.model.address import Address
from modkit.rules.context import Read
from modkit.rules.inputs import OneEntry
from parsers.cpp.program import Scope
from schemas.civ4.tables import DEFINE

_OPTIONS = "GameOptionInfo"
_PLOTS_TO_A_GRID_CELL = 4
_INPUT_FOR_OPTION = {"GAMEOPTION_NO_ESPIONAGE": "no_espionage"}
_RANDOM = Unknown("it draws a random number")


def _chosen(item: OneEntry) -> Callable[[Run], str]:
    """The rule's input, or what that is by default in the rules that have it."""

    def entry_id(run: Run) -> Any:
        if (value := run.given(item.name)) is None:
            value = run.assume(item.name, item.fallback(run.context.data), item.kind)
        return value

    return entry_id


speed_of, era_of, world_of, handicap_of = map(_chosen, (SPEED, ERA, WORLD, HANDICAP))


def starter(run: Run) -> Player:
    """The player, for asking what it starts with."""
    run.consulted.append(Unrepeatable("free technologies"))
    level = str(run.given("handicap") or HANDICAP.fallback(run.context.data))
    return Player(level, bool(run.given("ai")), era_of(run), civilization=run.given("civilization"))


def current_era(run: Run) -> Any:
    return run.given_or(
        "current_era", lambda: starter(run).first_era(run.context), ERAS, grows=True
    )


def of_the_world(run: Run, field: str) -> int:
    """For state that by default follows the size of the map."""
    world = world_of(run)
    value = run.context.integer(WORLDS, world, field)
    run.consulted.append(Read(Address(WORLDS, world, field), str(value)))
    return value


def _standard(define: str) -> Callable[[Run], str]:
    def entry_id(run: Run) -> str:
        run.consulted.append(Address(DEFINE, define, "value"))
        return run.context.peek(DEFINE, define).text_of("value")

    return entry_id


def _is_option(entity: Entity, option: int) -> bool:
    run = entity.run
    name = run.linker.enumerator_name(option, "GameOptionTypes", Scope()) or run.id_at(
        _OPTIONS, option
    )
    if name in _INPUT_FOR_OPTION and (is_on := run.given(_INPUT_FOR_OPTION[name])) is not None:
        return bool(is_on)
    is_on = run.assume(name, False)
    if (
        not is_on
        and run.context.has(_OPTIONS, name)
        and run.context.peek(_OPTIONS, name).text_of("bDefault") == "1"
    ):
        run.consulted.append(
            Remark(f"{name} is taken to be off, but the mod turns it on by default.")
        )
    return bool(is_on)


def _size(name: str, field: str) -> Answer:
    def plots(entity: Entity) -> int:
        run = entity.run
        return int(run.given(name) or _PLOTS_TO_A_GRID_CELL * of_the_world(run, field))

    return plots


def _as_entry(kind: str, chosen: Callable[[Run], str]) -> Answer:
    return lambda entity, *_: entity.run.entry(kind, chosen(entity.run))


SETTINGS: dict[str, Answer] = {
    **dict.fromkeys(("getGameSpeedType", "getGameSpeed"), _as_entry(SPEEDS, speed_of)),
    **dict.fromkeys(("getStartEra", "getEra"), _as_entry(ERAS, era_of)),
    "isOption": _is_option,
    "getOption": _is_option,
    **dict.fromkeys(("isMPOption", "getMPOption", "isDebugMode"), always(False)),
    **dict.fromkeys(("isGameMultiPlayer", "isNetworkMultiPlayer", "isHotSeat"), always(False)),
    **dict.fromkeys(("getSorenRandNum", "getMapRandNum"), always(_RANDOM)),
    "getHandicapType": _as_entry(HANDICAPS, handicap_of),
    "getCurrentEra": lambda entity: current_era(entity.run),
    "getWorldSize": _as_entry(WORLDS, world_of),
    "getSeaLevel": given("sea_level", _standard("STANDARD_SEALEVEL"), "SeaLevelInfo"),
    "getClimate": given("climate", _standard("STANDARD_CLIMATE"), "ClimateInfo"),
    "getCalendar": given("calendar", _standard("STANDARD_CALENDAR"), "CalendarInfo"),
    "getStartYear": given("start_year", lambda run: run.define("START_YEAR")),
    "getGridWidth": _size("map_width", "iGridWidth"),
    "getGridHeight": _size("map_height", "iGridHeight"),
    "getWBMapScript": given("is_scenario", False),
    "isWrapX": given("wrap_x", True),
    "isWrapY": given("wrap_y", False),
}
