"""What Beyond the Sword's own XML and C++ leave unconnected. No mod is to blame for these."""

IGNORED_TAGS = {
    "BonusInfo": ("bUseLSystem",),
    "CivilizationInfo": ("AnarchyCivics",),
    "EraInfo": ("iCulturePercent",),
    "GameSpeedInfo": ("iCulturePercent",),
    "ImprovementInfo": ("bUseLSystem",),
    "SpecialUnitInfo": ("CarrierUnitAIs",),
    "UnitFormation": ("Name",),
}
"""By table, those that its schema declares and that the stock DLL does not read."""

UNDEFINED = ("USE_USE_CANNOT_SPREAD_RELIGION_CALLBACK",)
"""The defines that the stock DLL asks for, and that the game's files lack."""
