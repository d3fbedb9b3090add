"""The kinds of entry that several rules read."""

SPEEDS, WORLDS, ERAS = "GameSpeedInfo", "WorldInfo", "EraInfo"
BUILDINGS, VICTORIES = "BuildingInfo", "VictoryInfo"
HANDICAPS, CIVICS, TRAITS, UNITS = "HandicapInfo", "CivicInfo", "TraitInfo", "UnitInfo"
TECHS, CIVILIZATIONS, PROMOTIONS = "TechInfo", "CivilizationInfo", "PromotionInfo"
BUILDING_CLASSES, UNIT_CLASSES, OPTIONS = "BuildingClassInfo", "UnitClassInfo", "CivicOptionInfo"
