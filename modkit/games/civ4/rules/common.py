"""Inputs and reads that many Civilization IV rules share."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from modkit.games.civ4.data.entries import VALUE
from modkit.model.address import Address
from modkit.rules.context import NoResultError, Row, RuleContext
from modkit.rules.inputs import Number, OneEntry, SomeEntries
from modkit.rules.rule import Chart, ChartStyle, Series
from modkit.xml.entries import XmlOrigin
from parsers.xml.document import tag_of
from schemas.civ4.tables import DEFINE, DEFINE_INTEGER_TAG

SPEEDS, WORLDS, ERAS = "GameSpeedInfo", "WorldInfo", "EraInfo"
BUILDINGS, VICTORIES = "BuildingInfo", "VictoryInfo"
HANDICAPS, CIVICS, TRAITS, UNITS = "HandicapInfo", "CivicInfo", "TraitInfo", "UnitInfo"
TECHS, CIVILIZATIONS, PROMOTIONS = "TechInfo", "CivilizationInfo", "PromotionInfo"
BUILDING_CLASSES, UNIT_CLASSES, OPTIONS = "BuildingClassInfo", "UnitClassInfo", "CivicOptionInfo"

SPEED = OneEntry("speed", "Speed", SPEEDS, "GAMESPEED_NORMAL")
WORLD = OneEntry("world", "Map size", WORLDS, "WORLDSIZE_STANDARD")
ERA = OneEntry("era", "Starting era", ERAS, "ERA_ANCIENT")
HANDICAP = OneEntry("handicap", "Difficulty", HANDICAPS, "HANDICAP_NOBLE")
TEAM_SIZE = Number("team_size", "Team size", 1, minimum=1, maximum=1000, is_minor=True)
OWNED_BUILDINGS = SomeEntries(
    "buildings", "Buildings", BUILDINGS, ("iAnarchyModifier", "iGoldenAgeModifier"), may_repeat=True
)
LEADER_TRAITS = SomeEntries("traits", "Traits", TRAITS)


def define(context: RuleContext, name: str) -> int:
    if not context.has(DEFINE, name):
        context.note(f"No file defines {name}, so the game takes it as 0.")
        return 0
    value = context.peek(DEFINE, name).child(VALUE)
    origin = value.origin if value else None
    if isinstance(origin, XmlOrigin) and (tag := tag_of(origin.element)) != DEFINE_INTEGER_TAG:
        context.text(DEFINE, name, VALUE)
        raise NoResultError(
            f"{origin.place.short}: {name} is given as {tag}. The game reads a whole number only "
            f"from {DEFINE_INTEGER_TAG}, and gets garbage here."
        )
    return context.integer(DEFINE, name, VALUE)


def python_has_a_say(context: RuleContext, switch: str, effect: str) -> bool:
    """Whether a switch of PythonCallbackDefines.xml is on. If so, a caveat names it."""
    is_on = context.has(DEFINE, switch) and bool(define(context.unrecorded(), switch))
    if is_on:
        context.caveat(f"{switch} is on, so the mod's Python has the last word: {effect}.")
    return is_on


def is_marked(context: RuleContext, kind: str, entry_id: str, field: str) -> bool:
    """A switch that is off is not worth a link in the steps."""
    is_on = context.peek(kind, entry_id).text_of(field) == "1"
    return is_on and bool(context.integer(kind, entry_id, field))


def ticked(context: RuleContext, kind: str, entry_id: str, field: str) -> list[str]:
    """The keys that a list of pairs switches on, such as a unit's free promotions."""
    rows = {
        row.node.key: row for row in context.rows(kind, entry_id, field) if row.node.children[1:]
    }
    return [key for key, row in rows.items() if context.integer_in(row, row.node.children[1].tag)]


def total(context: RuleContext, kind: str, ids: Sequence[str], field: str) -> int:
    return context.wrapped(
        sum(context.integer(kind, entry, field) for entry in ids), f"the sum of {field}"
    )


def paired(context: RuleContext, kind: str, entry_id: str, field: str, key: str) -> int:
    """The number that a list of pairs gives a key: the last, or 0 if it is not listed."""
    for row in reversed(context.rows(kind, entry_id, field)):
        if is_pair_for(row, key):
            return context.integer_in(row, row.node.children[1].tag)
    return context.integer_at(Address(kind, entry_id, field), None)


def is_pair_for(row: Row, key: str) -> bool:
    return row.node.key == key and len(row.node.children) > 1


def position(context: RuleContext, kind: str, entry_id: str) -> int:
    context.peek(kind, entry_id)  # Says so if there is no such entry.
    return context.ids(kind).index(entry_id)


def bars_by(
    context: RuleContext, kind: str, y_label: str, measure: Callable[[RuleContext, str], int]
) -> tuple[Chart, dict[str, str]]:
    """A chart and details of a value for each entry of a kind, such as at every speed."""
    bars = []
    for entry_id in context.charted(context.ids(kind)):
        with suppress(NoResultError):  # A fault in one entry takes away only its bar.
            bars.append((context.name(kind, entry_id), measure(context.unrecorded(), entry_id)))
    chart = Chart(ChartStyle.BARS, "", y_label, [Series(bars)])
    return chart, {name: f"{value:,}" for name, value in bars}
