"""The games that share Civilization IV's layout, and what the code of each one reads."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from schemas.civ4.tables import DEFINE_FILES, TABLE_FILES

Targets = Mapping[tuple[str, str], str]
"""The kind that a tag names under a parent, where that is not as in Beyond the Sword."""


@dataclass(frozen=True)
class Edition:
    """A game with an executable of its own. A mod is for just one."""

    name: str
    table_files: Mapping[str, str] = field(repr=False, compare=False)
    define_files: tuple[str, ...] = field(default=DEFINE_FILES, repr=False)
    has_modules: bool = field(default=True, repr=False)
    targets: Targets = field(default_factory=dict, repr=False, compare=False)


def _tables_without(*kinds: str) -> dict[str, str]:
    return {kind: path for kind, path in TABLE_FILES.items() if kind not in kinds}


_EARLY_TABLES = _tables_without(
    "CameraOverlayInfo",
    "CorporationInfo",
    "EspionageMissionInfo",
    "EventInfo",
    "EventTriggerInfo",
    "MainMenu",
    "NewConceptInfo",
    "SpaceShipInfo",
    "TerrainPlaneInfo",
    "UnitArtStyleTypeInfo",
    "VoteSourceInfo",
) | {
    # Beyond the Sword gave each of these a file of its own.
    **{
        kind: TABLE_FILES["ConceptInfo"]
        for kind, path in TABLE_FILES.items()
        if path.startswith("BasicInfos/") and kind != "NewConceptInfo"
    },
    "AnimationPath": TABLE_FILES["AnimationCategory"],
    "EntityEventInfo": TABLE_FILES["AnimationCategory"],
    "SlideShowRandomInfo": TABLE_FILES["SlideShowInfo"],
}
_EARLY_TARGETS = {("BuildingHappinessChange", "BuildingType"): "BuildingInfo"}
_EARLY_DEFINES = ("GlobalDefines.xml", "GlobalDefinesAlt.xml")

COLONIAL_TABLES = {
    "FatherCategoryInfo": "BasicInfos/CIV4FatherCategoryInfos.xml",
    "AlarmInfo": "Civilizations/CIV4AlarmInfos.xml",
    "EuropeInfo": "GameInfo/CIV4EuropeInfo.xml",
    "ProfessionInfo": "Units/CIV4ProfessionInfos.xml",
    "FatherPointInfo": "GameInfo/CIV4FatherPointInfos.xml",
    "FatherInfo": "GameInfo/CIV4FatherInfos.xml",
}

# For tables that both games have, fields that Colonization requires and Civilization IV lacks.
COLONIAL_FIELDS = {
    "BuildingInfo": ("iProfessionOutput", "iOverflowSellPercent"),
    "CivicInfo": ("iFatherPointModifier", "bRevolutionEuropeTrade"),
    "CivilizationInfo": ("bEurope", "bNative"),
    "EraInfo": ("bRevolution", "iFatherPercent"),
    "GameSpeedInfo": ("iStoragePercent", "iFatherPercent"),
    "GoodyInfo": ("ChiefText", "TeachUnitClass"),
    "HandicapInfo": ("iFatherPercent", "iKingGoldThresholdPercent"),
    "HurryInfo": ("iGoldPerCross", "iYieldCostEuropePercent"),
    "ImprovementInfo": ("YieldIncreases", "RiverSideYieldChanges"),
    "LeaderHeadInfo": ("AlarmType", "iNativeAttitude"),
    "TerrainInfo": ("RiverYieldIncreases",),
    "TraitInfo": ("iNativeAngerModifier", "iMercantileFactor"),
    "UnitInfo": ("DefaultProfession", "iEuropeCost"),
    "VictoryInfo": ("bEndEurope", "bRevolution"),
    "WorldInfo": ("iDefaultNativePlayers", "iFatherPercent"),
    "YieldInfo": ("iBuyPriceLow", "iNativeBuyPrice"),
}

ORIGINAL = Edition(
    "Civilization IV",
    _EARLY_TABLES,
    _EARLY_DEFINES,
    has_modules=False,
    targets=_EARLY_TARGETS | {("BuildingInfo", "FreeBuilding"): "BuildingInfo"},
)
WARLORDS = Edition(
    "Warlords", _EARLY_TABLES, _EARLY_DEFINES, has_modules=False, targets=_EARLY_TARGETS
)
BEYOND_THE_SWORD = Edition("Beyond the Sword", TABLE_FILES)
COLONIZATION = Edition(
    "Colonization",
    _tables_without(
        "AdvisorInfo",
        "BonusClassInfo",
        "CameraInfo",
        "CityTabInfo",
        "CommerceInfo",
        "CorporationInfo",
        "EspionageMissionInfo",
        "NewConceptInfo",
        "ProcessInfo",
        "ProjectInfo",
        "QuestInfo",
        "ReligionInfo",
        "RiverInfo",
        "SpaceShipInfo",
        "SpecialistInfo",
        "TechInfo",
        "ThroneRoomCamera",
        "ThroneRoomInfo",
        "ThroneRoomStyleInfo",
        "TutorialInfo",
        "UnitArtStyleTypeInfo",
        "UpkeepInfo",
        "VoteInfo",
        "VoteSourceInfo",
    )
    | COLONIAL_TABLES,
    ("Art/GlobalArtDefines.xml", *DEFINE_FILES),
    targets={("UnitInfo", "PrereqBuilding"): "BuildingClassInfo"},
)

# These are installed together, and each loads its files over those of the ones before it.
SERIES = (ORIGINAL, WARLORDS, BEYOND_THE_SWORD)


def layered_in(edition: Edition) -> tuple[Edition, ...]:
    """Those of the series whose files an edition loads, the lowest first."""
    return SERIES[: SERIES.index(edition) + 1] if edition in SERIES else ()


SCENARIO_SUFFIXES = {
    ".civ4worldbuildersave": "Civilization IV",
    ".civwarlordswbsave": "Warlords",
    ".civbeyondswordwbsave": "Beyond the Sword",
}
"""The edition that a WorldBuilder scenario was made for, by its file's suffix."""
