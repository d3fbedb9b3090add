"""Inputs and reads that many Civilization IV rules share."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from modkit.games.civ4.data.entries import VALUE
from modkit.model.address import Address
from modkit.rules.inputs import Number, OneEntry, SomeEntries
from modkit.rules.rule import Chart, ChartStyle, Series
from modkit.rules.work import NoResultError, Row, Work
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


def define(work: Work, name: str) -> int:
    if not work.has(DEFINE, name):
        work.note(f"No file defines {name}, so the game takes it as 0.")
        return 0
    value = work.peek(DEFINE, name).child(VALUE)
    origin = value.origin if value else None
    if isinstance(origin, XmlOrigin) and (tag := tag_of(origin.element)) != DEFINE_INTEGER_TAG:
        work.text(DEFINE, name, VALUE)
        raise NoResultError(
            f"{origin.place.short}: {name} is given as {tag}. The game reads a whole number only "
            f"from {DEFINE_INTEGER_TAG}, and gets garbage here."
        )
    return work.integer(DEFINE, name, VALUE)


def python_has_a_say(work: Work, switch: str, effect: str) -> bool:
    """Whether a switch of PythonCallbackDefines.xml is on. If so, a caveat names it."""
    is_on = work.has(DEFINE, switch) and bool(define(work.aside(), switch))
    if is_on:
        work.caveat(f"{switch} is on, so the mod's Python has the last word: {effect}.")
    return is_on


def is_marked(work: Work, kind: str, entry_id: str, field: str) -> bool:
    """A switch that is off is not worth a link in the steps."""
    is_on = work.peek(kind, entry_id).text_of(field) == "1"
    return is_on and bool(work.integer(kind, entry_id, field))


def ticked(work: Work, kind: str, entry_id: str, field: str) -> list[str]:
    """The keys that a list of pairs switches on, such as a unit's free promotions."""
    rows = {row.node.key: row for row in work.rows(kind, entry_id, field) if row.node.children[1:]}
    return [key for key, row in rows.items() if work.integer_in(row, row.node.children[1].tag)]


def total(work: Work, kind: str, ids: Sequence[str], field: str) -> int:
    return work.wrapped(
        sum(work.integer(kind, entry, field) for entry in ids), f"the sum of {field}"
    )


def paired(work: Work, kind: str, entry_id: str, field: str, key: str) -> int:
    """The number that a list of pairs gives a key: the last, or 0 if it is not listed."""
    for row in reversed(work.rows(kind, entry_id, field)):
        if is_pair_for(row, key):
            return work.integer_in(row, row.node.children[1].tag)
    return work.integer_at(Address(kind, entry_id, field), None)


def is_pair_for(row: Row, key: str) -> bool:
    return row.node.key == key and len(row.node.children) > 1


def position(work: Work, kind: str, entry_id: str) -> int:
    work.peek(kind, entry_id)  # Says so if there is no such entry.
    return work.ids(kind).index(entry_id)


def bars_by(
    work: Work, kind: str, y_label: str, measure: Callable[[Work, str], int]
) -> tuple[Chart, dict[str, str]]:
    """A chart and details of a value for each entry of a kind, such as at every speed."""
    bars = []
    for entry_id in work.charted(work.ids(kind)):
        with suppress(NoResultError):  # A fault in one entry takes away only its bar.
            bars.append((work.name(kind, entry_id), measure(work.aside(), entry_id)))
    chart = Chart(ChartStyle.BARS, "", y_label, [Series(bars)])
    return chart, {name: f"{value:,}" for name, value in bars}
