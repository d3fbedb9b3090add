"""The fields of a Civilization II save. Their names are those of the layouts that store them."""

from collections.abc import Sequence
from typing import Any

from schemas.civ2.names import BARBARIAN_LEVELS, DIFFICULTIES, GAME_MODES
from schemas.fields import TURNS, FieldSpec, Unit, ValueType

INT16_MIN, INT16_MAX = -32768, 32767
_LINKED = "other parts of the file depend on it"


def numbered(labels: Sequence[str]) -> dict[str, str]:
    return {str(number): label for number, label in enumerate(labels)}


def _number(name: str, low: int, high: int, help: str = "", **more: Any) -> FieldSpec:
    return FieldSpec(
        name, ValueType.INTEGER, required=True, help=help, minimum=low, maximum=high, **more
    )


def _choice(name: str, labels: Sequence[str], help: str = "", **more: Any) -> FieldSpec:
    return _number(name, 0, len(labels) - 1, help, choices=numbered(labels), **more)


def _switch(name: str, help: str = "", **more: Any) -> FieldSpec:
    return FieldSpec(name, ValueType.BOOLEAN, required=True, help=help, **more)


def _text(name: str, help: str = "") -> FieldSpec:
    return FieldSpec(name, required=True, help=help)


def _shown(name: str, help: str = "", why: str = _LINKED) -> FieldSpec:
    return FieldSpec(name, ValueType.INTEGER, required=True, help=help, locked=why)


_PLACE = (_shown("x", "Doubled, as the game counts it."), _shown("y"), _shown("map"))

FIELDS = {
    "game": (
        _number("turn", 0, INT16_MAX, "Events and the launch turn do not move with it."),
        _shown(
            "stored_date", "What the game shows until the next turn.", "it follows the calendar"
        ),
        _choice("difficulty", DIFFICULTIES, "With the two map flags, it picks the schedule."),
        _switch("large_map", "Picks a longer schedule. The game never works it out again."),
        _switch("small_map", "Picks a shorter schedule. The game never works it out again."),
        _number("launch_turn", -1, INT16_MAX, "The turn of the first spaceship launch, or -1."),
        _choice("barbarians", BARBARIAN_LEVELS),
        _choice("mode", GAME_MODES, locked=_LINKED),
        _shown("player", "The tribe that the player leads."),
        _switch("decided", "The game is over, so it no longer ends by date.", locked=_LINKED),
    ),
    "scenario": (
        _text("name"),
        _number(
            "increment",
            INT16_MIN,
            INT16_MAX,
            "Years a turn, or months if negative. 0 uses the default schedule.",
        ),
        _number(
            "start",
            INT16_MIN,
            INT16_MAX,
            "A turn's date is start + turn × increment - 1. Months count as year × 12 + month.",
        ),
        _number(
            "max_turns",
            0,
            INT16_MAX,
            "The number of the turn that ends the game; 0 for none.",
            unit=TURNS,
        ),
        _number("research_factor", 1, INT16_MAX, "10 is the normal cost of research."),
        _shown("protagonist", "The tribe whose objectives are counted."),
        *(
            _number(name, 0, INT16_MAX, unit=Unit("objectives"))
            for name in (
                "decisive_victory",
                "marginal_victory",
                "marginal_defeat",
                "decisive_defeat",
            )
        ),
    ),
    "city": (
        _text("name", "Events name cities as text, and stop matching a renamed one."),
        _shown("owner"),
        _shown("size"),
        *_PLACE,
        _number("food", 0, INT16_MAX, "In the food store."),
        _number("shields", 0, INT16_MAX, "In the shield store."),
    ),
    "unit": (
        _shown("type"),
        _shown("owner"),
        *_PLACE,
        _switch("veteran", "The meaning of this bit is unverified."),
        _shown("damage", "Hit points lost."),
        _shown("home_city"),
    ),
}
