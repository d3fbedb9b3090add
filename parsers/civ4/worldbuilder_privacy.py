"""Blanking what is private in a scenario's text."""

import re

from parsers.privacy import BLANK, without_addresses

_SECRET_WORD = re.compile(r"passw(?:or)?d|e-?mail|smtp|(?:online|steam|net)_?id", re.IGNORECASE)
_SECRET = re.compile(rf"((?:{_SECRET_WORD.pattern})\w{{0,20}}[ \t]*[=:])[^\r\n]+", re.IGNORECASE)
_SCRIPT = re.compile(r"(ScriptData=)[^\r\n]+")


def without_secrets(text: str) -> str:
    """The stock game stores none, but a mod for online play can add keys of its own."""

    def script(match: re.Match[str]) -> str:
        return match[1] + BLANK if _SECRET_WORD.search(match[0]) else match[0]

    return without_addresses(_SECRET.sub(rf"\1{BLANK}", _SCRIPT.sub(script, text)))
