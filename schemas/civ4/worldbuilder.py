"""The keys of a WorldBuilder scenario, block by block.

Of two unrelated keys on one line, the one that comes first here is taken.
"""

from collections.abc import Mapping
from dataclasses import replace

from schemas.fields import TURNS, FieldSpec, ValueType

VERSION = "11"
STOCK_SLOTS = 18
BARBARIANS = "CIVILIZATION_BARBARIAN"
BARBARIAN_OWNER = "BARBARIAN"
"""What some mods' scripts write in place of the barbarians' number."""

JOINED = {
    "x": "y",
    "StartingX": "StartingY",
    "UnitType": "UnitOwner",
    "Level": "Experience",
    "FeatureType": "FeatureVariety",
    "CivicOption": "Civic",
    "AttitudePlayer": "AttitudeExtra",
    "EspionageTeam": "EspionageAmount",
}
"""The second key is read only from the line of the first."""
READ_ALONE = ("Level", "FeatureType")
"""The other lines count only with both of their keys."""
FLAGS = ("isNOfRiver", "isWOfRiver", "StartingPlot", "Sleep", "Intercept", "Patrol", "Plunder")
"""These are on when they are there, whatever their value."""
COMMA_LIST = "TeamReveal"
OWNERS = ("CityOwner", "UnitOwner")
CALENDAR_KEYS = ("StartYear", "GameTurn", "MaxTurns", "Calendar", "Speed", "Era")


def _number(name: str, help: str = "", unset: int | None = None) -> FieldSpec:
    default = None if unset is None else str(unset)
    return FieldSpec(name, ValueType.INTEGER, help=help, unset_value=default)


def _numbers(*names: str) -> list[FieldSpec]:
    return [_number(name) for name in names]


def _amount(
    name: str, special: Mapping[int, str] | None = None, help: str = "", unset: int | None = None
) -> FieldSpec:
    """One that is never negative, but for a special value."""
    meanings = {str(number): meaning for number, meaning in (special or {}).items()}
    return replace(_number(name, help, unset), special=meanings, least_amount=0)


def _direction(name: str, *directions: str) -> FieldSpec:
    return _amount(name, dict(enumerate(("none", *directions), -1)), unset=-1)


def _switches(*names: str) -> list[FieldSpec]:
    return [FieldSpec(name, ValueType.BOOLEAN) for name in names]


def _type(name: str, kind: str, help: str = "", unset: str | None = None) -> FieldSpec:
    return FieldSpec(name, refers_to=kind, help=help, unset_value=unset)


def _list(name: str, row: FieldSpec) -> FieldSpec:
    """The file repeats the row's key. The list around the rows is only how they are shown."""
    return FieldSpec(name, ValueType.GROUP, (replace(row, repeats=True, is_member=True),))


def _pairs(name: str, row: str, key: FieldSpec, value: FieldSpec) -> FieldSpec:
    pair = tuple(replace(part, required=True) for part in (key, value))
    return _list(name, FieldSpec(row, ValueType.GROUP, pair, keyed=True))


def _unless_false(name: str) -> FieldSpec:
    help = "The game takes anything but exactly 'false' as on, even 0."
    return FieldSpec(name, choices={"false": "false", "true": "true"}, help=help)


def _needed(spec: FieldSpec) -> FieldSpec:
    return replace(spec, required=True)


def culture_of(player: int) -> FieldSpec:
    return _amount(
        f"Player{player}Culture", help=f"Player {player}'s culture here, in whole points."
    )


_NONE = {-1: "none"}
_CARDINAL = ("north", "east", "south", "west")
_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_SCRIPT = FieldSpec("ScriptData", help="For a mod's Python. Modkit does not interpret it.")

BLOCKS: Mapping[str, tuple[FieldSpec, ...]] = {
    "Game": (
        _type("Era", "EraInfo", "With GameTurn 0, a later era skips part of the game.", "NONE"),
        _type("Speed", "GameSpeedInfo", "It sets the steps of the default calendar.", "NONE"),
        _type("Calendar", "CalendarInfo", "How long a turn is.", "CALENDAR_DEFAULT"),
        _list("Options", _type("Option", "GameOptionInfo")),
        _list("MPOptions", _type("MPOption", "MPOptionInfo")),
        _list("ForceControls", _type("ForceControl", "ForceControlInfo")),
        _list("Victories", _type("Victory", "VictoryInfo")),
        _amount("GameTurn", help="The turn on which the scenario opens, from 0."),
        replace(
            _amount(
                "MaxTurns", {0: "the game decides"}, "How many turns are played; not the last turn."
            ),
            unit=TURNS,
        ),
        _amount("MaxCityElimination", {0: "no limit"}),
        _amount("NumAdvancedStartPoints"),
        _amount("TargetScore", {0: "none"}),
        _number("StartYear", "The year of turn 0, not of the opening turn. Negative is BC.", -4000),
        FieldSpec("Description"),
        FieldSpec("ModPath", help="The mod that the game loads for it, such as Mods\\Next War."),
        _number("Random", "With 1, the file only launches its mod, and needs no map."),
    ),
    "Map": (
        *_numbers("grid width", "grid height", "top latitude", "bottom latitude"),
        *_switches("wrap X", "wrap Y"),
        _type("world size", "WorldInfo"),
        _type("climate", "ClimateInfo"),
        _type("sealevel", "SeaLevelInfo"),
        *_numbers("num plots written", "num signs written"),
        _unless_false("Randomize Resources"),
    ),
    "Player": (
        _type("CivType", "CivilizationInfo", "NONE leaves the slot unused.", "NONE"),
        _type("LeaderType", "LeaderHeadInfo", unset="NONE"),
        _amount("Team", _NONE, unset=-1),
        _number("StartingGold"),
        FieldSpec("PlayableCiv", ValueType.BOOLEAN, unset_value="1"),
        _type("Handicap", "HandicapInfo", unset="HANDICAP_NOBLE"),
        *map(FieldSpec, ("LeaderName", "CivDesc", "CivShortDesc", "CivAdjective", "FlagDecal")),
        *_switches("WhiteFlag", "MinorNationStatus"),
        _type("Color", "PlayerColorInfo", unset="NONE"),
        FieldSpec("ArtStyle", unset_value="NONE"),
        _amount("StartingX", _NONE, unset=-1),
        _amount("StartingY", _NONE, unset=-1),
        _unless_false("RandomStartLocation"),
        _type("StateReligion", "ReligionInfo"),
        _type("StartingEra", "EraInfo"),
        _pairs(
            "Civics", "Choice", _type("CivicOption", "CivicOptionInfo"), _type("Civic", "CivicInfo")
        ),
        _pairs("Attitudes", "Attitude", *_numbers("AttitudePlayer", "AttitudeExtra")),
        _list("CityNames", FieldSpec("CityList")),
    ),
    "Team": (
        _list("Techs", _type("Tech", "TechInfo")),
        _list("Contacts", _number("ContactWithTeam")),
        _list("Wars", _number("AtWar")),
        _list("PermanentStates", _number("PermanentWarPeace")),
        _list("OpenBorders", _number("OpenBordersWithTeam")),
        _list("DefensivePacts", _number("DefensivePactWithTeam")),
        _list("Masters", _number("VassalOfTeam")),
        _list("Projects", _type("ProjectType", "ProjectInfo")),
        _pairs("Espionage", "Points", *_numbers("EspionageTeam", "EspionageAmount")),
        *_switches("RevealMap"),
        *_numbers("VassalPower", "MasterPower", "EspionageEverAmount"),
    ),
    "City": (
        FieldSpec("CityName"),
        _needed(_number("CityOwner")),
        replace(_number("CityPopulation"), minimum=0, least_amount=1),
        _type("ProductionUnit", "UnitInfo"),
        _type("ProductionBuilding", "BuildingInfo"),
        _type("ProductionProject", "ProjectInfo"),
        _type("ProductionProcess", "ProcessInfo"),
        _list("Buildings", _type("BuildingType", "BuildingInfo")),
        _list("Religions", _type("ReligionType", "ReligionInfo")),
        _list("HolyCityOf", _type("HolyCityReligionType", "ReligionInfo")),
        _list("Corporations", _type("CorporationType", "CorporationInfo")),
        _list("HeadquartersOf", _type("HeadquarterCorporationType", "CorporationInfo")),
        _list("FreeSpecialists", _type("FreeSpecialistType", "SpecialistInfo")),
        _SCRIPT,
        _amount(
            "CityCulture", help="The owner's culture, in whole points, as older files give it."
        ),
    ),
    "Unit": (
        _needed(_type("UnitType", "UnitInfo")),
        _needed(_number("UnitOwner")),
        FieldSpec("UnitName"),
        replace(_amount("Level", {-1: "as a new unit"}, unset=-1), least_amount=1),
        _amount("Experience", {-1: "as a new unit"}, unset=-1),
        replace(_amount("Damage"), most_amount=99),
        _list("Promotions", _type("PromotionType", "PromotionInfo")),
        _type("UnitAIType", "UnitAIInfo"),
        _type("LeaderUnitType", "UnitInfo"),
        _direction("FacingDirection", *_COMPASS),
        *_switches("Sleep", "Intercept", "Patrol", "Plunder"),
        _SCRIPT,
    ),
    "Plot": (
        _needed(_amount("x", help="From the west edge.", unset=-1)),
        _needed(_amount("y", help="From the south edge.", unset=-1)),
        _type("TerrainType", "TerrainInfo"),
        replace(
            _number("PlotType", unset=-1),
            choices={"0": "Peak", "1": "Hills", "2": "Flat", "3": "Water"},
        ),
        _type("FeatureType", "FeatureInfo"),
        _amount("FeatureVariety", {-1: "the game picks one"}),
        _type("BonusType", "BonusInfo"),
        _type("ImprovementType", "ImprovementInfo"),
        _type("RouteType", "RouteInfo"),
        *_switches("isNOfRiver", "isWOfRiver", "StartingPlot"),
        _direction("RiverNSDirection", *_CARDINAL),
        _direction("RiverWEDirection", *_CARDINAL),
        FieldSpec("Landmark"),
        FieldSpec(COMMA_LIST, help="The teams that have seen the plot, such as 0,3,7,"),
        _SCRIPT,
    ),
    "Sign": (
        *map(_amount, ("plotX", "plotY")),
        _amount("playerType", {-1: "everyone"}),
        FieldSpec("caption"),
    ),
}


def keys_of(spec: FieldSpec) -> list[FieldSpec]:
    """What the file itself holds of a field: the field, its row, or the two halves of its pair."""
    return [key for child in spec.children for key in keys_of(child)] if spec.is_group else [spec]


KEYS = {
    block: {key.name: key for field in fields for key in keys_of(field)}
    for block, fields in BLOCKS.items()
}
