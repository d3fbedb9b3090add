"""The fields that decide who can get what, as Beyond the Sword's C++ reads them."""

from enum import Enum, auto

TECHS, PROMOTIONS, PROJECTS = "TechInfo", "PromotionInfo", "ProjectInfo"
UNITS, UNIT_CLASSES = "UnitInfo", "UnitClassInfo"
BUILDINGS, BUILDING_CLASSES = "BuildingInfo", "BuildingClassInfo"
SPECIAL_BUILDINGS, BUILDS = "SpecialBuildingInfo", "BuildInfo"
CIVICS, CIVIC_OPTIONS = "CivicInfo", "CivicOptionInfo"
EVENTS, TRIGGERS = "EventInfo", "EventTriggerInfo"
CIVILIZATIONS, LEADERS, DIPLOMACY = "CivilizationInfo", "LeaderHeadInfo", "DiplomacyInfo"

OBTAINABLE = (TECHS, CIVICS, PROJECTS, BUILDINGS, UNITS, BUILDS, PROMOTIONS, TRIGGERS, EVENTS)
"""What a player gets in the course of a game."""


class Shape(Enum):
    """What is taken from a field."""

    VALUE = auto()
    SIGN = auto()
    """Of a number: -2 for any below -1, -1, 0, or 1 for any above."""
    ROWS = auto()
    """The text of each row."""
    SWITCHED_ON = auto()
    """The first value of each pair whose second is not 0."""
    PAIRS = auto()
    """Both values of each pair."""
    SECONDS = auto()
    """The second value of each pair."""
    AUDIENCES = auto()
    """For each response of a greeting, the leaders and civilizations that it is limited to."""


def _fields(**tags_by_shape: str) -> dict[str, Shape]:
    return {t: Shape[shape.upper()] for shape, tags in tags_by_shape.items() for t in tags.split()}


CLASS_LIMITS = ("iMaxGlobalInstances", "iMaxTeamInstances", "iMaxPlayerInstances")
CITY_CONDITIONS = _fields(
    value="Domain Special BonusType PrereqBuilding PrereqReligion StateReligion HolyCity "
    "PrereqCorporation bPrereqReligion bPrereqBonuses bFound bSpy iMinAreaSize",
    sign="iNukeRange",
    rows="PrereqBonuses",
)
"""All that can keep a unit from being trained, besides its class, cost and technologies."""
GREETINGS = ("AI_DIPLOCOMMENT_FIRST_CONTACT", "AI_DIPLOCOMMENT_GREETINGS")

FIELDS = {
    TECHS: _fields(value="bDisable FirstFreeUnitClass iGridX iGridY", rows="OrPreReqs AndPreReqs"),
    CIVICS: _fields(value="CivicOptionType TechPrereq"),
    PROJECTS: _fields(
        value="TechPrereq AnyonePrereqProject",
        sign="iCost iMaxGlobalInstances iMaxTeamInstances",
        switched_on="PrereqProjects",
    ),
    UNIT_CLASSES: _fields(value="DefaultUnit", sign=" ".join(CLASS_LIMITS)),
    BUILDING_CLASSES: _fields(value="DefaultBuilding", sign=" ".join(CLASS_LIMITS)),
    SPECIAL_BUILDINGS: _fields(value="TechPrereq ObsoleteTech"),
    BUILDINGS: _fields(
        value="BuildingClass SpecialBuildingType PrereqTech ObsoleteTech FreeBuilding "
        "FreePromotion CivicOption GreatPeopleUnitClass",
        sign="iCost iMaxLatitude",
        rows="TechTypes",
        switched_on="BuildingClassNeededs PrereqBuildingClasses",
    ),
    UNITS: CITY_CONDITIONS
    | _fields(
        value="Class Combat PrereqTech Capture LeaderPromotion bAnimal",
        sign="iCost iLeaderExperience",
        rows="TechTypes",
        switched_on="UnitClassUpgrades FreePromotions Buildings ForceBuildings Builds",
    ),
    BUILDS: _fields(value="PrereqTech"),
    PROMOTIONS: _fields(
        value="PromotionPrereq PromotionPrereqOr1 PromotionPrereqOr2 TechPrereq bLeader",
        switched_on="UnitCombats",
    ),
    TRIGGERS: _fields(
        value="Civic",
        sign="iPercentGamesActive iWeight iMaxOurLandmass",
        rows="OrPreReqs AndPreReqs ObsoleteTechs PrereqEvents Events",
    ),
    EVENTS: _fields(
        value="PrereqTech Tech UnitClass BuildingClass UnitPromotion",
        sign="iBuildingChange",
        switched_on="AdditionalEvents EventTimes",
        seconds="UnitCombatPromotions UnitClassPromotions",
    ),
    CIVILIZATIONS: _fields(
        value="bPlayable bAIPlayable",
        rows="InitialCivics",
        pairs="Units Buildings",
        switched_on="FreeUnitClasses FreeBuildingClasses FreeTechs DisableTechs Leaders",
    ),
    "HandicapInfo": _fields(switched_on="FreeTechs AIFreeTechs"),
    "TraitInfo": _fields(switched_on="FreePromotions"),
    "SpecialistInfo": _fields(value="GreatPeopleUnitClass"),
    "ReligionInfo": _fields(value="FreeUnitClass"),
    "CorporationInfo": _fields(value="FreeUnitClass"),
    "GoodyInfo": _fields(value="UnitClass BarbarianClass"),
    DIPLOMACY: _fields(audiences="Responses"),
}
READ_KINDS = (*FIELDS, CIVIC_OPTIONS, LEADERS)
"""With those of which only the identifiers count."""

UNIQUES = {UNITS: "Units", BUILDINGS: "Buildings"}
"""The list in which a civilization replaces the defaults of classes."""

GivingFields = dict[str, dict[str, tuple[str, ...]]]
"""By the kind that they name, and then by the kind that has them."""

# What is handed out for nothing. For a class, the player gets its civilization's own.
GIFTS: GivingFields = {
    TECHS: {
        CIVILIZATIONS: ("FreeTechs",),
        "HandicapInfo": ("FreeTechs", "AIFreeTechs"),
        EVENTS: ("Tech",),
    },
    CIVICS: {CIVILIZATIONS: ("InitialCivics",)},
    BUILDING_CLASSES: {
        CIVILIZATIONS: ("FreeBuildingClasses",),
        BUILDINGS: ("FreeBuilding",),
        EVENTS: ("BuildingClass",),
    },
    BUILDINGS: {UNITS: ("ForceBuildings",)},
    UNIT_CLASSES: {
        CIVILIZATIONS: ("FreeUnitClasses",),
        TECHS: ("FirstFreeUnitClass",),
        BUILDINGS: ("GreatPeopleUnitClass",),
        UNITS: ("Capture",),
        EVENTS: ("UnitClass",),
        "SpecialistInfo": ("GreatPeopleUnitClass",),
        "ReligionInfo": ("FreeUnitClass",),
        "CorporationInfo": ("FreeUnitClass",),
        "GoodyInfo": ("UnitClass", "BarbarianClass"),
    },
    PROMOTIONS: {
        UNITS: ("FreePromotions",),
        BUILDINGS: ("FreePromotion",),
        EVENTS: ("UnitPromotion", "UnitCombatPromotions", "UnitClassPromotions"),
        "TraitInfo": ("FreePromotions",),
    },
}
# The player still has to meet the prerequisites of what these fields offer, but not its cost.
OFFERS: GivingFields = {
    BUILDINGS: {UNITS: ("Buildings",)},
    UNIT_CLASSES: {UNITS: ("UnitClassUpgrades",)},
    BUILDS: {UNITS: ("Builds",)},
    PROMOTIONS: {UNITS: ("LeaderPromotion",)},
    EVENTS: {TRIGGERS: ("Events",), EVENTS: ("AdditionalEvents", "EventTimes")},
}
