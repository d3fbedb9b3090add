"""The calendar backwards: what a designer wants, and the numbers that give it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from modkit.data.address import Address
from modkit.errors import ModkitError
from modkit.rules.timeline import Date, read_date

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_NUMBER_WORDS.split(), 1)}
_MONTHS_IN = {
    "day": Fraction(1, 30),
    "week": Fraction(1, 4),
    "month": Fraction(1),
    "season": Fraction(3),
    "quarter": Fraction(3),
    "year": Fraction(12),
    "decade": Fraction(120),
    "centur": Fraction(1200),
}
_COUNT = r"\b(\d{1,6}(?:\.\d+)?|" + "|".join(_COUNTS) + ")[ -]*"
_UNIT = f"({'|'.join(_MONTHS_IN)})" + r"(?:s|y|ies|ly)?\b"
_STEP = re.compile(f"(?:{_COUNT})?{_UNIT}(?: (?:a|per|each|every) turn)?")
_CLAUSE = re.compile(
    r"\b(first|from|start|begin|last|to|until|end)(?:s|ing|ning)?\b"
    r"(?: turn)?(?: (?:in|on|is|at)\b)?"
)
_FIRST_WORDS = ("first", "from", "start", "begin")
_EXAMPLE = '"first turn June 1941, one month a turn, last turn May 1945"'


@dataclass(frozen=True)
class CalendarWish:
    first: Date
    months_a_turn: Fraction
    last: Date | None
    """The date of the last turn that is played."""


@dataclass(frozen=True)
class Solution:
    values: Mapping[Address, int]
    """They give the wish, or else the nearest thing to it."""
    first_date: str
    last_date: str | None
    turns: int | None
    obstacles: Sequence[str]
    """Why the wish itself cannot be had. Empty if it can."""


def read_wish(sentence: str) -> CalendarWish:
    text = " ".join(sentence.lower().replace("=", " ").split())
    step = _STEP.search(text)
    if step is None:
        raise ModkitError(
            f"'{sentence}' does not say how long a turn is. Write it like {_EXAMPLE}."
        )
    count = _COUNTS.get(step[1] or "a") or Fraction(step[1])
    _, *clauses = _CLAUSE.split(f"{text[: step.start()]} {text[step.end() :]}".replace("step", " "))
    dates = {
        word in _FIRST_WORDS: date for word, date in zip(clauses[::2], clauses[1::2], strict=True)
    }
    if True not in dates:
        raise ModkitError(f"'{sentence}' does not say when it starts. Write it like {_EXAMPLE}.")
    last = _plain_date(dates[False]) if False in dates else None
    return CalendarWish(_plain_date(dates[True]), count * _MONTHS_IN[step[2]], last)


def _plain_date(text: str) -> Date:
    """A misspelt month must not pass as a year alone."""
    date = read_date(text.strip(" ,;"))
    words = date.words - {"and", "with", "at"}
    if len(words) > (date.month is not None):
        raise ModkitError(f"'{text.strip(' ,;')}' is not a date such as 1500 BC or June 1941")
    return date
