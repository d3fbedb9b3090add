"""Which part of the game decides whether a finding holds, by the finding's key."""

NOT_UP_TO_THE_DLL = (
    # The executable's business.
    "file-misplaced",
    "ini-misnamed",
    "lsystem-name",
    "missing-audio",
    # Python's.
    "tech-cell-shared",
    # Found in the mod's own C++.
    "missing-define",
    "tag-not-read",
)

FORMULA_ERRORS = ("calendar-empty-table", "division-by-zero", "prerequisite-cycle")
"""These rest on how the stock code computes, and not on how it loads."""

WHO_GETS_WHAT = (
    *(f"CvPlayer::can{what}" for what in ("Train", "Construct", "Create", "DoCivics")),
    *("CvPlayer::canResearch", "CvPlayer::canEverResearch", "CvPlot::canTrain"),
    *(f"CvCity::can{what}" for what in ("Train", "Construct", "Create")),
    *("CvUnit::canAcquirePromotion", "CvUnit::isPromotionValid", "isPromotionValid"),
)
"""The functions that decide what a player can make, research and adopt."""

_INITIAL_CIVICS = (
    ("CvCivilizationInfo::read", r"InitialCivics\[\w+\]\s*=[^;]*(?:InfoClass|TypeForString)"),
    ("CvPlayer::init", r"setCivics\s*\([^;]*getCivilizationInitialCivics"),
)
SAME_RULE = {
    "wrong-class": (
        ("CvPlayer::canTrain", r"getCivilizationUnits\s*\([^;{]*!=\s*eUnit\b"),
        ("CvPlayer::canConstruct", r"getCivilizationBuildings\s*\([^;{]*!=\s*eBuilding\b"),
    ),
    "nuclear-by-mistake": (("CvPlayer::canTrain", r"getNukeRange\s*\(\)\s*(?:!=|>)\s*-1"),),
    "prerequisite-cycle": (
        ("CvPlayer::findPathLength", r"(?s){.*\bfindPathLength\s*\("),
        ("isPromotionValid", r"(?s){.*\bisPromotionValid\s*\("),
    ),
    "upgrade-cycle": (("CvCity::canTrain", r"allUpgradesAvailable\s*\("),),
    "leader-without-greeting": (("CvXMLLoadUtility::SetDiplomacyInfo", r"\[iIndex\]->read\s*\("),),
    "initial-civic-missing": _INITIAL_CIVICS,
    "initial-civic-misplaced": _INITIAL_CIVICS,
}
"""The statements that make a rule, each in its function. Around them, a mod may change much."""

RULE_BEHIND = {
    "calendar-empty-table": "date",
    "culture-not-rising": "culture_level",
    "culture-speed-missing": "culture_level",
    "era-starts-at-end": "game_length",
    "inflation-not-retuned": "inflation",
}
"""These hold if the mod's C++ leaves that rule as it is."""
BY_THE_MODS_FORMULA = "calendar-"
"""How the keys start whose findings come from running the mod's own C++, where that is at hand."""
