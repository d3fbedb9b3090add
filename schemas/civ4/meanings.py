"""Units and help for Civilization IV fields and defines."""

from dataclasses import replace

from schemas.civ4.field_help import field_help
from schemas.civ4.numbers import LARGEST_FLOAT, define_scale, field_scale
from schemas.civ4.references import LIST_LIMITS, define_target, field_target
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
_GOLD = Unit("gold")

# For the tables that `field_help` does not cover. Keyed by `Entry/Tag` or by `Tag`.
_FIELDS: dict[str, tuple[Unit | None, str]] = {
    "Type": (None, "The identifier that other entries use. Changing it does not change them."),
    "Description": (None, "The text key of the in-game name."),
    "iNumCitiesAnarchyPercent": (PERCENT, "The share of an anarchy point that each city adds."),
    "GameSpeedInfo/iAnarchyPercent": (PERCENT, "Scales anarchy, but never below 1 turn."),
    "EraInfo/iAnarchyPercent": (PERCENT, "Scales anarchy in games that start in this era."),
    "iGoldenAgePercent": (PERCENT, "Scales the length of golden ages."),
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
    "ProjectInfo/iCost": (_HAMMERS, "Before speed and era."),
    "iInstanceCostModifier": (PERCENT, "Added to the cost for each one that the player owns."),
    "iFreePopulation": (None, "Added to a new city's size, which makes settlers cost more."),
    "iMaxNumCitiesMaintenance": (_GOLD, "The most that a city pays for the number of cities."),
    "iColonyMaintenancePercent": (PERCENT, "Scales maintenance away from the capital's landmass."),
    "iMaxColonyMaintenance": (PERCENT, "Caps a colony's maintenance, as a share of distance's."),
    "UpkeepInfo/iPopulationPercent": (PERCENT, "The share of a gold piece for each citizen."),
    "UpkeepInfo/iCityPercent": (PERCENT, "The share of a gold piece for each city."),
    "iCivicUpkeepPercent": (PERCENT, "Scales the upkeep of every civic."),
    "HandicapInfo/iFreeUnits": (Unit("units"), "Units that cost nothing."),
    "iUnitCostPercent": (PERCENT, "Scales the gold paid for units."),
    "iAIPerEraModifier": (PERCENT, "Added to a computer player's costs for each era reached."),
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
    "TECH_COST_EXTRA_TEAM_MEMBER_MODIFIER": (PERCENT, "Added to research for each teammate."),
    "TECH_COST_KNOWN_PREREQ_MODIFIER": (PERCENT, "Faster research for each known Or prerequisite."),
    "TECH_COST_TOTAL_KNOWN_TEAM_MODIFIER": (PERCENT, "Faster research, if every team knew it."),
    "MAX_DISTANCE_CITY_MAINTENANCE": (_GOLD, "For a city of size 3, a whole map's span away."),
    "INITIAL_CITY_MAINTENANCE": (None, "Never read by the stock game."),
    "BASE_CITY_GROWTH_THRESHOLD": (Unit("food"), "To grow, before size, speed and era."),
    "CITY_GROWTH_MULTIPLIER": (Unit("food"), "Added for each citizen."),
    "GREAT_PEOPLE_THRESHOLD": (Unit("points"), "For the first great person, before speed and era."),
    "COMBAT_DAMAGE": (Unit("hit points"), "What a hit takes, between units of equal strength."),
}

_UNSET_VALUES = {
    "iMaxLatitude": "90",
    "iOrderPriority": "5",
    "fInterfaceScale": "1.0",
    "fAngleInterpRate": LARGEST_FLOAT,
}


def describe_field(spec: FieldSpec, entry_tag: str, parent_tag: str) -> FieldSpec:
    """Add what a schema file does not say: units, help, special values and references."""
    name = spec.name
    unit, help_text = _FIELDS.get(f"{entry_tag}/{name}") or _FIELDS.get(name, (None, ""))
    if unit is None and spec.type is ValueType.INTEGER and "Percent" in name:
        unit = PERCENT
    is_text = spec.type is ValueType.TEXT
    if spec.type not in (ValueType.TEXT, ValueType.GROUP):
        spec = field_scale(entry_tag, parent_tag, name).given_to(spec)
    spec = replace(
        spec,
        unit=unit,
        help=help_text,
        refers_to=field_target(entry_tag, parent_tag, name) if is_text else None,
        unset_value=_UNSET_VALUES.get(name),
        by_position=parent_tag == "InitialCivics",
        named_by=_rows_stand_for(spec, parent_tag) if spec.repeats else None,
        is_slot=(entry_tag, parent_tag) in LIST_LIMITS,
    )
    written = field_help(entry_tag, parent_tag, name)
    return written.given_to(spec) if written else spec


def _rows_stand_for(row: FieldSpec, list_tag: str) -> str | None:
    """A mod's own lists reuse the game's row tags, or name theirs in the same way."""
    if list_tag == "InitialCivics":
        return "CivicOptionInfo"
    if row.type not in (ValueType.INTEGER, ValueType.BOOLEAN):
        return None
    for tag in (row.name, list_tag):
        if ("Yield" in tag) != ("Commerce" in tag):
            return "YieldInfo" if "Yield" in tag else "CommerceInfo"
    return None


def define_value_tag(text: str) -> str:
    """The element for a define's first value, which settles its type."""
    if read_integer(text) is not None:
        return "iDefineIntVal"
    return "fDefineFloatVal" if is_decimal(text) else "DefineTextVal"


def describe_define(name: str, value_tag: str) -> FieldSpec:
    """The `value` field of a define, typed by the element that holds it."""
    unit, help_text = _DEFINES.get(name, (None, ""))
    spec = FieldSpec(
        "value",
        type_by_prefix(value_tag),
        refers_to=define_target(name),
        unit=unit,
        help=help_text,
    )
    return define_scale(name, spec.type).given_to(spec)
