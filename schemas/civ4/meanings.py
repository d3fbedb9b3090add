"""Units and help for Civilization IV fields and defines."""

from dataclasses import replace

from schemas.civ4.references import define_target, field_target
from schemas.fields import (
    PERCENT,
    TURNS,
    FieldSpec,
    Unit,
    ValueType,
    is_decimal,
    read_integer,
    type_by_prefix,
)

_POINTS = Unit("anarchy points")
_HAMMERS = Unit("hammers")

# Keyed by `Entry/Tag` or by `Tag`.
_FIELDS: dict[str, tuple[Unit | None, str]] = {
    "Type": (None, "The identifier that other entries use. Changing it does not change them."),
    "Description": (None, "The text key of the in-game name."),
    "iAnarchyLength": (_POINTS, "Added when this civic is adopted."),
    "iAnarchyModifier": (PERCENT, "Changes anarchy and its cooldown. -100 abolishes anarchy."),
    "iMaxAnarchy": (TURNS, "The longest anarchy for this trait. 0 abolishes it; -1 is no limit."),
    "iNumCitiesAnarchyPercent": (PERCENT, "The share of an anarchy point that each city adds."),
    "GameSpeedInfo/iAnarchyPercent": (PERCENT, "Scales anarchy, but never below 1 turn."),
    "EraInfo/iAnarchyPercent": (PERCENT, "Scales anarchy in games that start in this era."),
    "iGoldenAgePercent": (PERCENT, "Scales the length of golden ages."),
    "iGoldenAgeModifier": (PERCENT, "Lengthens the owner's golden ages."),
    "iCulturePercent": (PERCENT, "Never read by the stock game: edit the culture levels instead."),
    "SpeedThresholds": (None, "The culture needed at each speed. A missing speed needs none."),
    "CultureLevelInfo/iThreshold": (Unit("culture"), "A city's total culture at this level."),
    "iCityDefenseModifier": (PERCENT, "A city's defence at this level. Walls do not add to it."),
    "CityCulture": (None, "The level that the cities must reach for this victory."),
    "iNumCultureCities": (Unit("cities"), "How many cities must reach that level."),
    "bEndScore": (None, "The game ends on its last turn, and the best score wins."),
    "GameTurnInfos": (None, "The calendar's steps, in order. The last goes on for ever."),
    "iMonthIncrement": (Unit("yr a turn", 12), "Months that pass on each turn of this step."),
    "iTurnsPerIncrement": (TURNS, "How long this step lasts."),
    "iStartPercent": (PERCENT, "The share of the game's turns skipped by starting in this era."),
    "iGrowthPercent": (PERCENT, "Scales the food that a city needs to grow."),
    "iTrainPercent": (PERCENT, "Scales the cost of units."),
    "iConstructPercent": (PERCENT, "Scales the cost of buildings."),
    "iCreatePercent": (PERCENT, "Scales the cost of projects."),
    "iResearchPercent": (PERCENT, "Scales the cost of technologies."),
    "iGreatPeoplePercent": (PERCENT, "Scales the points that a great person needs."),
    "iInflationPercent": (PERCENT, "Scales how fast expenses inflate."),
    "iInflationOffset": (TURNS, "Added to the turn before inflation is computed."),
    "iDistanceMaintenancePercent": (PERCENT, "Scales maintenance for distance from the palace."),
    "iNumCitiesMaintenancePercent": (PERCENT, "Scales maintenance for the number of cities."),
    "iMaintenanceModifier": (PERCENT, "Changes the maintenance of the city that has it."),
    "TechInfo/iCost": (Unit("beakers"), "Before difficulty, map size, speed and era."),
    "UnitInfo/iCost": (_HAMMERS, "Before speed and era. Settlers get a surcharge."),
    "BuildingInfo/iCost": (_HAMMERS, "Before speed and era."),
    "ProjectInfo/iCost": (_HAMMERS, "Before speed and era."),
    "AndPreReqs": (None, "All of these technologies are needed."),
    "OrPreReqs": (None, "One of these technologies is needed."),
    "iCombat": (Unit("strength"), ""),
    "iGridWidth": (Unit("× 4 plots"), ""),
    "iGridHeight": (Unit("× 4 plots"), ""),
}

_DEFINES: dict[str, tuple[Unit | None, str]] = {
    "BASE_CIVIC_ANARCHY_LENGTH": (_POINTS, "Charged once for any change of civics."),
    "BASE_RELIGION_ANARCHY_LENGTH": (_POINTS, "Charged for a change of state religion."),
    "MAX_ANARCHY_TURNS": (TURNS, "The longest anarchy."),
    "MIN_REVOLUTION_TURNS": (TURNS, "The wait between changes of civics."),
    "MIN_CONVERSION_TURNS": (TURNS, "The wait between changes of religion."),
    "GOLDEN_AGE_LENGTH": (TURNS, "A golden age, before speed and buildings."),
    "NO_ESPIONAGE_CULTURE_LEVEL_MODIFIER": (PERCENT, "Added to thresholds with No Espionage."),
    "START_YEAR": (Unit("year"), "The year of turn 0; negative for BC. Scenarios can replace it."),
    "STANDARD_CALENDAR": (None, "The calendar of games that are not scenarios."),
    "WEEKS_PER_MONTHS": (Unit("weeks"), "Turns to a month on the weekly calendar."),
}

_UNSET_VALUES = {"iMaxLatitude": "90", "fInterfaceScale": "1.0"}


def describe_field(spec: FieldSpec, entry_tag: str, parent_tag: str) -> FieldSpec:
    """Add what a schema file does not say: the unit, the help and what the field refers to."""
    name = spec.name
    unit, help_text = _FIELDS.get(f"{entry_tag}/{name}") or _FIELDS.get(name, (None, ""))
    if unit is None and spec.type is ValueType.INTEGER and "Percent" in name:
        unit = PERCENT
    is_text = spec.type is ValueType.TEXT
    return replace(
        spec,
        unit=unit,
        help=help_text,
        refers_to=field_target(entry_tag, parent_tag, name) if is_text else None,
        unset_value=_UNSET_VALUES.get(name),
    )


def define_value_tag(text: str) -> str:
    """The element for a define's first value, which settles its type."""
    if read_integer(text) is not None:
        return "iDefineIntVal"
    return "fDefineFloatVal" if is_decimal(text) else "DefineTextVal"


def describe_define(name: str, value_tag: str) -> FieldSpec:
    """The `value` field of a define, typed by the element that holds it."""
    unit, help_text = _DEFINES.get(name, (None, ""))
    return FieldSpec(
        "value",
        type_by_prefix(value_tag),
        refers_to=define_target(name),
        unit=unit,
        help=help_text,
    )
