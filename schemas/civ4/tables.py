"""The files that Beyond the Sword 3.19 reads, by their path under `Assets/XML`."""

DEFINE = "Define"
TEXT = "TEXT"

# Read in this order; a later value replaces an earlier one, name by name.
DEFINE_FILES = ("GlobalDefines.xml", "GlobalDefinesAlt.xml", "PythonCallbackDefines.xml")
DEFINE_INTEGER_TAG = "iDefineIntVal"
DEFINE_VALUE_TAGS = (DEFINE_INTEGER_TAG, "fDefineFloatVal", "DefineTextVal")

# The game picks a language by its position, so every text needs all five.
LANGUAGES = ("English", "French", "German", "Italian", "Spanish")

# The plain lists of names in one file, each of which the game demands.
GLOBAL_TYPES_FILE = "GlobalTypes.xml"
GLOBAL_TYPES = (
    "AnimationOperatorType",
    "FunctionType",
    "FlavorType",
    "ArtStyleType",
    "CitySizeType",
    "ContactType",
    "DiplomacyPowerType",
    "AutomateType",
    "DirectionType",
    "FootstepAudioType",
)

# Files outside the tables below that the game reads all the same.
OTHER_FILES = (
    GLOBAL_TYPES_FILE,
    "Audio/Audio2DScripts.xml",
    "Audio/Audio3DScripts.xml",
    "Audio/AudioDefines.xml",
    "Audio/AudioSoundscapeScripts.xml",
    "Buildings/CIV4CityLSystem.xml",
    "Buildings/CIV4PlotLSystem.xml",
    "Misc/CIV4DetailManager.xml",
    "Terrain/CIV4SymbolMeshPaths.xml",
)

# Entry tag to file, in reading order.
TABLE_FILES = {
    "InterfaceArtInfo": "Art/CIV4ArtDefines_Interface.xml",
    "MovieArtInfo": "Art/CIV4ArtDefines_Movie.xml",
    "MiscArtInfo": "Art/CIV4ArtDefines_Misc.xml",
    "UnitArtInfo": "Art/CIV4ArtDefines_Unit.xml",
    "BuildingArtInfo": "Art/CIV4ArtDefines_Building.xml",
    "CivilizationArtInfo": "Art/CIV4ArtDefines_Civilization.xml",
    "LeaderheadArtInfo": "Art/CIV4ArtDefines_Leaderhead.xml",
    "BonusArtInfo": "Art/CIV4ArtDefines_Bonus.xml",
    "ImprovementArtInfo": "Art/CIV4ArtDefines_Improvement.xml",
    "TerrainArtInfo": "Art/CIV4ArtDefines_Terrain.xml",
    "FeatureArtInfo": "Art/CIV4ArtDefines_Feature.xml",
    "ConceptInfo": "BasicInfos/CIV4BasicInfos.xml",
    "NewConceptInfo": "BasicInfos/CIV4NewConceptInfos.xml",
    "CityTabInfo": "BasicInfos/CIV4CityTabInfos.xml",
    "CalendarInfo": "BasicInfos/CIV4CalendarInfos.xml",
    "SeasonInfo": "BasicInfos/CIV4SeasonInfos.xml",
    "MonthInfo": "BasicInfos/CIV4MonthInfos.xml",
    "DenialInfo": "BasicInfos/CIV4DenialInfos.xml",
    "InvisibleInfo": "BasicInfos/CIV4InvisibleInfos.xml",
    "UnitCombatInfo": "BasicInfos/CIV4UnitCombatInfos.xml",
    "DomainInfo": "BasicInfos/CIV4DomainInfos.xml",
    "UnitAIInfo": "BasicInfos/CIV4UnitAIInfos.xml",
    "AttitudeInfo": "BasicInfos/CIV4AttitudeInfos.xml",
    "MemoryInfo": "BasicInfos/CIV4MemoryInfos.xml",
    "GameSpeedInfo": "GameInfo/CIV4GameSpeedInfo.xml",
    "TurnTimerInfo": "GameInfo/CIV4TurnTimerInfo.xml",
    "WorldInfo": "GameInfo/CIV4WorldInfo.xml",
    "ClimateInfo": "GameInfo/CIV4ClimateInfo.xml",
    "SeaLevelInfo": "GameInfo/CIV4SeaLevelInfo.xml",
    "AdvisorInfo": "Interface/CIV4AdvisorInfos.xml",
    "TerrainInfo": "Terrain/CIV4TerrainInfos.xml",
    "EraInfo": "GameInfo/CIV4EraInfos.xml",
    "UnitClassInfo": "Units/CIV4UnitClassInfos.xml",
    "SpecialistInfo": "GameInfo/CIV4SpecialistInfos.xml",
    "VoteSourceInfo": "GameInfo/CIV4VoteSourceInfos.xml",
    "TechInfo": "Technologies/CIV4TechInfos.xml",
    "FeatureInfo": "Terrain/CIV4FeatureInfos.xml",
    "ReligionInfo": "GameInfo/CIV4ReligionInfo.xml",
    "AnimationCategory": "Units/Civ4AnimationInfos.xml",
    "AnimationPath": "Units/Civ4AnimationPathInfos.xml",
    "PromotionInfo": "Units/CIV4PromotionInfos.xml",
    "TraitInfo": "Civilizations/CIV4TraitInfos.xml",
    "GoodyInfo": "GameInfo/CIV4GoodyInfo.xml",
    "HandicapInfo": "GameInfo/CIV4HandicapInfo.xml",
    "CursorInfo": "GameInfo/CIV4CursorInfo.xml",
    "CivicOptionInfo": "GameInfo/CIV4CivicOptionInfos.xml",
    "UpkeepInfo": "GameInfo/CIV4UpKeepInfo.xml",
    "HurryInfo": "GameInfo/CIV4HurryInfo.xml",
    "SpecialBuildingInfo": "Buildings/CIV4SpecialBuildingInfos.xml",
    "CultureLevelInfo": "GameInfo/CIV4CultureLevelInfo.xml",
    "BonusClassInfo": "Terrain/CIV4BonusClassInfos.xml",
    "VictoryInfo": "GameInfo/CIV4VictoryInfo.xml",
    "BonusInfo": "Terrain/CIV4BonusInfos.xml",
    "CorporationInfo": "GameInfo/CIV4CorporationInfo.xml",
    "RouteInfo": "Misc/CIV4RouteInfos.xml",
    "ImprovementInfo": "Terrain/CIV4ImprovementInfos.xml",
    "BuildingClassInfo": "Buildings/CIV4BuildingClassInfos.xml",
    "BuildingInfo": "Buildings/CIV4BuildingInfos.xml",
    "SpecialUnitInfo": "Units/CIV4SpecialUnitInfos.xml",
    "ProjectInfo": "GameInfo/CIV4ProjectInfo.xml",
    "CivicInfo": "GameInfo/CIV4CivicInfos.xml",
    "LeaderHeadInfo": "Civilizations/CIV4LeaderHeadInfos.xml",
    "ColorVal": "Interface/CIV4ColorVals.xml",
    "PlayerColorInfo": "Interface/CIV4PlayerColorInfos.xml",
    "EffectInfo": "Misc/CIV4EffectInfos.xml",
    "EntityEventInfo": "Units/Civ4EntityEventInfos.xml",
    "BuildInfo": "Units/CIV4BuildInfos.xml",
    "UnitInfo": "Units/CIV4UnitInfos.xml",
    "UnitArtStyleTypeInfo": "Civilizations/CIV4UnitArtStyleTypeInfos.xml",
    "CivilizationInfo": "Civilizations/CIV4CivilizationInfos.xml",
    "HintInfo": "GameInfo/CIV4Hints.xml",
    "MainMenu": "Art/CIV4MainMenus.xml",
    "SlideShowInfo": "Interface/CIV4SlideShowInfos.xml",
    "SlideShowRandomInfo": "Interface/CIV4SlideShowRandomInfos.xml",
    "WorldPickerInfo": "Interface/CIV4WorldPickerInfos.xml",
    "SpaceShipInfo": "Interface/CIV4SpaceShipInfos.xml",
    "YieldInfo": "Terrain/CIV4YieldInfos.xml",
    "CommerceInfo": "GameInfo/CIV4CommerceInfo.xml",
    "GameOptionInfo": "GameInfo/CIV4GameOptionInfos.xml",
    "MPOptionInfo": "GameInfo/CIV4MPOptionInfos.xml",
    "PlayerOptionInfo": "GameInfo/CIV4PlayerOptionInfos.xml",
    "GraphicOptionInfo": "GameInfo/CIV4GraphicOptionInfos.xml",
    "ForceControlInfo": "GameInfo/CIV4ForceControlInfos.xml",
    "LandscapeInfo": "Terrain/CIV4TerrainSettings.xml",
    "ThroneRoomCamera": "Interface/CIV4ThroneRoomCameraInfos.xml",
    "ThroneRoomInfo": "Interface/CIV4ThroneRoomInfos.xml",
    "ThroneRoomStyleInfo": "Interface/CIV4ThroneRoomStyleInfos.xml",
    "EventInfo": "Events/CIV4EventInfos.xml",
    "EventTriggerInfo": "Events/CIV4EventTriggerInfos.xml",
    "RouteModelInfo": "Art/CIV4RouteModelInfos.xml",
    "RiverInfo": "Misc/CIV4RiverInfos.xml",
    "RiverModelInfo": "Art/CIV4RiverModelInfos.xml",
    "WaterPlaneInfo": "Misc/CIV4WaterPlaneInfos.xml",
    "TerrainPlaneInfo": "Misc/CIV4TerrainPlaneInfos.xml",
    "CameraOverlayInfo": "Misc/CIV4CameraOverlayInfos.xml",
    "ProcessInfo": "GameInfo/CIV4ProcessInfo.xml",
    "EmphasizeInfo": "GameInfo/CIV4EmphasizeInfo.xml",
    "MissionInfo": "Units/CIV4MissionInfos.xml",
    "ControlInfo": "Units/CIV4ControlInfos.xml",
    "CommandInfo": "Units/CIV4CommandInfos.xml",
    "AutomateInfo": "Units/CIV4AutomateInfos.xml",
    "VoteInfo": "GameInfo/CIV4VoteInfo.xml",
    "CameraInfo": "Interface/CIV4CameraInfos.xml",
    "InterfaceModeInfo": "Interface/CIV4InterfaceModeInfos.xml",
    "UnitFormation": "Units/CIV4FormationInfos.xml",
    "AttachableInfo": "Misc/CIV4AttachableInfos.xml",
    "DiplomacyInfo": "GameInfo/CIV4DiplomacyInfos.xml",
    "QuestInfo": "Misc/CIV4QuestInfos.xml",
    "TutorialInfo": "Misc/CIV4TutorialInfos.xml",
    "EspionageMissionInfo": "GameInfo/CIV4EspionageMissionInfo.xml",
}

STOCK_KINDS = (*TABLE_FILES, DEFINE, TEXT)

# The lists that the game reads into an array with a place for each entry of a table.
_YIELD_LISTS = """AreaYieldModifiers CapitalYieldModifiers ExtraYieldThresholds
    GlobalSeaPlotYieldChanges GlobalYieldModifiers HillsYieldChange ImprovementYields
    IrrigatedYieldChange PowerYieldModifiers PrereqNatureYields RiverPlotYieldChanges
    RiverSideYieldChange RiverYieldChange RouteYields SeaPlotYieldChanges TechYields
    TradeYieldModifiers YieldChanges YieldModifiers Yields YieldsProduced"""
_COMMERCE_LISTS = """CapitalCommerceModifiers CommerceChangeDoubleTimes
    CommerceChangeOriginalOwners CommerceChanges CommerceFlexible CommerceFlexibles
    CommerceHappinesses CommerceModifiers Commerces CommercesProduced GlobalCommerceModifiers
    GlobalReligionCommerces HeadquarterCommerces HolyCityCommerces ObsoleteSafeCommerceChanges
    ProductionToCommerceModifiers ReligionCommerces ReligionYields SpecialistExtraCommerces
    StateReligionCommerces"""
SIZED_BY_TABLE = {
    **dict.fromkeys(_YIELD_LISTS.split(), "YieldInfo"),
    **dict.fromkeys(_COMMERCE_LISTS.split(), "CommerceInfo"),
}

# These repeat an enumeration in the game's code, so their entries cannot come, go or move.
MIRRORED_IN_THE_DLL = (
    "AttitudeInfo",
    "CommandInfo",
    "CommerceInfo",
    "ControlInfo",
    "DomainInfo",
    "ForceControlInfo",
    "GameOptionInfo",
    "GraphicOptionInfo",
    "InterfaceModeInfo",
    "MPOptionInfo",
    "MemoryInfo",
    "MissionInfo",
    "PlayerOptionInfo",
    "UnitAIInfo",
    "WorldInfo",
    "YieldInfo",
)
# The same, among the lists of GlobalTypes.xml.
MIRRORED_GLOBAL_TYPES = (
    "AutomateType",
    "ContactType",
    "DiplomacyPowerType",
    "DirectionType",
    "FunctionType",
)
