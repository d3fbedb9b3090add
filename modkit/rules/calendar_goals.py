"""The calendar backwards: what a designer wants, and the numbers that give it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.rules.written_dates import Date, read_date, without_separators

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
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
_BELOW_100 = r"(?:(?:{tens})(?:[ -](?:{ones}))?|{small})\b".format(
    tens="|".join(_TENS.split()), ones="|".join(_SMALL.split()[:9]), small="|".join(_SMALL.split())
)
_WHOLE = rf"(?:\d{{1,6}}|(?:(?:an?|{_BELOW_100}) )?hundred(?: (?:and )?{_BELOW_100})?|{_BELOW_100})"
_COUNT = rf"(?:\d{{1,6}}\.\d+|{_WHOLE}(?: and a half)?|half(?: an?)?|a half|an?)"
_UNIT = f"(?P<unit>{'|'.join(_MONTHS_IN)})"
_EACH = "(?:an?|per|each|every)"
_TURNS_A_UNIT = re.compile(rf"\b(?P<count>{_WHOLE}) turns? {_EACH} {_UNIT}y?\b")
# A number before "yearly" is a date, not a count, and so is "week 2".
_STEP = re.compile(
    rf"\b(?:turns? (?:is|are|lasts?|takes?) )?(?:(?P<count>{_COUNT})[ -]*(?![a-z]+ly\b))?"
    rf"{_UNIT}(?:s|y|ies|ly)?\b(?! [1-9]\b,? [a-z]{{3,9}},? [0-9])(?: {_EACH} turn\b)?"
)
_LENGTH = re.compile(
    rf"\b(?:last(?:s|ing) (?:for )?)?(?P<count>{_WHOLE}) turns\b|\bno (?:turn )?(?:limit|end)\b"
)
_CLAUSE = re.compile(
    r"\b(first|from|start|begin|last|to|until|end)(?:s|ing|ning)?\b"
    r"(?: turn)?(?: (?:in|on|is|at)\b)?"
)
_FIRST_WORDS = ("first", "from", "start", "begin")
_FILLERS = frozenset(
    ("a", "and", "at", "each", "every", "for", "in", "long", "of", "the", "turn", "turns", "with")
)
_SEASONS = ("winter", "spring", "summer", "fall")
_EXAMPLE = '"first turn June 1941, one month a turn, last turn May 1945"'


class NoStepError(ModkitError):
    """A goal lacks the length of a turn, and the game cannot choose one by itself."""

    def __init__(self) -> None:
        super().__init__(f"this does not say how long a turn is. Write it like {_EXAMPLE}.")


@dataclass(frozen=True)
class CalendarGoal:
    """The dates that a scenario's designer wants."""

    first: Date
    months_a_turn: Fraction | None
    """None leaves it to the game, if that has calendars to choose from."""
    last: Date | None
    """The date of the last turn that is played."""
    turns: int | None = None
    """How many are played, if that is said instead. 0 is no limit."""


@dataclass(frozen=True)
class Solution:
    """The values that give a calendar goal, and the dates that they lead to."""

    values: Mapping[Address, int | str]
    """They give the goal, or else the nearest thing to it."""
    first_date: str
    last_date: str | None
    turns: int | None
    obstacles: Sequence[str]
    """Why the goal itself cannot be had. Empty if it can."""


def read_calendar_goal(sentence: str) -> CalendarGoal:
    text = " ".join(without_separators(sentence).lower().replace("=", " ").split())
    step = _TURNS_A_UNIT.search(text) or _STEP.search(text)
    text = _without(step) if step else text
    length = _LENGTH.search(text)
    first, last = _dates(sentence, _without(length) if length else text)
    if length and last:
        raise ModkitError(f"'{sentence}' says twice when it ends. Give a last date or a length.")
    turns = int(_number(length["count"] or "0")) if length else None
    months = _months_a_turn(sentence, step) if step else None
    return CalendarGoal(first, months, last, turns)


def _unclear(sentence: str, fault: str) -> ModkitError:
    return ModkitError(f"'{sentence}' {fault}. Write it like {_EXAMPLE}.")


def _without(match: re.Match[str]) -> str:
    """The gap is marked, so that the words on either side are not read as one date."""
    return f"{match.string[: match.start()]};{match.string[match.end() :]}"


def _number(text: str) -> Fraction:
    total = Fraction(0)
    for word in text.replace("-", " ").split():
        if word == "hundred":
            total = 100 * (total or Fraction(1))
        elif word == "half":
            total += Fraction(1, 2)
        else:
            total += Fraction(word) if word[0].isdecimal() else _NUMBERS.get(word, 0)
    return Fraction(1) if text in ("a", "an") else total


def _months_a_turn(sentence: str, step: re.Match[str]) -> Fraction:
    count, months = _number(step["count"] or "a"), _MONTHS_IN[step["unit"]]
    if step.re is _STEP:
        return months * count
    if count == 0:
        raise _unclear(sentence, "does not say how long a turn is")
    return months / count


def _dates(sentence: str, text: str) -> tuple[Date, Date | None]:
    """The first, and the last if there is one."""
    opening, *clauses = _CLAUSE.split(re.sub(r"\bsteps?\b", ";", text))
    texts, rest = {}, opening.split(";")
    for word, clause in zip(clauses[::2], clauses[1::2], strict=True):
        texts["first" if word in _FIRST_WORDS else "last"], *others = clause.split(";")
        rest += others
    if "first" not in texts:
        raise _unclear(sentence, "does not say when it starts")
    for part in rest:
        if not _FILLERS.issuperset(re.findall(r"\w+", part)):
            raise _unclear(part.strip(" ,."), "is not understood")
    dates = {which: _plain_date(date.strip(" ,")) for which, date in texts.items()}
    return dates["first"], dates.get("last")


def _plain_date(text: str) -> Date:
    """A misspelt month must not pass as a year alone."""
    date = read_date(text)
    words = date.words - _FILLERS
    week = {"week", *filter(str.isdecimal, words)} if "week" in words else set()
    if len(words - week) > (date.month is not None or not words.isdisjoint(_SEASONS)):
        raise ModkitError(f"'{text}' is not a date such as 1500 BC or June 1941")
    return Date(date.year, words)
