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
