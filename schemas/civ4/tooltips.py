"""Which of its texts Beyond the Sword shows for each field, as `CvGameTextMgr` chooses them.

A wording is said once for a field that is set, or for each row of a list. In it:

- `KEY(a, b)` is the text `TXT_KEY_KEY` with those arguments. A bare `KEY` takes `(n, name)`, or
  `(name)` where there is no number.
- `{a}` is an argument by itself, and anything else stands as it is.

An argument is one of these:

- `n`, `-n`, `signed`, `abs` or `100/n`: from the number.
- `name`, `second`: the first and the second entry that the value names. In a list that goes by
  position, `name` is the yield or commerce. `member` is the default of the class that it names.
- `names`, `members`: those of all the rows, which then make one line.
- `happy`, `health`: the word for the good or the bad sort, by the number's sign.
- `amounts`, `percents`: all of a list that goes by position.
- `lines`: the tooltip of the entry that it names. `text`: the text that it names.
- Another field, or several added with `+`. `Class>iCost` is that of the entry which a field names.
- `$NAME`: a define. `'words'`: those words.

Where a field has several wordings, the first whose conditions hold is used. A 0 is worded only by
the condition `n=0`. An empty wording means that another line says it. A field with no wording that
fits is shown as it is written.
"""

from collections.abc import Mapping

Wording = str | Mapping[str, str]
Tooltip = Mapping[str, Wording]


def _keys(prefix: str, ending: str = "", /, **keys: str) -> dict[str, Wording]:
    return {field: prefix + key + ending for field, key in keys.items()}


def _in_the_city(with_city: str, without: str) -> dict[str, str]:
    return {"bPickCity+bPickOtherPlayerCity>0": with_city, "": without}


def _limits(group: str, *keys: str) -> dict[str, Wording]:
    fields = ("iMaxGlobalInstances", "iMaxTeamInstances", "iMaxPlayerInstances")
    return {group + field: {"n>0": key} for field, key in zip(fields, keys, strict=False)}


_COST = {"n>0": "Cost: {n} Production"}
_BY_TRAIT = {"n=100": "DOUBLE_SPEED_TRAIT(name)", "": "PRODUCTION_MODIFIER_TRAIT"}
_DOMESTIC_GENERALS = "DOMESTIC_GREAT_GENERAL_MODIFIER"

_UNIT: Tooltip = {
    "iCombat": "{n} Strength",
    "iAirCombat": "{n} Air Strength",
    "iMoves": "{n} Movement",
    "iAirRange": "UNIT_AIR_RANGE",
    "iCost": _COST,
    "Combat": "{name}",
    **_limits(
        "Class>", "UNIT_WORLD_UNIT_ALLOWED", "UNIT_TEAM_UNIT_ALLOWED", "UNIT_NATIONAL_UNIT_ALLOWED"
    ),
    "iLeaderExperience": {
        "n>0 $WARLORD_EXTRA_EXPERIENCE_PER_UNIT_PERCENT=0": "UNIT_LEADER",
        "n>0": "UNIT_LEADER_EXPERIENCE",
    },
    "LeaderPromotion": "PROMOTION_WHEN_LEADING {lines}",
    **_keys(
        "UNIT_",
        bGoldenAge="GOLDEN_AGE",
        iBaseDiscover="DISCOVER_TECH",
        iDiscoverMultiplier="DISCOVER_TECH",
        iBaseHurry="HURRY_PRODUCTION",
        iHurryMultiplier="HURRY_PRODUCTION",
        iBaseTrade="TRADE_MISSION",
        iTradeMultiplier="TRADE_MISSION",
        iGreatWorkCulture="GREAT_WORK",
        iEspionagePoints="ESPIONAGE_MISSION",
        ReligionSpreads="CAN_SPREAD {names}",
        CorporationSpreads="CAN_EXPAND {names}",
        GreatPeoples="CAN_JOIN {names}",
        Buildings="CAN_CONSTRUCT {names}",
        ForceBuildings="CAN_CONSTRUCT {names}",
        iCargo="CARGO_SPACE",
        SpecialCargo="CARRIES",
        TerrainImpassables="CANNOT_ENTER {names}",
        FeatureImpassables="CANNOT_ENTER {names}",
        TerrainPassableTechs="CANNOT_ENTER TERRAIN_UNTIL_TECH(name, second)",
        bInvisible="INVISIBLE_ALL",
        SeeInvisible="SEE_INVISIBLE",
        bCanMoveImpassable="CAN_MOVE_IMPASSABLE",
        bNoBadGoodies="NO_BAD_GOODIES",
        bHiddenNationality="HIDDEN_NATIONALITY",
        bAlwaysHostile="ALWAYS_HOSTILE",
        bOnlyDefensive="ONLY_DEFENSIVE",
        bNoCapture="CANNOT_CAPTURE",
        bRivalTerritory="EXPLORE_RIVAL",
        bFound="FOUND_CITY",
        Builds="CAN {names}",
        bCounterSpy="EXPOSE_SPIES",
    ),
    "Invisible": {"bInvisible=0": "UNIT_INVISIBLE_MOST"},
    "iNukeRange": {"n=0": "UNIT_CAN_NUKE", "n>0": "UNIT_CAN_NUKE"},
    "iFirstStrikes": {
        "iChanceFirstStrikes>0": "",
        "n=1": "UNIT_ONE_FIRST_STRIKE",
        "n>1": "UNIT_NUM_FIRST_STRIKES",
    },
    "iChanceFirstStrikes": {
        "n>0": "UNIT_FIRST_STRIKE_CHANCES(iFirstStrikes, iFirstStrikes+iChanceFirstStrikes)"
    },
    **_keys(
        "UNIT_",
        bFirstStrikeImmune="IMMUNE_FIRST_STRIKES",
        bNoDefensiveBonus="NO_DEFENSE_BONUSES",
        bFlatMovementCost="FLAT_MOVEMENT",
        bIgnoreTerrainCost="IGNORE_TERRAIN",
        iInterceptionProbability="INTERCEPT_AIRCRAFT",
        iEvasionProbability="EVADE_INTERCEPTION",
        iWithdrawalProb="WITHDRAWL_PROBABILITY",
        iCollateralDamage="COLLATERAL_DAMAGE(iCollateralDamageLimit)",
        UnitCombatCollateralImmunes="COLLATERAL_IMMUNE(name)",
    ),
    "iCombatLimit": {"n<100 iCombat>0 bOnlyDefensive=0": "UNIT_COMBAT_LIMIT"},
    "iCityAttack": {"n=iCityDefense": "UNIT_CITY_STRENGTH_MOD", "": "UNIT_CITY_ATTACK_MOD"},
    "iCityDefense": {"n=iCityAttack": "", "": "UNIT_CITY_DEFENSE_MOD"},
    "iHillsAttack": {"n=iHillsDefense": "UNIT_HILLS_STRENGTH", "": "UNIT_HILLS_ATTACK"},
    "iHillsDefense": {"n=iHillsAttack": "", "": "UNIT_HILLS_DEFENSE"},
    **_keys(
        "UNIT_",
        iAnimalCombat="ANIMAL_COMBAT_MOD",
        iDropRange="PARADROP_RANGE",
        TerrainDefenses="DEFENSE",
        TerrainAttacks="ATTACK",
        FeatureDefenses="DEFENSE",
        FeatureAttacks="ATTACK",
        UnitClassAttackMods="ATTACK_MOD_VS_CLASS",
        UnitClassDefenseMods="DEFENSE_MOD_VS_CLASS",
        UnitCombatMods="MOD_VS_TYPE",
        DomainMods="MOD_VS_TYPE_NO_LINK",
        UnitClassTargets="TARGETS_UNIT_FIRST(names)",
        UnitClassDefenders="DEFENDS_UNIT_FIRST(names)",
        UnitCombatTargets="TARGETS_UNIT_FIRST(names)",
        UnitCombatDefenders="DEFENDS_UNIT_FIRST(names)",
        FlankingStrikes="FLANKING_STRIKES(names)",
        iBombRate="BOMB_RATE",
        iBombardRate="BOMBARD_RATE",
        FreePromotions="STARTS_WITH {names}",
        iExtraCost="EXTRA_COST",
    ),
    "ProductionTraits": _BY_TRAIT,
    "BonusProductionModifiers": {"n=100": "UNIT_DOUBLE_SPEED(name)", "": "UNIT_BUILDS_FASTER"},
}

_BUILDING: Tooltip = {
    "iCost": _COST,
    **_limits(
        "BuildingClass>",
        "BUILDING_WORLD_WONDER_ALLOWED",
        "BUILDING_TEAM_WONDER_ALLOWED",
        "BUILDING_NATIONAL_WONDER_ALLOWED",
    ),
    "iHappiness": "+{abs} {happy}",
    "iHealth": "+{abs} {health}",
    "YieldChanges": "{amounts}",
    "CommerceChanges": "{amounts}",
    "ObsoleteSafeCommerceChanges": "{amounts}, even once obsolete",
    "YieldModifiers": "{percents}",
    "CommerceModifiers": "{percents}",
    "iGreatPeopleRateChange": "SPECIALIST_BIRTH_RATE",
    "GlobalReligionCommerce": "{GlobalReligionCommerce>GlobalReligionCommerces} "
    "BUILDING_PER_CITY_WITH",
    "GlobalCorporationCommerce": "{GlobalCorporationCommerce>HeadquarterCommerces} "
    "BUILDING_PER_CITY_WITH",
    "FoundsCorporation": "FOUNDS_CORPORATION",
    "FreeBonus": {
        "iNumFreeBonuses>0": "BUILDING_PROVIDES(iNumFreeBonuses, name, '')",
        "iNumFreeBonuses=-1": "Provides {name}, as many as the map's size says",
    },
    "bAllowsNukes": "PROJECT_ENABLES_NUKES",
    "iDomesticGreatGeneralRateModifier": _DOMESTIC_GENERALS,
    "iAnarchyModifier": {"n=-100": "BUILDING_NO_ANARCHY", "": "BUILDING_ANARCHY_MOD"},
    "iFreeTechs": {"n=1": "BUILDING_FREE_TECH", "": "BUILDING_FREE_TECHS"},
    **_keys(
        "BUILDING_",
        NoBonus="DISABLES(name, '')",
        FreeBuilding="FREE_IN_CITY(member)",
        FreePromotion="FREE_PROMOTION",
        CivicOption="ENABLES_CIVICS",
        bPower="PROVIDES_POWER",
        PowerBonus="PROVIDES_POWER_WITH",
        bAreaCleanPower="PROVIDES_AREA_CLEAN_POWER",
        bBorderObstacle="BORDER_OBSTACLE",
        DiploVoteType="DIPLO_VOTE",
        bForceTeamVoteEligible="ELECTION_ELIGIBILITY",
        bCapital="CAPITAL",
        bGovernmentCenter="REDUCES_MAINTENANCE",
        bGoldenAge="GOLDEN_AGE",
        bMapCentering="CENTERS_MAP",
        bNoUnhappiness="NO_UNHAPPY",
        bNoUnhealthyPopulation="NO_UNHEALTHY_POP",
        bBuildingOnlyHealthy="NO_UNHEALTHY_BUILDINGS",
        iGreatPeopleRateModifier="BIRTH_RATE_MOD",
        iGreatGeneralRateModifier="GENERAL_RATE_MOD",
        iGlobalGreatPeopleRateModifier="BIRTH_RATE_MOD_ALL_CITIES",
        iGoldenAgeModifier="GOLDENAGE_MOD",
        iGlobalHurryModifier="HURRY_MOD",
        iExperience="FREE_XP_UNITS",
        iGlobalExperience="FREE_XP_ALL_CITIES",
        iFoodKept="STORES_FOOD",
        iAirlift="AIRLIFT",
        iAirModifier="AIR_DAMAGE_MOD",
        iAirUnitCapacity="AIR_UNIT_CAPACITY",
        iNukeModifier="NUKE_DAMAGE_MOD",
        iNukeExplosionRand="NUKE_EXPLOSION_CHANCE",
        iFreeSpecialist="FREE_SPECIALISTS",
        iAreaFreeSpecialist="FREE_SPECIALISTS_CONT",
        iGlobalFreeSpecialist="FREE_SPECIALISTS_ALL_CITIES",
        iMaintenanceModifier="MAINT_MOD",
        iHurryAngerModifier="HURRY_ANGER_MOD",
        iWarWearinessModifier="WAR_WEAR_MOD",
        iGlobalWarWearinessModifier="WAR_WEAR_MOD_ALL_CITIES",
        iEnemyWarWearinessModifier="ENEMY_WAR_WEAR",
        iHealRateChange="HEAL_MOD",
        iAreaHealth="HEALTH_CHANGE_CONT(abs, health)",
        iGlobalHealth="HEALTH_CHANGE_ALL_CITIES(abs, health)",
        iAreaHappiness="HAPPY_CHANGE_CONT(abs, happy)",
        iGlobalHappiness="HAPPY_CHANGE_ALL_CITIES(abs, happy)",
        iStateReligionHappiness="RELIGION_HAPPINESS(abs, happy, ReligionType)",
        iWorkerSpeedModifier="WORKER_MOD",
        iMilitaryProductionModifier="MILITARY_MOD",
        iSpaceProductionModifier="SPACESHIP_MOD",
        iGlobalSpaceProductionModifier="SPACESHIP_MOD_ALL_CITIES",
        iTradeRoutes="TRADE_ROUTES",
        iCoastalTradeRoutes="COASTAL_TRADE_ROUTES",
        iGlobalTradeRoutes="TRADE_ROUTES_ALL_CITIES",
        iTradeRouteModifier="TRADE_ROUTE_MOD",
        iForeignTradeRouteModifier="FOREIGN_TRADE_ROUTE_MOD",
        iGlobalPopulationChange="GLOBAL_POP",
        iDefense="DEFENSE_MOD",
        iBombardDefense="BOMBARD_DEFENSE_MOD(-n)",
        iAllCityDefense="DEFENSE_MOD_ALL_CITIES",
        iEspionageDefense="ESPIONAGE_DEFENSE_MOD",
        SeaPlotYieldChanges="WATER_PLOTS: {amounts}",
        RiverPlotYieldChanges="RIVER_PLOTS: {amounts}",
        GlobalSeaPlotYieldChanges="WATER_PLOTS_ALL_CITIES: {amounts}",
        CommerceHappinesses="PER_LEVEL(happy, 100/n, name)",
        CommerceFlexibles="ADJUST_COMM_RATE(name)",
        ReligionChanges="SPREADS_RELIGION(name)",
        FreeSpecialistCounts="FREE_SPECIALIST",
        ImprovementFreeSpecialists="IMPROVEMENT_FREE_SPECIALISTS {name}",
        BonusHealthChanges="HEALTH_HAPPINESS_CHANGE(abs, health) {name}",
        BonusHappinessChanges="HEALTH_HAPPINESS_CHANGE(abs, happy) {name}",
        UnitCombatFreeExperiences="FREE_XP(name, n)",
        DomainFreeExperiences="FREE_XP(name, n)",
        DomainProductionModifiers="BUILDS_FASTER_DOMAIN(name, n)",
        BuildingHappinessChanges="HAPPINESS_CHANGE(abs, happy) {name}",
    ),
    **_keys(
        "{percents} BUILDING_",
        PowerYieldModifiers="WITH_POWER",
        AreaYieldModifiers="ALL_CITIES_THIS_CONTINENT",
        GlobalYieldModifiers="ALL_CITIES",
        GlobalCommerceModifiers="ALL_CITIES",
        BonusYieldModifiers="WITH_BONUS",
    ),
    **_keys(
        "{amounts} BUILDING_",
        SpecialistExtraCommerces="PER_SPECIALIST_ALL_CITIES",
        StateReligionCommerces="STATE_REL_BUILDINGS",
        SpecialistYieldChanges="FROM_IN_ALL_CITIES",
    ),
    "SpecialistCounts": {
        "n=1": "BUILDING_TURN_CITIZEN_INTO(name)",
        "n>1": "BUILDING_TURN_CITIZENS_INTO",
    },
    "ProductionTraits": _BY_TRAIT,
    "BonusProductionModifiers": {
        "n=100": "BUILDING_DOUBLE_SPEED_WITH(name)",
        "": "BUILDING_BUILDS_FASTER_WITH",
    },
    "SpecialBuildingType>ObsoleteTech": "BUILDING_OBSOLETE_WITH",
    **_keys(
        "BUILDING_",
        HappinessTraits="HAPPINESS_TRAIT",
        GreatPeopleUnitClass="LIKELY_TO_GENERATE(member)",
        FreeStartEra="FREE_START_ERA",
        MaxStartEra="MAX_START_ERA",
        ObsoleteTech="OBSOLETE_WITH",
        iCitiesPrereq="REQUIRES_NUM_CITIES",
        iTeamsPrereq="REQUIRES_NUM_TEAMS",
        iLevelPrereq="REQUIRES_UNIT_LEVEL",
        PrereqBuildingClasses="REQUIRES_NUM_SPECIAL_BUILDINGS_NO_CITY(member, n)",
        VictoryPrereq="REQUIRES_VICTORY",
    ),
    "bStateReligion": "REQUIRES_STATE_RELIGION",
    "iMinLatitude": "MIN_LATITUDE",
    "iMaxLatitude": {"n=0": "MAX_LATITUDE", "n<90": "MAX_LATITUDE"},
}

_TECH: Tooltip = {
    "iCost": "Cost: {n} Research",
    "Era": "{name}",
    "FirstFreeUnitClass": "TECH_FIRST_RECEIVES(member)",
    "iFirstFreeTechs": {"n=1": "TECH_FIRST_FREE_TECH", "n>1": "TECH_FIRST_FREE_TECHS"},
    "iFeatureProductionModifier": "FEATURE_PRODUCTION_MODIFIER",
    "iWorkerSpeedModifier": "UNIT_WORKERS_FASTER",
    "bExtraWaterSeeFrom": "UNIT_EXTRA_SIGHT",
    **_keys(
        "MISC_",
        iTradeRoutes="TRADE_ROUTES",
        iHealth="HEALTH_ALL_CITIES(abs, health)",
        iHappiness="HAPPINESS_ALL_CITIES(abs, happy)",
        bMapCentering="CENTERS_MAP",
        bMapVisible="REVEALS_MAP",
        bMapTrading="ENABLES_MAP_TRADING",
        bTechTrading="ENABLES_TECH_TRADING",
        bGoldTrading="ENABLES_GOLD_TRADING",
        bOpenBordersTrading="ENABLES_OPEN_BORDERS",
        bDefensivePactTrading="ENABLES_DEFENSIVE_PACTS",
        bPermanentAllianceTrading="ENABLES_PERM_ALLIANCES",
        bVassalTrading="ENABLES_VASSAL_STATES",
        bBridgeBuilding="ENABLES_BRIDGE_BUILDING",
        bIrrigation="SPREAD_IRRIGATION",
        bIgnoreIrrigation="IRRIGATION_ANYWHERE",
        bWaterWork="WATER_WORK",
        DomainExtraMoves="EXTRA_MOVES",
        CommerceFlexible="ADJUST_COMMERCE_RATE(name)",
        TerrainTrades="ENABLES_ON_TERRAIN('Trade', name)",
        bRiverTrade="ENABLES_ON_TERRAIN('Trade', 'Rivers')",
    ),
}

_CIVIC: Tooltip = {
    "CivicOptionType": "{name}",
    "Upkeep": "{name}",
    "iDomesticGreatGeneralRateModifier": _DOMESTIC_GENERALS,
    "iDistanceMaintenanceModifier": {
        "n<-99": "CIVIC_DISTANCE_MAINT",
        "": "CIVIC_DISTANCE_MAINT_MOD",
    },
    "iNumCitiesMaintenanceModifier": {
        "n<-99": "CIVIC_NO_MAINT_NUM_CITIES",
        "": "CIVIC_NO_MAINT_NUM_CITIES_MOD",
    },
    "iCorporationMaintenanceModifier": {
        "n<-99": "CIVIC_NO_MAINT_CORPORATION",
        "": "CIVIC_NO_MAINT_CORPORATION_MOD",
    },
    "iWarWearinessModifier": {"n<-99": "CIVIC_NO_WAR_WEARINESS", "": "CIVIC_EXTRA_WAR_WEARINESS"},
    **_keys(
        "CIVIC_",
        SpecialBuildingNotRequireds="BUILD_MISSIONARIES(name)",
        SpecialistValids="UNLIMTED {names}",
        iGreatPeopleRateModifier="GREAT_PEOPLE_MOD",
        iGreatGeneralRateModifier="GREAT_GENERAL_MOD",
        iStateReligionGreatPeopleRateModifier="GREAT_PEOPLE_MOD_STATE_RELIGION(n, 'Religion')",
        iExtraHealth="EXTRA_HEALTH(abs, health)",
        iFreeExperience="FREE_XP",
        iWorkerSpeedModifier="WORKER_SPEED",
        iImprovementUpgradeRateModifier="IMPROVEMENT_UPGRADE improvements",
        iMilitaryProductionModifier="MILITARY_PRODUCTION",
        iBaseFreeUnits="UNIT_SUPPORT",
        iFreeUnitsPopulationPercent="UNIT_SUPPORT",
        iBaseFreeMilitaryUnits="MILITARY_UNIT_SUPPORT",
        iFreeMilitaryUnitsPopulationPercent="MILITARY_UNIT_SUPPORT",
        iHappyPerMilitaryUnit="UNIT_HAPPINESS(abs, happy)",
        bMilitaryFoodProduction="MILITARY_FOOD",
        iMaxConscript="CONSCRIPTION, before the map's size is counted",
        bNoUnhealthyPopulation="NO_POP_UNHEALTHY",
        bBuildingOnlyHealthy="NO_BUILDING_UNHEALTHY",
        iExpInBorderModifier="EXPERIENCE_IN_BORDERS",
        iFreeSpecialist="FREE_SPECIALISTS",
        iTradeRoutes="TRADE_ROUTES",
        bNoForeignTrade="NO_FOREIGN_TRADE",
        bNoCorporations="NO_CORPORATIONS",
        bNoForeignCorporations="NO_FOREIGN_CORPORATIONS",
        iCivicPercentAnger="FREEDOM_ANGER('it')",
        iStateReligionHappiness="RELIGION_HAPPINESS(abs, happy)",
        iStateReligionUnitProductionModifier="STATE_REL_TRAIN_BONUS",
        iStateReligionBuildingProductionModifier="STATE_REL_BUILDING_BONUS",
        iStateReligionFreeExperience="STATE_REL_FREE_XP",
        bNoNonStateReligionSpread="NO_NON_STATE_SPREAD",
        BuildingHappinessChanges="BUILDING_HAPPINESS(abs, happy, name)",
        BuildingHealthChanges="BUILDING_HAPPINESS(abs, health, name)",
        FeatureHappinessChanges="FEATURE_HAPPINESS(abs, happy) {name}",
        iGoldPerUnit="SUPPORT_COSTS(n, 'Gold')",
        iGoldPerMilitaryUnit="MILITARY_SUPPORT_COSTS(n, 'Gold')",
    ),
    # The game has these two the wrong way round, and gives the first no arguments.
    "iNonStateReligionHappiness": {
        "bStateReligion=0": "CIVIC_NON_STATE_REL_HAPPINESS_NO_STATE(abs, happy)",
        "": "CIVIC_NON_STATE_REL_HAPPINESS_WITH_STATE(abs, happy)",
    },
    **_keys(
        "{percents} CIVIC_",
        YieldModifiers="IN_ALL_CITIES",
        CapitalYieldModifiers="IN_CAPITAL",
        TradeYieldModifiers="FROM_TRADE_ROUTES",
        CommerceModifiers="IN_ALL_CITIES",
        CapitalCommerceModifiers="IN_CAPITAL",
    ),
    "SpecialistExtraCommerces": "{amounts} CIVIC_PER_SPECIALIST",
    "ImprovementYieldChanges": "{amounts} from {name}",
    "iLargestCityHappiness": "+{abs} {happy} in the largest cities",
    "Hurrys": "{name}",
}

_PROMOTION: Tooltip = {
    **_keys(
        "PROMOTION_",
        bBlitz="BLITZ_TEXT",
        bAmphib="AMPHIB_TEXT",
        bRiver="RIVER_ATTACK_TEXT",
        bEnemyRoute="ENEMY_ROADS_TEXT",
        bAlwaysHeal="ALWAYS_HEAL_TEXT",
        bHillsDoubleMove="HILLS_MOVE_TEXT",
        bImmuneToFirstStrikes="IMMUNE_FIRST_STRIKES_TEXT",
        TerrainDoubleMoves="DOUBLE_MOVE_TEXT(name)",
        FeatureDoubleMoves="DOUBLE_MOVE_TEXT(name)",
        iVisibilityChange="VISIBILITY_TEXT",
        iMovesChange="MOVE_TEXT",
        iMoveDiscountChange="MOVE_DISCOUNT_TEXT(-n)",
        iAirRangeChange="AIR_RANGE_TEXT",
        iInterceptChange="INTERCEPT_TEXT",
        iEvasionChange="EVASION_TEXT",
        iWithdrawalChange="WITHDRAWAL_TEXT",
        iCargoChange="CARGO_TEXT",
        iCollateralDamageChange="COLLATERAL_DAMAGE_TEXT",
        iBombardRateChange="BOMBARD_TEXT",
        iEnemyHealChange="HEALS_EXTRA_TEXT PROMOTION_ENEMY_LANDS_TEXT",
        iNeutralHealChange="HEALS_EXTRA_TEXT PROMOTION_NEUTRAL_LANDS_TEXT",
        iFriendlyHealChange="HEALS_EXTRA_TEXT PROMOTION_FRIENDLY_LANDS_TEXT",
        iSameTileHealChange="HEALS_SAME_TEXT PROMOTION_DAMAGE_TURN_TEXT",
        iAdjacentTileHealChange="HEALS_ADJACENT_TEXT PROMOTION_DAMAGE_TURN_TEXT",
        iCombatPercent="STRENGTH_TEXT",
        iCityAttack="CITY_ATTACK_TEXT",
        iCityDefense="CITY_DEFENSE_TEXT",
        iHillsDefense="HILLS_DEFENSE_TEXT",
        iRevoltProtection="REVOLT_PROTECTION_TEXT",
        iCollateralDamageProtection="COLLATERAL_PROTECTION_TEXT",
        iPillageChange="PILLAGE_CHANGE_TEXT",
        iExperiencePercent="FASTER_EXPERIENCE_TEXT",
        iKamikazePercent="KAMIKAZE_TEXT",
        TerrainAttacks="ATTACK_TEXT",
        TerrainDefenses="DEFENSE_TEXT",
        FeatureAttacks="ATTACK_TEXT",
        FeatureDefenses="DEFENSE_TEXT",
        UnitCombatMods="VERSUS_TEXT",
        DomainMods="VERSUS_TEXT",
    ),
    "iHillsAttack": "UNIT_HILLS_ATTACK",
    "iFirstStrikesChange": {
        "n=1": "PROMOTION_FIRST_STRIKE_TEXT",
        "": "PROMOTION_FIRST_STRIKES_TEXT",
    },
    "iChanceFirstStrikesChange": {
        "n=1": "PROMOTION_FIRST_STRIKE_CHANCE_TEXT",
        "": "PROMOTION_FIRST_STRIKES_CHANCE_TEXT",
    },
    "iUpgradeDiscount": {
        "n=100": "PROMOTION_UPGRADE_DISCOUNT_FREE_TEXT",
        "": "PROMOTION_UPGRADE_DISCOUNT_TEXT",
    },
    "UnitCombats": "For {names}",
}

_TRAIT: Tooltip = {
    "iMaxAnarchy": {"n=0": "TRAIT_NO_ANARCHY", "n>0": "TRAIT_MAX_ANARCHY"},
    **_keys(
        "TRAIT_",
        iHealth="HEALTH",
        iHappiness="HAPPINESS",
        iUpkeepModifier="CIVIC_UPKEEP_MODIFIER",
        iLevelExperienceModifier="CIVIC_LEVEL_MODIFIER",
        iGreatPeopleRateModifier="GREAT_PEOPLE_MODIFIER",
        iGreatGeneralRateModifier="GREAT_GENERAL_MODIFIER",
        iDomesticGreatGeneralRateModifier=_DOMESTIC_GENERALS,
        iMaxGlobalBuildingProductionModifier="WORLD_WONDER_PRODUCTION_MODIFIER",
        iMaxTeamBuildingProductionModifier="TEAM_WONDER_PRODUCTION_MODIFIER",
        iMaxPlayerBuildingProductionModifier="NATIONAL_WONDER_PRODUCTION_MODIFIER",
        ExtraYieldThresholds="EXTRA_YIELD_THRESHOLDS(name, n, name)",
        TradeYieldModifiers="TRADE_YIELD_MODIFIERS",
        CommerceChanges="COMMERCE_CHANGES",
        CommerceModifiers="COMMERCE_MODIFIERS",
        FreePromotions="FREE_PROMOTIONS(names) for {FreePromotionUnitCombats}",
    ),
}

_CIVILIZATION: Tooltip = {
    "Leaders": "Leaders: {names}",
    "FreeTechs": "FREE_TECHS: {names}",
    "Units": "{second} in place of {member}",
    "Buildings": "{second} in place of {member}",
    "FreeUnitClasses": "Starts with {n} {member}",
    "FreeBuildingClasses": "Its first city has {members}",
    "InitialCivics": "Starts with {names}",
    "DisableTechs": "Can never research {names}",
}

_LEADER: Tooltip = {
    "Traits": "{name}: {lines}",
    "FavoriteCivic": "Favorite civic: {name}",
    "FavoriteReligion": "Favorite religion: {name}",
}

_IMPROVEMENT: Tooltip = {
    "YieldChanges": "{amounts}",
    "IrrigatedYieldChange": "{amounts} MISC_WITH_IRRIGATION",
    "HillsYieldChange": "{amounts} MISC_ON_HILLS",
    "RiverSideYieldChange": "{amounts} MISC_ALONG_RIVER",
    "TechYieldChanges": "{amounts} with {name}",
    "RouteYieldChanges": "{amounts} with {name}",
    "BonusTypeStructs": "{amounts} on {name}",
    **_keys(
        "IMPROVEMENT_",
        bRequiresRiverSide="REQUIRES_RIVER",
        bCarriesIrrigation="CARRIES_IRRIGATION",
        bNoFreshWater="NO_BUILD_FRESH_WATER",
        bWater="BUILD_ONLY_WATER",
        bRequiresFlatlands="ONLY_BUILD_FLATLANDS",
        ImprovementUpgrade="EVOLVES(name, iUpgradeTime)",
        iDefenseModifier="DEFENSE_MODIFIER",
        bActsAsCity="DEFENSE_MODIFIER_EXTRA",
        iPillageGold="PILLAGE_YIELDS",
    ),
    "iHappiness": "MISC_ICON_CHANGE_NEARBY_CITIES(abs, happy)",
    "iFeatureGrowth": {"n>0": "IMPROVEMENT_MORE_GROWTH", "": "IMPROVEMENT_LESS_GROWTH"},
}

_PROJECT: Tooltip = {
    "iCost": _COST,
    **_limits("", "PROJECT_WORLD_NUM_ALLOWED", "PROJECT_TEAM_NUM_ALLOWED"),
    **_keys(
        "PROJECT_",
        iNukeInterception="CHANCE_INTERCEPT_NUKES",
        iTechShare="TECH_SHARE",
        bAllowsNukes="ENABLES_NUKES",
        EveryoneSpecialUnit="ENABLES_SPECIAL",
        EveryoneSpecialBuilding="ENABLES_SPECIAL",
        VictoryThresholds="REQUIRED_FOR_VICTORY",
        AnyonePrereqProject="REQUIRES_ANYONE",
        PrereqProjects="REQUIRES_NO_CITY(name, n)",
        VictoryPrereq="REQUIRES_STRING_VICTORY",
    ),
    "BonusProductionModifiers": {
        "n=100": "PROJECT_DOUBLE_SPEED_WITH(name)",
        "": "PROJECT_BUILDS_FASTER_WITH",
    },
}

_CITY, _THEM = "'the city'", "'the other player'"
_EVENT: Tooltip = {
    "iGold": {
        "iTechCostPercent=0 bGoldToPlayer=0 iRandomGold=0 n>0": "EVENT_GOLD_GAINED",
        "iTechCostPercent=0 bGoldToPlayer=0 iRandomGold=0": "EVENT_GOLD_LOST(-n)",
        "iTechCostPercent=0 iRandomGold=0 n>0": f"EVENT_GOLD_FROM_PLAYER(n, {_THEM})",
        "iTechCostPercent=0 iRandomGold=0": f"EVENT_GOLD_TO_PLAYER(-n, {_THEM})",
    },
    "Tech": {"iTechPercent=100": "EVENT_TECH_GAINED"},
    "BonusGift": f"EVENT_GIFT_BONUS_TO_PLAYER(name, {_THEM})",
    "iHappy": {
        "n>0 bPickCity+bPickOtherPlayerCity>0": f"EVENT_HAPPY_CITY(n, {_CITY})",
        "n>0": "EVENT_HAPPY",
        **_in_the_city(f"EVENT_UNHAPPY_CITY(-n, {_CITY})", "EVENT_UNHAPPY(-n)"),
    },
    "iHealth": {
        "n>0 bPickCity+bPickOtherPlayerCity>0": f"EVENT_HEALTH_CITY(n, {_CITY})",
        "n>0": "EVENT_HEALTH",
        **_in_the_city(f"EVENT_UNHEALTH_CITY(-n, {_CITY})", "EVENT_UNHEALTH(-n)"),
    },
    **{
        field: _in_the_city(f"EVENT_{key}_CITY(n, {_CITY})", f"EVENT_{key}")
        for field, key in {
            "iHurryAnger": "HURRY_ANGER",
            "iFood": "FOOD",
            "iFoodPercent": "FOOD_PERCENT",
            "iPopulationChange": "POPULATION_CHANGE",
            "iCulture": "CULTURE",
        }.items()
    },
    "iHappyTurns": _in_the_city(
        f"EVENT_TEMP_HAPPY_CITY($TEMP_HAPPY, n, {_CITY})", "EVENT_TEMP_HAPPY($TEMP_HAPPY, n)"
    ),
    "iSpaceProductionMod": _in_the_city(
        f"EVENT_SPACE_PRODUCTION_CITY(n, {_CITY})", "BUILDING_SPACESHIP_MOD_ALL_CITIES"
    ),
    "iMaxPillage": {"n=iMinPillage": "EVENT_PILLAGE", "": "EVENT_PILLAGE_RANGE(iMinPillage, n)"},
    "BuildingClass": {
        "iBuildingChange>0": "EVENT_BONUS_BUILDING(member)",
        "iBuildingChange<0": "EVENT_REMOVE_BUILDING(member)",
    },
    **{
        f"i{thing}Change": {
            "n>0": f"EVENT_{thing.upper()}_GROWTH({thing}Type)",
            "": f"EVENT_{thing.upper()}_REMOVE('{word}')",
        }
        for thing, word in {
            "Feature": "feature",
            "Improvement": "improvement",
            "Bonus": "resource",
            "Route": "route",
        }.items()
    },
    "BuildingExtraYields": "{member}: {signed} {second}",
    "BuildingExtraCommerces": "{member}: {signed} {second}",
    "PlotExtraYields": "{signed} {name} in the plot",
    **_keys(
        "EVENT_",
        iRevoltTurns=f"REVOLT_TURNS(n, {_CITY})",
        FreeSpecialistCounts=f"FREE_SPECIALIST(n, name, {_CITY})",
        UnitClass="BONUS_UNIT(iNumFreeUnits, member)",
        BuildingExtraHappies="HAPPY_BUILDING(member, abs, happy)",
        BuildingExtraHealths="HAPPY_BUILDING(member, abs, health)",
        BonusRevealed="BONUS_REVEALED",
        iUnitExperience="UNIT_EXPERIENCE(n, 'unit')",
        bDisbandUnit="UNIT_DISBAND('unit')",
        UnitPromotion="UNIT_PROMOTION('unit', name)",
        UnitCombatPromotions="UNIT_COMBAT_PROMOTION(name, second)",
        UnitClassPromotions="UNIT_CLASS_PROMOTION(member, second)",
        iConvertOwnCities="CONVERT_OWN_CITIES(n, 'the religion')",
        iConvertOtherCities="CONVERT_OTHER_CITIES(n, 'the religion')",
        bGoldenAge="GOLDEN_AGE",
        iFreeUnitSupport="FREE_UNIT_SUPPORT",
        iInflationMod="INFLATION_MODIFIER",
        bDeclareWar="DECLARE_WAR('foreign')",
        iUnitImmobileTurns="IMMOBILE_UNIT(n, 'unit')",
    ),
    "iAttitudeModifier": {
        "n>0": f"EVENT_ATTITUDE_GOOD(n, {_THEM})",
        "": f"EVENT_ATTITUDE_BAD(n, {_THEM})",
    },
    "iEspionagePoints": {
        "n>0": f"EVENT_ESPIONAGE_POINTS(n, {_THEM})",
        "": "EVENT_ESPIONAGE_COST(-n)",
    },
    "AdditionalEvents": "{n}% chance of {name}",
    "EventTimes": "After {n} turns: {name}",
}

_TRIGGER: Tooltip = {
    "TriggerTexts": "“{text}”",
    "Events": "Option: {name} {lines}",
    "iPercentGamesActive": "Active in {n}% of games",
    "iWeight": {"n=-1": "Happens as soon as it can", "n>0": "Weight {n} among the triggers"},
    "bRecurring": "Can happen again",
    "ObsoleteTechs": "Never after {names}",
    "UnitsRequired": "With one of {names}",
    "BuildingsRequired": "With one of {names}",
    **dict.fromkeys(
        ("FeaturesRequired", "TerrainsRequired", "ImprovementsRequired", "BonusesRequired"),
        "On a plot with one of {names}",
    ),
}

_GROUND: Tooltip = {
    "Yields": "{amounts}",
    "YieldChanges": "{amounts}",
    "RiverYieldChange": "{amounts} TERRAIN_NEXT_TO_RIVER",
    "HillsYieldChange": "{amounts} TERRAIN_ON_HILLS",
    "iMovement": {"n>1": "TERRAIN_MOVEMENT_COST"},
    "iBuildModifier": "TERRAIN_BUILD_MODIFIER",
    "iDefense": "TERRAIN_DEFENSE_MODIFIER",
    "bImpassable": "TERRAIN_IMPASSABLE",
    "bAddsFreshWater": "FEATURE_ADDS_FRESH_WATER",
    "bNoCity": "TERRAIN_NO_CITIES",
    "bNoImprovement": "FEATURE_NO_IMPROVEMENT",
}

TOOLTIPS: Mapping[str, Tooltip] = {
    "UnitInfo": _UNIT,
    "BuildingInfo": _BUILDING,
    "TechInfo": _TECH,
    "CivicInfo": _CIVIC,
    "PromotionInfo": _PROMOTION,
    "TraitInfo": _TRAIT,
    "CivilizationInfo": _CIVILIZATION,
    "LeaderHeadInfo": _LEADER,
    "ImprovementInfo": _IMPROVEMENT,
    "ProjectInfo": _PROJECT,
    "EventInfo": _EVENT,
    "EventTriggerInfo": _TRIGGER,
    "TerrainInfo": _GROUND,
    "FeatureInfo": _GROUND,
    "BonusInfo": {
        "YieldChanges": "{amounts}",
        "iHealth": "+{abs} {health}",
        "iHappiness": "+{abs} {happy}",
        "TechReveal": "BONUS_REVEALED_BY",
        "TechObsolete": "BUILDING_OBSOLETE_WITH",
    },
    "SpecialistInfo": {
        "Yields": "{amounts}",
        "Commerces": "{amounts}",
        "iExperience": "SPECIALIST_EXPERIENCE",
        "iGreatPeopleRateChange": "SPECIALIST_BIRTH_RATE",
        "GreatPeopleUnitClass": "BUILDING_LIKELY_TO_GENERATE(member)",
    },
    "ReligionInfo": {
        "HolyCityCommerces": "RELIGION_HOLY_CITY: {amounts}",
        "StateReligionCommerces": "RELIGION_ALL_CITIES: {amounts}",
        "TechPrereq": "RELIGION_FOUNDED_FIRST",
        "FreeUnitClass": {
            "iFreeUnits=1": "RELIGION_FOUNDER_RECEIVES(member)",
            "iFreeUnits>1": "RELIGION_FOUNDER_RECEIVES_NUM(member, iFreeUnits)",
        },
    },
    "CorporationInfo": {
        "PrereqBonuses": "CORPORATION_BONUS_REQUIRED {names}",
        "BonusProduced": "CORPORATION_BONUS_PRODUCED",
        "FreeUnitClass": "RELIGION_FOUNDER_RECEIVES(member)",
    },
}

NEEDS = {
    "UnitInfo": "PrereqTech TechTypes BonusType |PrereqBonuses PrereqBuilding PrereqReligion "
    "StateReligion HolyCity PrereqCorporation",
    "BuildingInfo": "PrereqTech TechTypes SpecialBuildingType>TechPrereq Bonus |PrereqBonuses "
    "BuildingClassNeededs PrereqBuildingClasses PrereqReligion StateReligion HolyCity "
    "PrereqCorporation",
    "TechInfo": "AndPreReqs |OrPreReqs",
    "CivicInfo": "TechPrereq",
    "PromotionInfo": "PromotionPrereq |PromotionPrereqOr1|PromotionPrereqOr2 TechPrereq "
    "StateReligionPrereq",
    "ProjectInfo": "TechPrereq AnyonePrereqProject PrereqProjects",
    "BuildInfo": "PrereqTech",
    "BonusInfo": "TechCityTrade",
    "ReligionInfo": "TechPrereq",
    "CorporationInfo": "TechPrereq",
    "EventInfo": "PrereqTech",
    "EventTriggerInfo": "AndPreReqs |OrPreReqs PrereqEvents Civic",
}
"""By kind, the fields that name what it needs. After a bar, any one of their names will do."""
NEEDED_AS = {
    "StateReligion": "as the state religion",
    "StateReligionPrereq": "as the state religion",
    "HolyCity": "in its holy city",
    "PrereqReligion": "in the city",
    "PrereqCorporation": "in the city",
}
HOLDERS = {
    "LeaderHeadInfo": ("CivilizationInfo", "Leaders"),
    "TraitInfo": ("LeaderHeadInfo", "Traits"),
    "ImprovementInfo": ("BuildInfo", "ImprovementType"),
}
"""For what a player does not make or earn: the kind and the field through which one has it."""
UPGRADES = {"UnitInfo": "UnitClassUpgrades", "ImprovementInfo": "ImprovementUpgrade"}

NO_EFFECT = frozenset(
    """Type Description ShortDescription Adjective Civilopedia Strategy Help Quote Advisor
    ArtDefineTag MovieDefineTag Button Texture UnitMeshGroups FormationType UniqueNames Cities
    Sound SoundMP ConstructSound CreateSound LayerAnimationPath FootstepSounds HotKey bAltDown
    bShiftDown bCtrlDown iHotKeyPriority iOrderPriority fVisibilityPriority WeLoveTheKing
    WorldSoundscapeAudioScript CivilizationSelectionSound CivilizationActionSound
    DiplomacyIntroMusicPeace DiplomacyMusicPeace DiplomacyIntroMusicWar DiplomacyMusicWar
    """.split()  # noqa: SIM905
)
"""Names, art and sound, which a tooltip leaves out."""
ICONS = {
    "BULLET": "",
    "MOVES": "Movement",
    "HAPPY": "Happiness",
    "UNHAPPY": "Unhappiness",
    "HEALTHY": "Health",
    "UNHEALTHY": "Unhealthiness",
    "GREATPEOPLE": "Great People",
}
"""The words for the pictures in a text, where those are not the picture's own name."""
BY_POSITION = {
    "YieldInfo": ("Food", "Production", "Commerce"),
    "CommerceInfo": ("Gold", "Research", "Culture", "Espionage"),
}
