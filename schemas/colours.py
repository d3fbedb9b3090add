"""The kinds of entry that stand for colours."""

CHANNELS: tuple[str, ...] = ("fRed", "fGreen", "fBlue")
"""Each from 0 to 1."""

COLOUR_FIELDS: dict[str, tuple[str, ...]] = {
    # Civilization IV.
    "ColorVal": CHANNELS,
    "PlayerColorInfo": ("ColorTypePrimary", "ColorTypeSecondary"),
    # Old World.
    "color": ("zHexValue",),
    "playercolor": ("AssetColor", "CrestColor"),
    "teamcolor": ("TeamPlayerColor",),
}
"""By kind, the fields that hold its colours or name the entries that do, the main one first."""
