"""Telling which of the game's own words a misspelt one was meant to be."""

from collections.abc import Iterable

from modkit.base.errors import closest
from modkit.games.civ2.data.event_fields import WrittenEvent
from modkit.model.findings import Fix
from parsers.civ2.events_txt import Token


def slips_from(text: str, words: Iterable[str]) -> list[str]:
    """The words that differ from a text by one letter, or by two if they are long."""
    from rapidfuzz.distance import DamerauLevenshtein  # Slow to import, and only faults need it.

    return [w for w in words if DamerauLevenshtein.distance(text, w) <= 1 + (len(w) > 7)]


def word_meant(written: WrittenEvent, token: Token, *, is_trigger: bool) -> tuple[str, Fix | None]:
    """The trigger or action that a line is close to, if any, and the fix that writes it."""
    text = token.line.uncommented().text.upper().replace(" ", "")
    words = [word.name for word in written.save.dialect.words() if word.is_trigger == is_trigger]
    slips = slips_from(text, words)
    meant = slips[0] if slips else closest(text, words) if len(text) > 3 else None
    if meant is None:
        return "", None
    return meant, written.file.fix_line(token.line, meant, is_certain=len(slips) == 1)
