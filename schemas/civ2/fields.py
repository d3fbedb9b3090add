"""The fields of a Civilization II file, named as in the layouts that store them.

Choices and lists that depend on a scenario's own names are filled in when it is read.
"""

from collections.abc import Sequence
from typing import Any

from schemas.civ2.names import BARBARIAN_LEVELS, GAME_MODES
from schemas.fields import INT16_MAX, INT16_MIN, TURNS, FieldSpec, Unit, ValueType

UNVERIFIED = "The meaning of this field is unverified."
LINKED = "other parts of the file depend on it"
DERIVED = "the game works it out"
_TENTHS = Unit("× 10%")


def numbered(labels: Sequence[str]) -> dict[str, str]:
    return {str(position): label for position, label in enumerate(labels)}


def number(name: str, low: int, high: int, help: str = "", **more: Any) -> FieldSpec:
    return FieldSpec(
        name, ValueType.INTEGER, required=True, help=help, minimum=low, maximum=high, **more
    )


def choice(name: str, help: str = "", **more: Any) -> FieldSpec:
    return FieldSpec(name, ValueType.INTEGER, required=True, help=help, **more)


def switch(name: str, help: str = "", **more: Any) -> FieldSpec:
    return FieldSpec(name, ValueType.BOOLEAN, required=True, help=help, **more)


def text(name: str, help: str = "", **more: Any) -> FieldSpec:
    return FieldSpec(name, required=True, help=help, **more)


def group(name: str, help: str = "", *children: FieldSpec, **more: Any) -> FieldSpec:
    return FieldSpec(name, ValueType.GROUP, children, required=True, help=help, **more)


def shown(name: str, help: str = "", why: str = LINKED) -> FieldSpec:
    return choice(name, help, locked=why)


_PLACE = (shown("x", "Doubled, as the game counts it."), shown("y"), shown("map"))
_DEFAULT_CALENDAR = {"0": "the default calendar"}
_RENAMING = "The events that name it follow a new name."

GAME = (
    number("turn", 0, INT16_MAX, "Events and the launch turn do not move with it."),
    number(
        "stored_date", INT16_MIN, INT16_MAX, "Shown until the next turn. Calendar edits set it."
    ),
    choice("difficulty", "With the two map flags, it picks the default schedule."),
    switch("large_map", "Picks a longer schedule. The game never works it out again."),
    switch("small_map", "Picks a shorter schedule. The game never works it out again."),
    number(
        "launch_turn",
        -1,
        INT16_MAX,
        "The turn of the first spaceship launch.",
        special={"-1": "no launch yet"},
    ),
    choice("barbarians", choices=numbered(BARBARIAN_LEVELS)),
    choice("mode", choices=numbered(GAME_MODES), locked=LINKED),
    shown("player", "The tribe that the player leads."),
    switch("decided", "The game is over, so it no longer ends by date.", locked=LINKED),
)
SCENARIO = (
    text("name"),
    number(
        "increment",
        INT16_MIN,
        INT16_MAX,
        "Years a turn, or months if negative.",
        special=_DEFAULT_CALENDAR,
    ),
    number(
        "start",
        INT16_MIN,
        INT16_MAX,
        "A turn's date is start + turn × increment - 1. Months count as year × 12 + month.",
        special=_DEFAULT_CALENDAR,
    ),
    number(
        "max_turns",
        0,
        INT16_MAX,
        "The number of the turn that ends the game.",
        special={"0": "no limit"},
        unit=TURNS,
    ),
    number("research_factor", 1, INT16_MAX, "10 is the normal cost of research."),
    shown("protagonist", "The tribe whose objectives are counted."),
    *(
        number(name, 0, INT16_MAX, unit=Unit("objectives"))
        for name in ("decisive_victory", "marginal_victory", "marginal_defeat", "decisive_defeat")
    ),
)
TRIBE_NAMES = (
    text(
        "name",
        f"Empty means the name in RULES.TXT, which ordinary games may use anyway. {_RENAMING}",
    ),
    text("adjective"),
    text("leader"),
)
TRIBE = (
    choice("government"),
    number("treasury", 0, 30_000, unit=Unit("gold")),
    number("tax", 0, 10, "Raising it takes from luxuries, then from science.", unit=_TENTHS),
    number("science", 0, 10, "Raising it takes from luxuries, then from tax.", unit=_TENTHS),
    choice("luxury", unit=_TENTHS, locked="it is what tax and science leave"),
    shown("researching"),
    group("advances", "The game's list of who knows each advance is kept in step."),
    group("treaties", f"Both tribes' records are kept in step. {UNVERIFIED}"),
    number(
        "sum_of_city_sizes",
        0,
        INT16_MAX,
        "While this is 0, losing a city is reported to cost the whole treasury. That is "
        "unverified.",
    ),
)
CITY = (
    text("name", _RENAMING),
    shown("owner"),
    number("size", 1, 127, "The game puts new citizens to work. Specialists leave before workers."),
    shown("building", "What the city is producing."),
    group("improvements", "A new palace replaces the tribe's old one."),
    number("food", 0, INT16_MAX, "In the food store."),
    number("shields", 0, INT16_MAX, "In the shield store."),
    *(
        shown(f"{name}_yield", "As last computed.", DERIVED)
        for name in ("food", "shield", "trade", "science", "tax")
    ),
    shown("specialists", why="the game assigns the citizens"),
    *_PLACE,
)
UNIT = (
    shown("type"),
    shown("owner"),
    switch("veteran", UNVERIFIED),
    number("damage", 0, 255, "Hit points lost. It must stay below those of the unit's type."),
    shown("orders", UNVERIFIED),
    shown("home_city"),
    *_PLACE,
)
WONDER = (choice("city", "The city that has it."),)
GROUND = (choice("terrain"), switch("river"))
WORKS = tuple(
    switch(name, f"Tribes go on seeing the tile as they last did. {UNVERIFIED}")
    for name in ("irrigation", "mine", "road", "railroad", "fortress", "pollution")
)
SITES = tuple(switch(name, locked=LINKED) for name in ("airbase", "transporter"))
