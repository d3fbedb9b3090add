"""What the layout of Beyond the Sword 3.19's saves takes from the XML."""

# A save has arrays with one item for each entry of these, and does not say how long they are.
COUNTED = (
    "BonusInfo",
    "BuildingClassInfo",
    "BuildingInfo",
    "CivicInfo",
    "CivicOptionInfo",
    "CorporationInfo",
    "EmphasizeInfo",
    "FeatureInfo",
    "HurryInfo",
    "ImprovementInfo",
    "ProjectInfo",
    "PromotionInfo",
    "ReligionInfo",
    "RouteInfo",
    "SpecialBuildingInfo",
    "SpecialUnitInfo",
    "SpecialistInfo",
    "TechInfo",
    "TerrainInfo",
    "UnitClassInfo",
    "UnitCombatInfo",
    "UnitInfo",
    "UpkeepInfo",
    "VictoryInfo",
    "VoteInfo",
    "VoteSourceInfo",
)
SIZING_DEFINES = ("MAX_TRADE_ROUTES",)

# A save names entries of these by their position, but its size does not depend on their number.
STORED_BY_POSITION = (
    "CalendarInfo",
    "CivilizationInfo",
    "ClimateInfo",
    "CultureLevelInfo",
    "EraInfo",
    "GameOptionInfo",
    "GameSpeedInfo",
    "HandicapInfo",
    "LeaderHeadInfo",
    "PlayerColorInfo",
    "SeaLevelInfo",
    "TurnTimerInfo",
    "WorldInfo",
)
