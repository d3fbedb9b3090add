"""What the layout of Beyond the Sword 3.19's saves takes from the XML."""

from schemas.civ4.stock_saves import COUNTS

SIZING_DEFINES = ("MAX_TRADE_ROUTES",)
# A save has arrays with one item for each entry of these, and does not say how long they are.
COUNTED = tuple(name for name in COUNTS if name not in SIZING_DEFINES)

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

# The XML table whose entries a field names.
TABLE_OF = {
    "speed": "GameSpeedInfo",
    "calendar": "CalendarInfo",
    "era": "EraInfo",
    "world": "WorldInfo",
    "climate": "ClimateInfo",
    "sea_level": "SeaLevelInfo",
    "options": "GameOptionInfo",
    "victories": "VictoryInfo",
    "victory": "VictoryInfo",
    "civilization": "CivilizationInfo",
    "leader": "LeaderHeadInfo",
    "handicap": "HandicapInfo",
    "traits": "TraitInfo",
    "civics": "CivicInfo",
    "level": "CultureLevelInfo",
    "buildings": "BuildingInfo",
    "terrain": "TerrainInfo",
    "feature": "FeatureInfo",
    "bonus": "BonusInfo",
    "improvement": "ImprovementInfo",
    "route": "RouteInfo",
}
