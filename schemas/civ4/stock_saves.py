"""Unmodded Beyond the Sword 3.19, for saves and scenarios where the game is not installed."""


def _types(prefix: str, names: str) -> tuple[str, ...]:
    return tuple(f"{prefix}_{name}" for name in names.split())


# Each table and define that the size of a save's arrays depends on.
COUNTS = {
    "BonusInfo": 35,
    "BuildingClassInfo": 125,
    "BuildingInfo": 159,
    "CivicInfo": 25,
    "CivicOptionInfo": 5,
    "CorporationInfo": 7,
    "EmphasizeInfo": 6,
    "FeatureInfo": 6,
    "HurryInfo": 2,
    "ImprovementInfo": 25,
    "ProjectInfo": 11,
    "PromotionInfo": 54,
    "ReligionInfo": 7,
    "RouteInfo": 2,
    "SpecialBuildingInfo": 4,
    "SpecialUnitInfo": 3,
    "SpecialistInfo": 14,
    "TechInfo": 92,
    "TerrainInfo": 9,
    "UnitClassInfo": 89,
    "UnitCombatInfo": 10,
    "UnitInfo": 123,
    "UpkeepInfo": 3,
    "VictoryInfo": 7,
    "VoteInfo": 22,
    "VoteSourceInfo": 2,
    "MAX_TRADE_ROUTES": 8,
}

# In the order of the XML, since a save stores positions.
IDENTIFIERS = {
    "WorldInfo": _types("WORLDSIZE", "DUEL TINY SMALL STANDARD LARGE HUGE"),
    "ClimateInfo": _types("CLIMATE", "TEMPERATE TROPICAL ARID ROCKY COLD"),
    "SeaLevelInfo": _types("SEALEVEL", "LOW MEDIUM HIGH"),
    "EraInfo": _types("ERA", "ANCIENT CLASSICAL MEDIEVAL RENAISSANCE INDUSTRIAL MODERN FUTURE"),
    "GameSpeedInfo": _types("GAMESPEED", "MARATHON EPIC NORMAL QUICK"),
    "CalendarInfo": _types("CALENDAR", "DEFAULT BI_YEARLY YEARS TURNS SEASONS MONTHS WEEKS"),
    "HandicapInfo": _types(
        "HANDICAP", "SETTLER CHIEFTAIN WARLORD NOBLE PRINCE MONARCH EMPEROR IMMORTAL DEITY"
    ),
    "VictoryInfo": _types(
        "VICTORY", "SCORE TIME CONQUEST DOMINATION CULTURAL SPACE_RACE DIPLOMATIC"
    ),
    "GameOptionInfo": _types(
        "GAMEOPTION",
        "ADVANCED_START NO_CITY_RAZING NO_CITY_FLIPPING FLIPPING_AFTER_CONQUEST NO_BARBARIANS "
        "RAGING_BARBARIANS AGGRESSIVE_AI LEAD_ANY_CIV RANDOM_PERSONALITIES PICK_RELIGION "
        "NO_TECH_TRADING NO_TECH_BROKERING PERMANENT_ALLIANCES ALWAYS_WAR ALWAYS_PEACE "
        "ONE_CITY_CHALLENGE NO_CHANGING_WAR_PEACE NEW_RANDOM_SEED LOCK_MODS COMPLETE_KILLS "
        "NO_VASSAL_STATES NO_GOODY_HUTS NO_EVENTS NO_ESPIONAGE",
    ),
    "CivicOptionInfo": _types("CIVICOPTION", "GOVERNMENT LEGAL LABOR ECONOMY RELIGION"),
    "CivicInfo": _types(
        "CIVIC",
        "DESPOTISM HEREDITARY_RULE REPRESENTATION POLICE_STATE UNIVERSAL_SUFFRAGE BARBARISM "
        "VASSALAGE BUREAUCRACY NATIONHOOD FREE_SPEECH TRIBALISM SLAVERY SERFDOM CASTE_SYSTEM "
        "EMANCIPATION DECENTRALIZATION MERCANTILISM FREE_MARKET STATE_PROPERTY ENVIRONMENTALISM "
        "PAGANISM ORGANIZED_RELIGION THEOCRACY PACIFISM FREE_RELIGION",
    ),
    "CultureLevelInfo": _types(
        "CULTURELEVEL", "NONE POOR FLEDGLING DEVELOPING REFINED INFLUENTIAL LEGENDARY"
    ),
    "TerrainInfo": _types("TERRAIN", "GRASS PLAINS DESERT TUNDRA SNOW COAST OCEAN PEAK HILL"),
    "FeatureInfo": _types("FEATURE", "ICE JUNGLE OASIS FLOOD_PLAINS FOREST FALLOUT"),
    "RouteInfo": _types("ROUTE", "ROAD RAILROAD"),
    "CivilizationInfo": _types(
        "CIVILIZATION",
        "AMERICA ARABIA AZTEC BABYLON BYZANTIUM CARTHAGE CELT CHINA EGYPT ENGLAND ETHIOPIA "
        "FRANCE GERMANY GREECE HOLY_ROMAN INCA INDIA JAPAN KHMER KOREA MALI MAYA MONGOL "
        "NATIVE_AMERICA NETHERLANDS OTTOMAN PERSIA PORTUGAL ROME RUSSIA SPAIN SUMERIA VIKING "
        "ZULU MINOR BARBARIAN",
    ),
    "LeaderHeadInfo": _types(
        "LEADER",
        "BARBARIAN ALEXANDER ASOKA AUGUSTUS BISMARCK BOUDICA BRENNUS CATHERINE CHARLEMAGNE "
        "CHURCHILL CYRUS DARIUS DE_GAULLE ELIZABETH FREDERICK GANDHI GENGHIS_KHAN GILGAMESH "
        "HAMMURABI HANNIBAL HATSHEPSUT HUAYNA_CAPAC ISABELLA JOAO JULIUS_CAESAR JUSTINIAN "
        "KUBLAI_KHAN LINCOLN LOUIS_XIV MANSA_MUSA CHINESE_LEADER MEHMED MONTEZUMA NAPOLEON "
        "PACAL PERICLES PETER QIN_SHI_HUANG RAMESSES RAGNAR FRANKLIN_ROOSEVELT SALADIN SHAKA "
        "SITTING_BULL STALIN SULEIMAN SURYAVARMAN TOKUGAWA VICTORIA WANGKON WASHINGTON "
        "WILLEM_VAN_ORANJE ZARA_YAQOB",
    ),
}

# The default calendar of each speed: the months of a turn in each step, then each step's turns.
STEPS = {
    "GAMESPEED_MARATHON": (
        (180, 120, 60, 24, 12, 6, 3, 1),
        (100, 300, 170, 201, 129, 180, 264, 156),
    ),
    "GAMESPEED_EPIC": ((300, 180, 120, 60, 24, 12, 6), (140, 90, 40, 90, 70, 100, 220)),
    "GAMESPEED_NORMAL": ((480, 300, 240, 120, 60, 24, 12, 6), (75, 60, 25, 50, 60, 50, 120, 60)),
    "GAMESPEED_QUICK": ((720, 480, 360, 240, 120, 60, 24, 12), (50, 30, 20, 30, 25, 40, 65, 70)),
}
ERA_START_PERCENTS = (0, 10, 25, 37, 50, 65, 80)
SEASONS = ("Winter", "Spring", "Summer", "Fall")
WEEKS_PER_MONTH = 4
