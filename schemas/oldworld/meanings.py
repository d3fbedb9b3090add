"""Shapes, units and help for Old World fields. The fields themselves come from the game's files."""

import re

from schemas.fields import PERCENT, TURNS, FieldSpec, Unit, ValueType, type_by_prefix

TEXT_TABLE = "text"
ENGLISH = "en-US"
TEXT_TABLES = (TEXT_TABLE, "preload-text")
# The game's own in 2025. A translation adds its tag to the language table.
LANGUAGE_TAGS = (ENGLISH, "de", "es", "fr", "ja", "ko", "pt-BR", "ru", "zh-CN", "zh-TW")
PREREQUISITE_FIELDS = {
    "tech": "abTechPrereq",
    "project": "ProjectPrereq",
    "promotion": "PromotionPrereq",
}
MOD_INFO_SWITCHES = ("singlePlayer", "multiplayer", "scenario", "scenarioToggle", "blocksMods")
MOD_INFO_FIELDS = (
    *MOD_INFO_SWITCHES,
    *("displayName", "description", "author", "homepage", "modpicture", "modversion", "modbuild"),
    *("tags", "modDependencies", "modIncompatibilities", "modWhitelist", "gameContentRequired"),
    *("modplatform", "modioID", "modioFileID", "workshopOwnerID", "workshopFileID"),
)
KEY_TAGS = ("zIndex", "zSubIndex")
ROW_TAGS = ("Pair", "SubPair", "Triple", "zValue", "iValue", "bValue", "f3Value")
ANNOTATION_TAGS = ("comment", "beginGroup")

_LIST_PREFIX = re.compile(r"(aa[ibe]|a[eizbf]|lf3)(?=[A-Z])")
_NOT_LISTS = ("aiValidRotations",)
_VALUE_TAGS = {"i": "iValue", "b": "bValue", "f": "fValue", "e": "zValue"}

# Keyed by `table/field` or by `field`. Globals are keyed by their identifier.
_MEANINGS: dict[str, tuple[Unit | None, str]] = {
    "zType": (None, "The identifier that other entries use. Changing it does not change them."),
    "Name": (None, "The text key of the in-game name."),
    "culture/iThreshold": (Unit("culture"), "The price of leaving this level, not a total."),
    "culture/iVP": (Unit("victory points"), "For each city at this level."),
    "culture/iXP": (Unit("XP a turn"), "For the city's governor."),
    "culture/iExtraCaptureTurns": (TURNS, "Added to the time that capturing the city takes."),
    "culture/iExtraAssimilateTurns": (None, "Added to the counter when the city is captured."),
    "culture/iAssimilationRate": (Unit("a turn"), "Moves the counter, by the new owner's level."),
    "culture/EffectCity": (None, "The effect that holds this level's consumption."),
    "culture/DefaultProject": (None, "Queued when the city has nothing else to build."),
    "culture/ShortfallProject": (None, "Built to stave off a shortfall."),
    "aiYieldRatePopulation": (
        Unit("{key} a turn per citizen", 10),
        "Stored in tenths. Specialists count as citizens.",
    ),
    "aiYieldRateCulture": (Unit("{key} a turn per culture level", 10), "Stored in tenths."),
    "CulturePrereq": (None, "Needs a city at this level or above."),
    "CultureObsolete": (None, "Barred from this level on, once any ImprovementObsolete stands."),
    "RequiresCulture": (None, "Needs a city at exactly this level."),
    "MinimumCulture": (None, "Needs a city at this level or above."),
    "development/iAvgCities": (Unit("cities"), "What computer nations start with, on average."),
    "development/iCapitalPopulation": (Unit("citizens"), "In a computer nation's capital."),
    "development/iTechs": (Unit("technologies"), "What computer nations start with."),
    "development/iNoWonderTurns": (TURNS, "Before the computer builds wonders."),
    "development/iNoReligionTurns": (TURNS, "Before the computer founds religions."),
    "azTurnNames": (None, "One name for each turn of the year."),
    "victory/iMinTurns": (TURNS, "The turn on which this victory can be won."),
    "CITY_BASE_CAPTURE_TURNS": (TURNS, "Capturing a city, before its culture level counts."),
    "CITY_BASE_ASSIMILATE_TURNS": (None, "Where a captured city's counter starts."),
    "CITY_ASSIMILATE_YIELD_MODIFIER": (PERCENT, "The worst yield penalty while assimilating."),
}
_YIELD_RATE = (Unit("{key} a turn", 10), "Stored in tenths.")


def meaning_of(table: str, name: str) -> tuple[Unit | None, str]:
    """The unit of the numbers in or under a top-level field, and its help."""
    if known := _MEANINGS.get(f"{table}/{name}") or _MEANINGS.get(name):
        return known
    if "Modifier" in name or "Percent" in name:
        return PERCENT, ""
    if "YieldRate" in name or "YieldOutput" in name:
        return _YIELD_RATE
    return None, ""


def shape_by_prefix(name: str) -> FieldSpec:
    """A field's shape as its prefix suggests, for when no entry shows it."""
    prefix = _LIST_PREFIX.match(name)
    if prefix is None or name in _NOT_LISTS:
        return _single(name)
    if prefix[1] in ("ae", "az", "lf3"):
        row = FieldSpec("f3Value" if prefix[1] == "lf3" else "zValue", repeats=True)
    else:
        value = _single(_VALUE_TAGS[prefix[1][-1]])
        if len(prefix[1]) == 3:
            value = _pair("SubPair", "zSubIndex", value)
        row = _pair("Pair", "zIndex", value)
    return FieldSpec(name, ValueType.GROUP, (row,))


def _single(name: str) -> FieldSpec:
    """A written 0 need not be the same as none, since the game's code sets the defaults."""
    value_type = type_by_prefix(name)
    return FieldSpec(name, value_type, is_default_known=value_type is ValueType.TEXT)


def _pair(tag: str, key_tag: str, value: FieldSpec) -> FieldSpec:
    key = FieldSpec(key_tag, required=True)
    return FieldSpec(tag, ValueType.GROUP, (key, value), repeats=True, keyed=True)


_GROUPS = {
    "Art and sound": "asset audio border characterportrait color crest font formation playercolor "
    "portrait riverpiece sprite teamcolor",
    "Events": "bonus event goal memory mission subject",
    "Global": "globals",
    "Interface": "achievement concept credits hotkey misc ping playeroption tutorial unitcycle",
    "Map": "direction height map resource terrain tiletag vegetation",
    "Text": "cityname gendered grammatical language markup name preload text",
}


def group_of(table: str) -> str:
    """A heading to list a table under, by the start of its name."""
    groups = (name for name, starts in _GROUPS.items() if table.startswith(tuple(starts.split())))
    return next(groups, "Game rules")


def goes_by_position(table: str, tag: str) -> bool:
    """Whether each row of a list is for the subject or the player of the same number."""
    is_for_subjects = table.startswith("event") and tag in ("aeBonuses", "aeTriggers")
    return is_for_subjects or tag == "aePlayerColors"
