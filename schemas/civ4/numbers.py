"""Civilization IV's neutral and special values, as its C++ treats them (Beyond the Sword 3.19)."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from schemas.fields import NEGATIVE, FieldSpec, ValueType

LARGEST_FLOAT = "3.402823e38"


class Scale(NamedTuple):
    """What the numbers of a field stand for. See `FieldSpec` for each part."""

    neutral: float | None = None
    special: Mapping[str, str] = {}
    least: int | None = None
    most: int | None = None
    is_guess: bool = False
    """No value is without effect, so `neutral` is only one that the game can run with."""

    @property
    def has_only_minus_one(self) -> bool:
        """The game tests for exactly -1, and so takes -2 for an amount."""
        return "-1" in self.special and NEGATIVE not in self.special and self.least is not None

    def given_to(self, spec: FieldSpec) -> FieldSpec:
        return replace(
            spec,
            neutral_value=None if self.neutral is None else str(self.neutral),
            special=self.special,
            least_amount=self.least,
            most_amount=self.most,
        )


def _minus_one(meaning: str, neutral: int = -1, least: int = 0) -> Scale:
    return Scale(neutral, {"-1": meaning}, least)


def _negative(meaning: str, neutral: int = -1) -> Scale:
    return Scale(neutral, {NEGATIVE: meaning})


def _zero(meaning: str, least: int | None = 1) -> Scale:
    return Scale(0, {"0": meaning}, least)


def _usually(value: float, least: int = 1) -> Scale:
    return Scale(value, least=least, is_guess=True)


def _each(scale: Scale, names: str, outer: str = "") -> dict[str, Scale]:
    return {f"{outer}/{name}" if outer else name: scale for name in names.split()}


_COUNT = Scale(least=0)
_POSITIVE = Scale(least=1)
_SHARE = Scale(least=0, most=100)
_CHANGE = Scale(0)
"""Either sign is an amount, however many of the game's entries have -1."""
_FACTOR = Scale(100, least=0)
_PACE = Scale(100, least=1)
"""A percentage of a cost or a time, which must not vanish."""
_ONE = Scale(1, least=1)
_ON = Scale(1)
_WHOLE = Scale(1.0, least=0)
_NO_LIMIT = _minus_one("no limit")
_NOT_FOR_SALE = "not for sale in an advanced start"
_PLOT_TYPES = {"-1": "any plot", "0": "a peak", "1": "hills", "2": "flat land", "3": "water"}


def _cost(meaning: str) -> Scale:
    return _minus_one(meaning, least=1)._replace(is_guess=True)


# Keyed by `Parent/Tag`, `Entry/Tag` or `Tag`, and the first of these wins.
_FIELDS: dict[str, Scale] = {
    # What is built, and how often.
    "UnitInfo/iCost": _cost("cannot be trained"),
    "BuildingInfo/iCost": _cost("cannot be built"),
    "ProjectInfo/iCost": _cost("cannot be built"),
    "EspionageMissionInfo/iCost": _cost("disabled")._replace(least=0),
    "TechInfo/iCost": _POSITIVE._replace(is_guess=True),
    **_each(_COUNT, "BuildInfo/iCost iAdvancedStartRemoveCost"),
    "iAdvancedStartCost": _negative(_NOT_FOR_SALE, 100),
    "RouteInfo/iAdvancedStartCost": _negative(_NOT_FOR_SALE),
    "ImprovementInfo/iAdvancedStartCost": _negative(_NOT_FOR_SALE),
    **_each(_NO_LIMIT, "iMaxGlobalInstances iMaxTeamInstances iMaxPlayerInstances"),
    "iMinAreaSize": _negative("no minimum"),
    "iMinLatitude": Scale(least=0, most=90),
    "iMaxLatitude": Scale(90, least=0, most=90),
    **_each(_ON, "SpecialBuildingInfo/bValid SpecialUnitInfo/bValid TechInfo/bTrade"),
    **_each(Scale(0, dict.fromkeys((NEGATIVE, "0"), "outside the tree")), "iGridX iGridY"),
    **_each(_COUNT, "iAsset iPower iCitiesPrereq iTeamsPrereq iLevelPrereq iAdvancedStartPoints"),
    # Units.
    "iNukeRange": _minus_one("not a nuclear weapon"),
    "UnitInfo/iCombat": _zero("cannot fight")._replace(is_guess=True),
    "UnitInfo/iAirCombat": _zero("no air strength"),
    "UnitInfo/iAirRange": _zero("none; for a nuclear weapon, no limit"),
    "UnitInfo/iWorkRate": _zero("does no work"),
    "UnitInfo/iConscription": _zero("cannot be drafted"),
    "UnitInfo/iMoves": _usually(1),
    "iCombatLimit": Scale(100, least=0, most=100),
    "iXPValueAttack": _usually(4, least=0),
    "iXPValueDefense": _usually(2, least=0),
    **_each(
        _SHARE,
        "iAirCombatLimit iCollateralDamageLimit iInterceptionProbability iEvasionProbability "
        "iWithdrawalProb",
        "UnitInfo",
    ),
    **_each(
        _COUNT,
        "iDropRange iAirUnitCap iFirstStrikes iChanceFirstStrikes iCollateralDamage iCargo "
        "iCollateralDamageMaxUnits iBombRate iBombardRate iCultureGarrison iBaseDiscover "
        "iBaseHurry iBaseTrade iGreatWorkCulture iEspionagePoints",
        "UnitInfo",
    ),
    **_each(_ONE, "iGroupSize iMeleeWaveSize", "UnitMeshGroups"),
    "UnitMeshGroup/iRequired": _ONE,
    "UnitMeshGroups/fMaxSpeed": _usually(1.75, least=0),
    "UnitMeshGroups/fPadTime": _WHOLE,
    # Buildings, projects and governments.
    "iNumFreeBonuses": _minus_one("as many as the map's size gives", neutral=0),
    "iConquestProb": _SHARE,
    "iNukeExplosionRand": _zero("never melts down"),
    "CommerceChangeDoubleTimes/iCommerce": _zero("never doubles"),
    "iTechShare": _zero("shares no technology"),
    **_each(_SHARE, "iNukeInterception iSuccessRate", "ProjectInfo"),
    "iMaxAnarchy": _negative("no limit"),
    "iExtraYieldThreshold": _zero("no extra yield"),
    **_each(_COUNT, "iAnarchyLength iMaxConscript iSpreadCost CultureLevelInfo/iThreshold"),
    **_each(_COUNT, "iPopulationPercent iCityPercent", "UpkeepInfo"),
    "iGoldPerProduction": _zero("takes no gold"),
    "iProductionPerPopulation": _zero("takes no citizens"),
    **_each(_FACTOR, "ReligionInfo/iSpreadFactor CorporationInfo/iMaintenance"),
    "iVoteInterval": _usually(5),
    "iPopulationThreshold": _usually(51, least=0)._replace(most=100),
    "iTotalCultureRatio": _zero("not needed"),
    "iAIWeightPercent": _FACTOR,
    "iPopulationChangeDivisor": _zero("size has no effect", least=None),
    # The map.
    **_each(_ONE, "TerrainInfo/iMovement FeatureInfo/iMovement RouteInfo/iValue"),
    **_each(Scale(1, least=0), "iSeeFrom iSeeThrough", "TerrainInfo"),
    **_each(Scale(60, least=1), "iMovement iFlatMovement", "RouteInfo"),  # MOVE_DENOMINATOR
    "BuildInfo/iTime": _POSITIVE,
    "iPlacementOrder": _negative("never placed on a new map"),
    "iTilesPer": _zero("none for the map's size"),
    "iDiscoverRand": _zero("never discovered"),
    "iTilesPerGoody": _zero("never placed on a new map"),
    "iAirBombDefense": _minus_one("cannot be bombed from the air"),
    **_each(_COUNT, "iConstAppearance iUnique iGroupRange iGoodyRange iUpgradeTime iPillageGold"),
    **_each(_COUNT, "iMapRange iDamagePrereq", "GoodyInfo"),
    "iHillRange": _usually(5, least=0),
    "iPeakPercent": _usually(25, least=0)._replace(most=100),
    "iJungleLatitude": _usually(5, least=0),
    "fIceLatitude": _usually(0.95, least=0),
    "fRandIceLatitude": _usually(0.25, least=0),
    # Speeds, eras, map sizes and difficulties. The guesses are Normal's, Standard's and Noble's.
    **_each(
        _PACE,
        "iGrowthPercent iTrainPercent iConstructPercent iCreatePercent iResearchPercent "
        "iBuildPercent iImprovementPercent iGreatPeoplePercent iCulturePercent iBarbPercent "
        "iGoldenAgePercent iHurryPercent iHurryConscriptAngerPercent iAIGrowthPercent "
        "iAITrainPercent iAIWorldTrainPercent iAIConstructPercent iAIWorldConstructPercent "
        "iAICreatePercent iAIWorldCreatePercent GameSpeedInfo/iVictoryDelayPercent",
    ),
    **_each(
        _FACTOR,
        "iAnarchyPercent iFeatureProductionPercent iUnitDiscoverPercent iUnitHurryPercent "
        "iUnitTradePercent iUnitGreatWorkPercent iTradeProfitPercent iDistanceMaintenancePercent "
        "iNumCitiesMaintenancePercent iColonyMaintenancePercent iCorporationMaintenancePercent "
        "iAdvancedStartPointsMod iUnitCostPercent iCivicUpkeepPercent iAICivicUpkeepPercent "
        "iAIUnitCostPercent iAIUnitSupplyPercent iAIUnitUpgradePercent iAIInflationPercent "
        "iAIWarWearinessPercent iAIAdvancedStartPercent iAIDeclareWarProb "
        "HandicapInfo/iInflationPercent",
    ),
    "GameSpeedInfo/iInflationPercent": _usually(30, least=0),
    "iInflationOffset": Scale(-90, is_guess=True),
    "iMonthIncrement": _usually(12),
    "iTurnsPerIncrement": _usually(100),
    "iStartPercent": Scale(least=0, most=99),
    **_each(_ONE, "iStartingUnitMultiplier iFirstTurnMultiplier"),
    "iBaseTime": _usually(240, least=0),
    "iGridWidth": _usually(21),
    "iGridHeight": _usually(13),
    "iDefaultPlayers": _usually(7),
    "iTargetNumCities": _usually(5),
    "iNumFreeBuildingBonuses": _usually(5, least=0),
    "iNumCitiesAnarchyPercent": _COUNT,
    "iStartingLocPercent": _usually(40, least=0)._replace(most=100),
    "iMaxNumCitiesMaintenance": _usually(5, least=0),
    "iMaxColonyMaintenance": _usually(200, least=0),
    **_each(
        Scale(0, dict.fromkeys((NEGATIVE, "0"), "none appear")),
        "iUnownedTilesPerGameAnimal iUnownedTilesPerBarbarianUnit iUnownedTilesPerBarbarianCity "
        "iUnownedWaterTilesPerBarbarianUnit",
    ),
    **_each(_CHANGE, "iAttitudeChange iTerrainGrainChange iFeatureGrainChange iHillsChange"),
    "GameOptionInfo/bVisible": _ON,
    # Leaders. A chance of one in 0 always comes true, so a leader of zeros is always at war.
    **_each(_usually(100), "iMaxWarRand iLimitedWarRand"),
    "iDogpileWarRand": _usually(50),
    "iMakePeaceRand": _usually(20),
    "iDeclareWarTradeRand": _usually(40),
    "iContactRand": _usually(100),
    "iMemoryRand": _zero("never forgets"),
    **_each(_FACTOR, "iEspionageWeight iMaxWarNearbyPowerRatio iLimitedWarPowerRatio"),
    "iMaxWarDistantPowerRatio": _usually(50, least=0),
    **_each(
        _SHARE,
        "iMaxGoldTradePercent iMaxGoldPerTurnTradePercent iMaxWarMinAdjacentLandPercent "
        "iBuildUnitProb iRazeCityProb",
    ),
    **_each(
        _zero("no effect", least=None),
        "iAtWarAttitudeDivisor iAtPeaceAttitudeDivisor iSameReligionAttitudeDivisor "
        "iDifferentReligionAttitudeDivisor iBonusTradeAttitudeDivisor iOpenBordersAttitudeDivisor "
        "iDefensivePactAttitudeDivisor iShareWarAttitudeDivisor iFavoriteCivicAttitudeDivisor",
    ),
    **_each(
        _CHANGE,
        "iLostWarAttitudeChange iDifferentReligionAttitudeChangeLimit "
        "iWorseRankDifferenceAttitudeChange",
    ),
    # Events.
    "EventTriggerInfo/iWeight": Scale(
        0, {"-1": "happens whenever it can", NEGATIVE: "never by chance", "0": "never by chance"}
    ),
    "iPercentGamesActive": Scale(100, least=0, most=100),
    **_each(_NO_LIMIT, "iMaxNumReligions iMaxOurLandmass"),
    "iMaxPopulation": _zero("no limit"),
    "iMaxPillage": _COUNT,
    "iPlotType": Scale(-1, _PLOT_TYPES, least=0),
    **_each(
        Scale(0, {NEGATIVE: "removes it", "0": "no change", "1": "adds it"}),
        "iFeatureChange iImprovementChange iBonusChange iRouteChange",
        "EventInfo",
    ),
    # Art and sound. The executable reads these, so they follow the game's files, not its C++.
    **_each(_WHOLE, "fScale fInterfaceScale fShadowScale fUpdateRate fVisibilityPriority fAlpha"),
    "fAngleInterpRate": Scale(special={LARGEST_FLOAT: "no limit"}, least=0),
    **_each(_WHOLE, "fMinDryLevel fMaxDryLevel"),
    **_each(Scale(100, least=0, most=100), "iMinVolume iMaxVolume"),
    **_each(_negative("not set"), "iMinLeftPan iMaxLeftPan iMinRightPan iMaxRightPan"),
    **_each(_negative("none"), "PartNumber ArtType EventCode", "SpaceShipInfo"),
    "AnimationCategory/BaseID": _negative("none"),
    **_each(_usually(7000, least=0), "iMinCutoffDistance iMaxCutoffDistance"),
    "iMinDistanceForMaxVolume": _usually(500, least=0),
    "iMaxDistanceForMaxVolume": _usually(1000, least=0),
    **_each(_COUNT, "iMaxTimeDelay iMaxVelocity iMaxDistanceFromListener"),
}

DEFINES: dict[str, Scale] = {
    **_each(
        _NO_LIMIT,
        "MAX_WORLD_WONDERS_PER_CITY MAX_TEAM_WONDERS_PER_CITY MAX_NATIONAL_WONDERS_PER_CITY "
        "MAX_NATIONAL_WONDERS_PER_CITY_FOR_OCC MAX_BUILDINGS_PER_CITY",
    ),
    **_each(
        _negative("no vassal breaks free by its size"),
        "FREE_VASSAL_LAND_PERCENT FREE_VASSAL_POPULATION_PERCENT",
    ),
    **_each(
        _zero("losses free no vassal"),
        "VASSAL_REVOLT_OWN_LOSSES_FACTOR VASSAL_REVOLT_MASTER_LOSSES_FACTOR",
    ),
    "ADVANCED_START_CULTURE_COST": _negative(_NOT_FOR_SALE),
    "ADVANCED_START_VISIBILITY_COST": _minus_one(_NOT_FOR_SALE),
    "ADVANCED_START_CITY_PLACEMENT_MAX_RANGE": _zero("no limit"),
    "CONSCRIPT_POPULATION_PER_COST": _zero("drafting takes no citizens"),
    # The game divides by these, or makes an array of that size.
    **_each(
        _POSITIVE,
        "COMBAT_DIE_SIDES COMMERCE_PERCENT_CHANGE_INCREMENTS DIPLOMACY_VALUE_REMAINDER "
        "MAX_CITY_DEFENSE_DAMAGE MAX_HIT_POINTS MAX_TRADE_ROUTES MOVE_DENOMINATOR "
        "PEACE_TREATY_LENGTH PERCENT_ANGER_DIVISOR PLOTS_PER_RIVER_EDGE WEEKS_PER_MONTHS",
    ),
}

# A mod's DLL can give its own tags any meaning. But a limit or a price of -1 is no amount.
_OWN = Scale(special={"-1": "probably none, or no limit"})
_LIMIT_OR_PRICE = re.compile("^iMax[A-Z]|(Cost|Limit|Range|Radius|Instances|Prereq)$")
_DIFFERENCE = re.compile("Change|Extra|Mod(ifier)?$|Offset")
_OWN_DEFINE = re.compile("(^|_)(MAX|LIMIT)(_|$)")
_DEFINED_DIFFERENCE = re.compile("CHANGE|EXTRA|MOD(IFIER)?(_|$)|OFFSET")


@lru_cache(maxsize=2**14)
def field_scale(entry_tag: str, parent_tag: str, tag: str) -> Scale:
    for name in (f"{parent_tag}/{tag}", f"{entry_tag}/{tag}", tag):
        if name in _FIELDS:
            return _FIELDS[name]
    is_limit = tag[:1] == "i" and _LIMIT_OR_PRICE.search(tag) and not _DIFFERENCE.search(tag)
    return _OWN if is_limit else Scale()


def define_scale(name: str, value_type: ValueType) -> Scale:
    if value_type is not ValueType.INTEGER:
        return Scale()
    is_limit = _OWN_DEFINE.search(name) and not _DEFINED_DIFFERENCE.search(name)
    return DEFINES.get(name, _OWN if is_limit else Scale())
