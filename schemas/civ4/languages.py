"""The languages of Civilization IV's text."""

# Those of other editions and of translations, beside the five of the stock game.
OTHER_LANGUAGES = (
    "Chinese",
    "Czech",
    "Dutch",
    "Finnish",
    "Hungarian",
    "Japanese",
    "Korean",
    "Polish",
    "Portuguese",
    "Russian",
)
# What holds the words of a language that has a gender or a plural. Final Frontier uses the second.
INNER_TEXT_TAGS = ("Text", "TEXT")

# What the game replaces between square brackets, as regular expressions.
FIXED_MARKUP = r"NEWLINE|SPACE|TAB|PARAGRAPH:\d|\\?BOLD|\\?H[1-4]|\\LINK|COLOR_REVERT|ICON_BULLET"
MARKUP = rf"(?:{FIXED_MARKUP}|(?:ICON|COLOR|OUR|CT)_[A-Z_0-9]+(?::\d)?|LINK=\w+)"

KEYS_THAT_THE_GAME_LACKS = ("TXT_KEY_CIV_UNKNOWN", "TXT_KEY_IMPROVEMENT_LESS_GROWTH")
"""The stock C++ asks for these, and so does every mod's that is made from it."""
