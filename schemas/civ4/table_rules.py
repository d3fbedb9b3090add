"""How Civilization IV's tables are best shown."""

from schemas.civ4.content import CONTENT_RULES
from schemas.civ4.references import LIST_LIMITS
from schemas.civ4.tables import DEFINE
from schemas.table_rules import PrerequisiteList, StageColumn, TableRules, TreeRules

_GRID = CONTENT_RULES.tech_grid

TABLE_RULES = TableRules(
    usual={
        "UnitInfo": "iCost iCombat iMoves Era PrereqTech Combat Domain Class BonusType "
        "PrereqBonuses iFirstStrikes iWithdrawalProb iCityAttack iCityDefense iAirCombat "
        "UnitClassUpgrades",
        "BuildingInfo": "iCost Era PrereqTech ObsoleteTech BuildingClass iHappiness iHealth "
        "iMaintenanceModifier iDefense iGreatPeopleRateChange YieldModifiers CommerceChanges "
        "ObsoleteSafeCommerceChanges CommerceModifiers",
        "TechInfo": "iCost Era iGridX iGridY OrPreReqs AndPreReqs Advisor bTrade bGoodyTech "
        "iAIWeight",
        "PromotionInfo": "iCombatPercent iCityAttack iCityDefense iFirstStrikesChange "
        "iWithdrawalChange iMovesChange Era TechPrereq PromotionPrereq PromotionPrereqOr1 "
        "PromotionPrereqOr2 UnitCombatMods UnitCombats",
        "CivicInfo": "CivicOptionType Upkeep Era TechPrereq iAnarchyLength "
        "iGreatPeopleRateModifier iDistanceMaintenanceModifier iNumCitiesMaintenanceModifier "
        "iFreeExperience iWarWearinessModifier YieldModifiers CommerceModifiers",
        "ImprovementInfo": "YieldChanges iDefenseModifier iPillageGold iUpgradeTime "
        "ImprovementUpgrade ImprovementPillage TechYieldChanges bRequiresIrrigation bWater",
        "BonusInfo": "YieldChanges iHealth iHappiness Era TechReveal TechCityTrade TechObsolete "
        "BonusClassType iPlacementOrder iConstAppearance iPlayer iTilesPer",
        "LeaderHeadInfo": "Traits FavoriteCivic FavoriteReligion iBaseAttitude iBasePeaceWeight "
        "iMaxWarRand iLimitedWarRand iBuildUnitProb iWonderConstructRand iRazeCityProb Flavors",
        "CivilizationInfo": "bPlayable bAIPlayable Leaders Units Buildings FreeTechs "
        "DefaultPlayerColor ArtStyleType",
        "EventTriggerInfo": "iPercentGamesActive iWeight Events bRecurring bGlobal OrPreReqs "
        "AndPreReqs ObsoleteTechs Civic PythonCanDo",
        "EventInfo": "iGold iRandomGold iCulture iHappy iHealth iFood iPopulationChange Tech "
        "UnitClass BuildingClass iAIValue PythonCallback",
    },
    plotted={"UnitInfo": ("iCost", "iCombat"), "TechInfo": ("iGridX", "iCost")},
    stage=StageColumn(
        "Era",
        "The era of the latest technology that it needs.",
        ("PrereqTech", "TechPrereq", "TechReveal", "TechTypes", "SpecialBuildingType.TechPrereq"),
        _GRID.kind,
        "Era",
    ),
    ranked=("EraInfo", "CultureLevelInfo"),
    tree=TreeRules(
        _GRID,
        "iCost",
        tuple(
            PrerequisiteList(field, needs_all, (DEFINE, LIST_LIMITS[_GRID.kind, field]))
            for field, needs_all in (("AndPreReqs", True), ("OrPreReqs", False))
        ),
    ),
)
