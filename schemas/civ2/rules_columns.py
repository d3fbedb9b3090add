"""The columns of RULES.TXT's tables, in the order in which a row has them."""

from typing import Any

from schemas.civ2.fields import choice, number, numbered, text
from schemas.fields import TURNS, FieldSpec, Unit

NO_PREREQUISITE, DISABLED = "nil", "no"
PREREQUISITE_COLUMNS = ("prerequisite", "prerequisite_2", "obsoleted_by")
TERRAIN_CHANGE_COLUMNS = ("irrigate", "mine", "transform")
_NAME = text("name")


def _byte(name: str, help: str = "", **more: Any) -> FieldSpec:
    return number(name, 0, 127, help, **more)


def _work(name: str) -> tuple[FieldSpec, ...]:
    return (
        text(name, "Whether it can be done, or the terrain that it makes."),
        _byte(f"{name}_bonus"),
        number(f"{name}_turns", 0, 255, unit=TURNS),
        number(
            f"{name}_government",
            0,
            255,
            "The least with which the computer does it.",
            special={"0": "never"},
        ),
    )


_ROLES = (
    "Attack",
    "Defence",
    "Navy",
    "Air superiority",
    "Transport",
    "Settle",
    "Diplomacy",
    "Trade",
)
UNIT_TYPE = (
    _NAME,
    text("obsoleted_by"),
    choice("domain", choices=numbered(("Land", "Air", "Sea"))),
    _byte("moves"),
    _byte("range", "Turns that an aircraft can stay out.", special={"0": "needs no fuel"}),
    _byte("attack", special={"0": "cannot attack", "99": "is a nuclear weapon"}),
    _byte("defence"),
    number("hit_points", 1, 12, "The game keeps them in one byte.", unit=Unit("× 10")),
    _byte("firepower"),
    _byte("cost", unit=Unit("× 10 shields")),
    _byte("hold", "How many units it carries.", special={"0": "carries none"}),
    choice("role", choices=numbered(_ROLES)),
    text("prerequisite"),
    text("abilities", "A 0 or 1 for each special ability."),
)
IMPROVEMENT = (
    _NAME,
    number("cost", 0, 255, unit=Unit("× 10 shields")),
    number("upkeep", 0, 255, unit=Unit("gold a turn")),
    text("prerequisite"),
)
ADVANCE = (
    _NAME,
    number("value", -128, 127, "How much the computer wants it."),
    number("modifier", -128, 127, "Added for civilized leaders, taken off for warlike ones."),
    text("prerequisite"),
    text("prerequisite_2"),
    choice("epoch", choices=numbered(("Ancient", "Renaissance", "Industrial", "Modern"))),
    choice("category", choices=numbered(("Military", "Economic", "Social", "Academic", "Applied"))),
)
TERRAIN = (
    _NAME,
    _byte("move_cost"),
    _byte("defence", unit=Unit("× 50%")),
    _byte("food"),
    _byte("shields"),
    _byte("trade"),
    *_work("irrigate"),
    *_work("mine"),
    text("transform", "The terrain that engineers make of it."),
)
COSMIC = (number("value", -(10**9) + 1, 10**9 - 1),)
# By the name after the @: the kind of its entries, that kind's title, and the columns.
TABLES = {
    "UNITS": ("unit_type", "Unit types", UNIT_TYPE),
    "IMPROVE": ("improvement", "Improvements", IMPROVEMENT),
    "CIVILIZE": ("advance", "Advances", ADVANCE),
    "TERRAIN": ("terrain", "Terrain", TERRAIN),
    **{f"TERRAIN{n}": (f"terrain{n}", f"Terrain of map {n}", TERRAIN) for n in (1, 2, 3)},
    "COSMIC": ("cosmic", "Cosmic numbers", COSMIC),
    "ENDWONDER": ("endwonder", "Wonders' expiry", (text("obsoleted_by"),)),
}
# How many lines the game takes after each marker: before Test of Time, and from it on.
ROWS_READ = {
    "COSMIC": (22, 32),
    "CIVILIZE": (100, 100),
    "IMPROVE": (67, 68),
    "ENDWONDER": (28, 28),
    "UNITS": (62, 80),
    "TERRAIN": (33, 33),
    "GOVERNMENTS": (7, 7),
    "LEADERS": (21, 21),
    "CARAVAN": (16, 16),
    "ORDERS": (11, 12),
    "DIFFICULTY": (6, 6),
    "ATTITUDES": (9, 9),
    **{f"TERRAIN{n}": (0, 33) for n in (1, 2, 3)},
}
OPEN_ENDED_TABLES = ("CIVILIZE", "UNITS")
"""A blank line or a comment ends these early."""
LENGTHENED_TABLES = (*OPEN_ENDED_TABLES, "TERRAIN", "TERRAIN1", "TERRAIN2", "TERRAIN3")
"""The Patch Project can read more rows of these."""

# The rows that are odds, scales or box sizes, for which 0 has no meaning.
COSMIC_DIVISORS = (0, 1, 3, 4, 8, 11, 20)
# Multiplayer Gold takes the nearest of these in place of any other number.
COSMIC_RANGES = (
    *((1, 10), (1, 100), (0, 10), (4, 20), (4, 20), (0, 10), (0, 10), (4, 12), (10, 100), (4, 50)),
    *((4, 50), (3, 10), (5, 100), (0, 8), (0, 8), (0, 8), (1, 20), (0, 100), (0, 100), (4, 100)),
    *((25, 200), (0, 10)),
)
# Test of Time has ten more, which go by the comments in its file.
COSMIC_NAMES = (
    "Road movement multiplier",
    "Odds against losing a trireme",
    "Food eaten by a citizen",
    "Food box rows",
    "Shield box rows",
    "Food for settlers, up to Monarchy",
    "Food for settlers, from Communism",
    "Content citizens on Chieftain",
    "Riot factor",
    "Largest city without an aqueduct",
    "Largest city without sewers",
    "Research cost factor",
    "Transformation time",
    "Free units under Monarchy",
    "Free units under Communism",
    "Free units under Fundamentalism",
    "Palace distance under Communism",
    "Science lost under Fundamentalism",
    "Penalty for changing production",
    "Paradrop range",
    "Spaceship flight time factor",
    "Highest science rate under Fundamentalism",
)
