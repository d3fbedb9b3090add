"""The layout of Beyond the Sword 3.19's saves. Only what Modkit reads has a name.

`slots` is the number of players that the game was compiled for, barbarians included. `n` has the
number of entries in each XML table, which a save depends on but does not store.
"""

from collections.abc import Mapping
from typing import Any

from construct import (
    Byte,
    If,
    IfThenElse,
    Int8sl,
    Int16sl,
    Int16ul,
    Int32sl,
    Int32ul,
    Padding,
    PrefixedArray,
    Struct,
    Switch,
    this,
)

Counts = Mapping[str, int]


def _ints(count: int) -> Any:
    return Padding(4 * count)


def _list(*item: Any) -> Any:
    return PrefixedArray(Int32ul, item[0] if len(item) == 1 else Struct(*item))


def _small(item: Any) -> Any:
    return PrefixedArray(Byte, item)


def _pool(name: str, *item: Any) -> tuple[Any, ...]:
    """A capacity, then four counters and a link for each place, and then the live objects."""
    return _list(_ints(1)), _ints(4), name / _list(*item)


def _named(kind: Any, names: str) -> list[Any]:
    return [name / kind for name in names.split()]


def _sum(n: Counts, **multiples: int) -> int:
    return sum(times * n[f"{table}Info"] for table, times in multiples.items())


STRING, WIDE = _list(Byte), _list(Int16ul)
_TEXT = Struct("text" / WIDE)

PREAMBLE = Struct(
    "version" / Int32sl, "mod" / STRING, STRING, _ints(1), "locks" / STRING[5], "core" / STRING
)
CHUNK = Struct("compressed" / STRING)
TRAILER = Struct("python_state" / STRING)

SETTINGS = Struct(
    *_named(Int32sl, "flag game_type"),
    "name" / WIDE,
    "passwords" / WIDE[2],
    "map_script" / WIDE,
    Padding(1),
    *_named(Int32sl, "world climate sea_level era speed turn_timer calendar map_options"),
    _ints(1),
    Int32sl[this.map_options],
    "victories" / _list(Byte),
)
"""The start of the init core. The game options follow, and their number is not stored."""


def slot_numbers(slots: int) -> Any:
    """The end of the init core."""
    return Struct(
        *_named(Int32sl[slots], "civilization leader team handicap"),
        _ints(2 * slots),
        "status" / Int32sl[slots],
        _ints(slots),
        Padding(2 * slots),
    )


def setup(slots: int) -> Any:
    """The turn and the player slots: from the game options to the end of the init core."""
    return Struct(
        Padding(6),
        *_named(Int32sl, "turn max_turns"),
        _ints(4),
        *_named(_TEXT[slots], "leader_names descriptions short_names adjectives"),
        "passwords" / WIDE[slots],
        "addresses" / STRING[2 * slots],
        Padding(slots),
        WIDE[slots],
        *slot_numbers(slots).subcons,
    )


def game(n: Counts, slots: int) -> Any:
    return Struct(
        "flag" / Int32sl,
        If(this.flag == 0, _ints(1)),
        *_named(Int32sl, "elapsed_turns start_turn start_year"),
        _ints(4),
        "city_count" / Int32sl,
        _ints(14),
        Padding(5),
        "handicap" / Int32sl,
        _ints(2),
        *_named(Int32sl, "winning_team victory state"),
        "script" / STRING,
        If(this.flag == 0, _ints(slots)),
        _ints(2 * slots),
        "score" / Int32sl[slots],
        _ints(3 * slots),
        _ints(_sum(n, Unit=1, UnitClass=1, BuildingClass=1, Project=1, Civic=1, Vote=1)),
        _ints(_sum(n, Religion=1, Corporation=1, VoteSource=3)),
        Padding(_sum(n, SpecialUnit=1, SpecialBuilding=1, Religion=1)),
        _ints(_sum(n, Religion=2)),
        "headquarters" / Int32sl[_sum(n, Corporation=2)],  # Each one's owner, then its city.
        _list(WIDE)[2],
        *_pool("deals", _ints(5), _list(_ints(3))[2]),
        *_pool("vote_selections", _ints(2), _list(_ints(4), WIDE)),
        *_pool("votes", _ints(6), WIDE),
        _ints(2),
        _list(_ints(5), WIDE, _ints(1)),  # The replay.
        _ints(1),
        *(_list(_ints(size)) for size in (5, 3, 2, 1)),
        _ints(1 + _sum(n, Building=2) + 4),
    )


def map_header(n: Counts) -> Any:
    return Struct(
        _ints(1),
        *_named(Int32sl, "map_width map_height"),
        _ints(5),
        *_named(Byte, "wrap_x wrap_y"),
        _ints(_sum(n, Bonus=2)),
    )


PLOT = Struct(
    _ints(1),
    *_named(Int16sl, "x y"),
    "area" / Int32sl,
    Padding(24),
    *_named(Byte, "north_of_river west_of_river"),
    Padding(2),
    "owner" / Int8sl,
    *_named(Int16sl, "plot_type terrain feature bonus improvement route"),
    Padding(32),
    *(_small(Padding(size)) for size in (4, 2, 1, 4, 2, 2, 2, 1, 1, 1, 2, 2)),
    "script" / STRING,
    _list(Padding(2)),
    _small(_list(Padding(1))),
    _small(_list(Padding(2))),
    _list(_ints(2)),
)


def areas(n: Counts, slots: int) -> Any:
    return Struct(
        *_pool("areas", Padding(37 + 4 * (101 * slots + _sum(n, Bonus=1, Improvement=1))))
    )


def team(n: Counts, slots: int) -> Any:
    return Struct(
        Padding(102),
        "id" / Int32sl,
        _ints(6 * slots + 8 + _sum(n, VoteSource=1)),
        "met" / Byte[slots],
        Padding(5 * slots),
        "masters" / Byte[slots],
        Padding(_sum(n, Victory=1)),
        _ints(_sum(n, Route=1)),
        "projects" / Int32sl[_sum(n, Project=1)],
        _ints(_sum(n, Project=1)),
        Int32sl[lambda this: sum(_numbers(this, "projects"))],
        _ints(_sum(n, Project=1, UnitClass=1, BuildingClass=1)),
        "obsolete_buildings" / Int32sl[_sum(n, Building=1)],
        _ints(_sum(n, Tech=2, Terrain=1, Victory=1)),
        "techs" / Byte[_sum(n, Tech=1)],
        Padding(_sum(n, Tech=1)),
        _ints(_sum(n, Improvement=3)),
        _list(_ints(1)),
        _ints(2 + 11 * slots),
    )


def _numbers(context: Any, name: str) -> Any:
    """An array, whether construct or a `Scanner` is reading."""
    return context[name] if isinstance(context, dict) else context.numbers(name)


def _city(n: Counts, slots: int) -> Any:
    return Struct(
        _ints(1),
        *_named(Int32sl, "id x y"),
        _ints(2),
        "founded" / Int32sl,
        _ints(1),
        "population" / Int32sl,
        _ints(11),
        *_named(Int32sl, "government_centers maintenance"),
        _ints(61),
        "occupation_turns" / Int32sl,
        _ints(4),
        Padding(4),
        "celebrating" / Byte,
        Padding(4),
        "owner" / Int32sl,
        _ints(2),
        "level" / Int32sl,
        _ints(29),  # Nine arrays of yields, then the rates of gold and research.
        "culture_rate" / Int32sl,
        _ints(37),
        "culture" / Int32sl[slots],
        Padding(8 * slots),
        "name" / WIDE,
        "script" / STRING,
        "barred_resources" / Int32sl[_sum(n, Bonus=1)],
        _ints(_sum(n, Bonus=1)),
        *_named(Int32sl[_sum(n, Bonus=1)], "resources produced_resources"),
        _ints(_sum(n, Project=1, Building=4, Unit=4, Specialist=4, Improvement=1)),
        _ints(_sum(n, Religion=2, UnitCombat=1, Promotion=1)),
        *_named(Int32sl[_sum(n, Building=1)], "buildings free_buildings"),
        Padding(21 + _sum(n, Religion=1)),
        "corporations" / Byte[_sum(n, Corporation=1)],
        _ints(2 * n["MAX_TRADE_ROUTES"]),
        _list(_ints(4)),
        Padding(55),
        *(_list(_ints(size)) for size in (1, 3, 3, 2, 2)),
        Padding(255 + 4 * slots + _sum(n, Emphasize=1)),
    )


def _unit(n: Counts) -> Any:
    return Struct(
        "flag" / Int32sl,
        Switch(this.flag, {0: Padding(3), 1: Padding(4)}),
        Padding(283),
        WIDE,
        "script" / STRING,
        Padding(_sum(n, Promotion=1)),
        _ints(_sum(n, Terrain=3, Feature=3, UnitCombat=1) + 4),
    )


_EVENT = (_ints(13), WIDE, WIDE)
_ARGUMENT = Struct("kind" / Int32sl, Switch(this.kind, {9: STRING, 10: WIDE}, Padding(8)))


def player(n: Counts, slots: int) -> Any:
    return Struct(
        "flag" / Int32sl,
        _ints(2),
        *_named(Int32sl, "population land"),
        _ints(1),
        "gold" / Int32sl,
        _ints(2),
        "golden_age_turns" / Int32sl,
        _ints(2),
        *_named(Int32sl, "anarchy_turns anarchy_cap anarchy_modifier golden_age_modifier"),
        _ints(20),
        "outside_units" / Int32sl,
        _ints(6),
        *_named(Int32sl, "extra_cost military_units"),
        _ints(29),
        "revolution_wait" / Int32sl,
        _ints(8),
        "capital" / Int32sl,
        _ints(9),
        *_named(Byte, "alive ever_alive"),
        Padding(7),
        "id" / Int32sl,
        _ints(1),
        "era" / Int32sl,
        _ints(2 + 47 + 2 * slots),
        Padding(53),
        "script" / STRING,
        _ints(_sum(n, Bonus=2, Improvement=1, Building=3, Feature=1, UnitClass=2, BuildingClass=2)),
        _ints(_sum(n, Hurry=1, SpecialBuilding=1, CivicOption=2, Religion=1, Corporation=1)),
        _ints(_sum(n, Upkeep=1, Specialist=1)),
        Padding(_sum(n, Tech=1, VoteSource=1)),
        "civics" / Int32sl[_sum(n, CivicOption=1)],
        _ints(_sum(n, Specialist=3, Improvement=3)),
        _list(_ints(1))[2],
        _list(WIDE),
        *_pool("plot_groups", _ints(3 + _sum(n, Bonus=1)), _list(_ints(2))),
        *_pool("cities", _city(n, slots)),
        *_pool("units", _unit(n)),
        *_pool("groups", Padding(25), _list(_ints(2)), _list(_ints(5)), Padding(34)),
        *_pool("events", *_EVENT),
        _list(WIDE, STRING, STRING, Padding(35)),  # Messages, then pop-ups and diplomacy.
        _list(Padding(22), WIDE, STRING[3], _list(WIDE, STRING)),
        _list(_ints(3), _list(_ints(3))[2], Padding(9), WIDE, _list(_ARGUMENT)),
        _list(_ints(2))[7],
        _list(_ints(1), *_EVENT)[2],
        _list(_ints(2))[4],
        IfThenElse(this.flag == 0, Padding(176), _list(_ints(1))),
        _ints(1),
        "event_modifier" / Int32sl,
        _ints(107 + 55 * slots),
        Padding(slots + 5),
        _list(_ints(1)),
        _ints(_sum(n, Bonus=1, UnitClass=1, UnitCombat=1) + slots),
    )


def statistics(n: Counts, players_ever_alive: int) -> Any:
    each = 32 + 4 * _sum(n, Unit=3, Building=1) + _sum(n, Religion=1)
    return Struct(_ints(2), STRING, Padding(players_ever_alive * each))
