"""What each Civilization IV field refers to. A field's name is no guide, so they are listed."""

from schemas.civ4.tables import TEXT

# `Outer/Tag` holds under that parent or entry tag, and wins over a bare `Tag`.
_FIELDS_BY_KIND = {
    "AdvisorInfo": ["Advisor"],
    "AnimationCategory": ["Category", "DefaultTo"],
    "AnimationOperatorType": ["Operator"],
    "AnimationPath": ["AnimationPathType", "LayerAnimationPath"],
    "ArtStyleType": ["ArtStyleType"],
    "AttitudeInfo": ["AttitudeType"],
    "AutomateType": ["Automate"],
    "BonusArtInfo": ["BonusInfo/ArtDefineTag"],
    "BonusClassInfo": ["BonusClassType"],
    "BonusInfo": [
        "Bonus",
        "BonusGift",
        "BonusProduced",
        "BonusRevealed",
        "BonusType",
        "FreeBonus",
        "NoBonus",
        "PowerBonus",
    ],
    "BuildInfo": ["BuildType"],
    "BuildingArtInfo": ["BuildingInfo/ArtDefineTag"],
    "BuildingClassInfo": [
        "BuildingClass",
        "BuildingClassType",
        "BuildingHappinessChange/BuildingType",
        "BuildingHealthChange/BuildingType",
        "FreeBuilding",
    ],
    "BuildingInfo": ["BuildingType", "DefaultBuilding", "PrereqBuilding"],
    "CitySizeType": ["CitySizeType"],
    "CivicInfo": ["Civic", "CivicType", "FavoriteCivic"],
    "CivicOptionInfo": ["CivicOption", "CivicOptionType"],
    "CivilizationArtInfo": ["CivilizationInfo/ArtDefineTag"],
    "CivilizationInfo": ["CivilizationType", "DerivativeCiv"],
    "ColorVal": ["ColorType", "ColorTypePrimary", "ColorTypeSecondary", "TextColorType"],
    "CommandInfo": ["Command"],
    "CommerceInfo": ["CommerceType"],
    "ContactType": ["ContactType"],
    "CorporationInfo": [
        "CorporationType",
        "FoundsCorporation",
        "GlobalCorporationCommerce",
        "PrereqCorporation",
    ],
    "CultureLevelInfo": ["CityCulture"],
    "CursorInfo": ["CursorType"],
    "DiplomacyPowerType": ["DiplomacyPowerType"],
    "DomainInfo": ["Domain", "DomainCargo", "DomainType"],
    "EffectInfo": ["EffectType"],
    "EntityEventInfo": ["EntityEvent", "EntityEventType", "EventMaskList/EventType"],
    "EraInfo": ["Era", "EraType", "FreeStartEra", "MaxStartEra"],
    "EventInfo": ["Event"],
    "FeatureArtInfo": ["FeatureInfo/ArtDefineTag"],
    "FeatureInfo": ["FeatureType"],
    "FlavorType": ["FlavorType"],
    "FootstepAudioType": ["AudioRunTypeEnd", "AudioRunTypeLoop", "FootstepAudioType"],
    "GameSpeedInfo": ["GameSpeedType"],
    "GoodyInfo": ["GoodyType"],
    "HandicapInfo": ["MinDifficulty"],
    "HurryInfo": ["HurryType"],
    "ImprovementArtInfo": ["ImprovementInfo/ArtDefineTag"],
    "ImprovementInfo": ["ImprovementPillage", "ImprovementType", "ImprovementUpgrade"],
    "InterfaceArtInfo": ["Loading", "LoadingSlideshow", "Scene", "SceneNoShader"],
    "InvisibleInfo": ["Invisible", "SeeInvisible"],
    "LeaderHeadInfo": ["LeaderName", "LeaderType"],
    "LeaderheadArtInfo": ["LeaderHeadInfo/ArtDefineTag"],
    "MemoryInfo": ["MemoryType"],
    "MissionInfo": ["Mission"],
    "MovieArtInfo": ["MovieDefineTag", "VictoryMovie"],
    "PlayerColorInfo": ["DefaultPlayerColor"],
    "ProjectInfo": ["AnyonePrereqProject", "ProjectType"],
    "PromotionInfo": [
        "FreePromotion",
        "LeaderPromotion",
        "PromotionPrereq",
        "PromotionPrereqOr1",
        "PromotionPrereqOr2",
        "PromotionType",
        "UnitPromotion",
    ],
    "ReligionInfo": [
        "FavoriteReligion",
        "GlobalReligionCommerce",
        "HolyCity",
        "PrereqReligion",
        "ReligionType",
        "StateReligion",
        "StateReligionPrereq",
    ],
    "RouteInfo": ["RouteType"],
    "SpecialBuildingInfo": ["EveryoneSpecialBuilding", "SpecialBuildingType"],
    "SpecialUnitInfo": ["EveryoneSpecialUnit", "Special", "SpecialCargo"],
    "SpecialistInfo": ["FreeSpecialist", "GreatPeopleType", "SpecialistType"],
    "TechInfo": [
        "ObsoleteTech",
        "OtherPlayerHasTech",
        "PassableTech",
        "PrereqTech",
        "Tech",
        "TechCityTrade",
        "TechObsolete",
        "TechPrereq",
        "TechPrereqAnyone",
        "TechReveal",
        "TechType",
    ],
    "TerrainArtInfo": ["TerrainInfo/ArtDefineTag"],
    "TerrainInfo": ["TerrainType"],
    "TraitInfo": ["HappinessTraitType", "ProductionTraitType", "TraitType"],
    "UnitAIInfo": ["DefaultUnitAI", "UnitAIType"],
    "UnitArtInfo": ["EarlyArtDefineTag", "LateArtDefineTag", "MiddleArtDefineTag"],
    "UnitArtStyleTypeInfo": ["UnitArtStyleType"],
    "UnitClassInfo": [
        "BarbarianClass",
        "Capture",
        "Class",
        "FirstFreeUnitClass",
        "FlankingStrikeUnitClass",
        "FreeUnitClass",
        "GreatPeopleUnitClass",
        "UnitClass",
        "UnitClassDefenderType",
        "UnitClassTargetType",
        "UnitClassType",
        "UnitClassUpgradeType",
    ],
    "UnitCombatInfo": [
        "Combat",
        "UnitCombat",
        "UnitCombatDefenderType",
        "UnitCombatTargetType",
        "UnitCombatType",
    ],
    "UnitInfo": ["DefaultUnit", "UnitType"],
    "UpkeepInfo": ["Upkeep"],
    "VictoryInfo": ["VictoryPrereq", "VictoryType"],
    "VoteSourceInfo": ["DiploVoteType"],
    "YieldInfo": ["YieldType"],
}
_NEVER_RESOLVED = [
    "ThroneRoomInfo/Event",
    "ThroneRoomStyleInfo/ArtStyleType",
    "ThroneRoomStyleInfo/EraType",
]

_KIND_BY_FIELD: dict[str, str | None] = {
    **{name: kind for kind, names in _FIELDS_BY_KIND.items() for name in names},
    **dict.fromkeys(_NEVER_RESOLVED),
}

_TEXT_FIELDS = (
    "Adjective",
    "Civilopedia",
    "Description",
    "Help",
    "Quote",
    "ShortDescription",
    "Strategy",
)

_KIND_BY_DEFINE = {
    "AI_HANDICAP": "HandicapInfo",
    "BARBARIAN_CIVILIZATION": "CivilizationInfo",
    "BARBARIAN_HANDICAP": "HandicapInfo",
    "BARBARIAN_LEADER": "LeaderHeadInfo",
    "CAPITAL_BUILDINGCLASS": "BuildingClassInfo",
    "DEEP_WATER_TERRAIN": "TerrainInfo",
    "DEFAULT_SPECIALIST": "SpecialistInfo",
    "GLOBAL_WARMING_TERRAIN": "TerrainInfo",
    "INITIAL_CITY_ROUTE_TYPE": "RouteInfo",
    "LAND_IMPROVEMENT": "ImprovementInfo",
    "LAND_TERRAIN": "TerrainInfo",
    "NUKE_FEATURE": "FeatureInfo",
    "RUINS_IMPROVEMENT": "ImprovementInfo",
    "SHALLOW_WATER_TERRAIN": "TerrainInfo",
    "STANDARD_CALENDAR": "CalendarInfo",
    "STANDARD_CLIMATE": "ClimateInfo",
    "STANDARD_ERA": "EraInfo",
    "STANDARD_GAMESPEED": "GameSpeedInfo",
    "STANDARD_HANDICAP": "HandicapInfo",
    "STANDARD_HANDICAP_QUICK": "HandicapInfo",
    "STANDARD_SEALEVEL": "SeaLevelInfo",
    "STANDARD_TURNTIMER": "TurnTimerInfo",
    "WATER_IMPROVEMENT": "ImprovementInfo",
}


def field_target(entry_tag: str, parent_tag: str, tag: str) -> str | None:
    """The kind of entry that a field names, if any."""
    for name in (f"{parent_tag}/{tag}", f"{entry_tag}/{tag}", tag):
        if name in _KIND_BY_FIELD:
            return _KIND_BY_FIELD[name]
    if tag.endswith("AttitudeThreshold"):
        return "AttitudeInfo"
    return TEXT if tag in _TEXT_FIELDS else None


def is_resolved_late(entry_tag: str, parent_tag: str, tag: str) -> bool:
    return any(name in _LATE_FIELDS for name in (tag, parent_tag, f"{entry_tag}/{tag}"))


def define_target(name: str) -> str | None:
    return _KIND_BY_DEFINE.get(name)


# Resolved after loading, so a wrong name shows no error box.
_LATE_FIELDS = (
    "AnyonePrereqProject",
    "DefaultBuilding",
    "DefaultUnit",
    "DerivativeCiv",
    "ImprovementPillage",
    "ImprovementUpgrade",
    "PromotionPrereq",
    "PromotionPrereqOr1",
    "PromotionPrereqOr2",
    "AndPreReqs",
    "OrPreReqs",
    "Automate",
    "ArtStyleType",
    "VoteSourceInfo/Civic",
)
AUDIO_KINDS = {"AS2D_": "Script2DSound", "AS3D_": "Script3DSound", "ASSS_": "ScriptSoundscape"}

# The fields in which an entry names others of its kind that must come first.
PREREQUISITE_FIELDS = {
    "TechInfo": ("OrPreReqs", "AndPreReqs"),
    "PromotionInfo": ("PromotionPrereq", "PromotionPrereqOr1", "PromotionPrereqOr2"),
    "ProjectInfo": ("AnyonePrereqProject",),
}

# Lists that the game reads into an array whose size is a define.
LIST_LIMITS = {
    ("TechInfo", "OrPreReqs"): "NUM_OR_TECH_PREREQS",
    ("TechInfo", "AndPreReqs"): "NUM_AND_TECH_PREREQS",
    ("UnitInfo", "TechTypes"): "NUM_UNIT_AND_TECH_PREREQS",
    ("UnitInfo", "PrereqBonuses"): "NUM_UNIT_PREREQ_OR_BONUSES",
    ("BuildingInfo", "TechTypes"): "NUM_BUILDING_AND_TECH_PREREQS",
    ("BuildingInfo", "PrereqBonuses"): "NUM_BUILDING_PREREQ_OR_BONUSES",
    ("CorporationInfo", "PrereqBonuses"): "NUM_CORPORATION_PREREQ_BONUSES",
    ("RouteInfo", "PrereqOrBonuses"): "NUM_ROUTE_PREREQ_OR_BONUSES",
}

LSYSTEM_FILES = ("Buildings/CIV4CityLSystem.xml", "Buildings/CIV4PlotLSystem.xml")
# By its Class, the kind of the names that an Attribute of those files lists.
LSYSTEM_CLASSES = {
    "ArtStyle": "ArtStyleType",
    "Bonus": "BonusInfo",
    "Era": "EraInfo",
    "Improvement": "ImprovementInfo",
}
LSYSTEM_LEFTOVERS = ("BONUS_COTTON", "BONUS_OLIVES", "BONUS_TOBACCO")
"""The game's own file names these, although the game has none of them."""
