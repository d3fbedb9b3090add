"""Reading a date as it is written, and finding its turns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from modkit.base.errors import ModkitError
from modkit.rules.months import MONTHS, SHORT_MONTHS
from modkit.rules.timeline import Timeline

_WORDS = re.compile(r"(?:(?<!\w)-)?\d{1,10}|[^\W\d_]+")
_THOUSANDS = re.compile(r"(?<![\d,])\d{1,3}(?:,\d{3})+(?!\d)")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b(?: of\b)?")
_MONTH_WORDS = tuple(month.lower() for month in SHORT_MONTHS)
_DAYS = frozenset(f"{day:0{width}}" for day in range(1, 32) for width in (1, 2))
_SPELLINGS = {"ce": "ad", "bce": "bc", "sept": "sep", "autumn": "fall"} | {
    m.lower(): m[:3].lower() for m in MONTHS
}


@dataclass(frozen=True)
class Date:
    """A date as a game or a person writes it: `June 1941`, `A.D. 5`, `-500`, `Early Year 3`."""

    year: int
    words: frozenset[str]
    """Whatever else narrows it down: a month, a season, a week."""

    @property
    def month(self) -> int | None:
        return next((index for index, name in enumerate(_MONTH_WORDS) if name in self.words), None)

    @property
    def order(self) -> tuple[int, int]:
        return self.year, self.month or 0


def without_separators(text: str) -> str:
    """`4,000 BC` as `4000 BC`."""
    return _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)


def read_date(text: str) -> Date:
    plain = _ORDINAL.sub(" ", without_separators(text.lower().replace(".", "")))
    words = [_SPELLINGS.get(word, word) for word in _WORDS.findall(plain)]
    numbers = [word for word in words if word.lstrip("-").isdecimal()]
    if not numbers:
        raise ModkitError(f"'{text}' has no year. Write a date such as 1500 BC or June 1941.")
    year = -abs(int(numbers[-1])) if "bc" in words else int(numbers[-1])
    words.remove(numbers[-1])
    # No calendar counts days, but one counts the weeks of a month.
    is_day = len(numbers) == 2 and numbers[0] in _DAYS and "week" not in words
    if is_day and any(word in _MONTH_WORDS for word in words):
        words.remove(numbers[0])
    return Date(year, frozenset(words) - {"ad", "bc", "year"})


def turns_dated(timeline: Timeline, text: str) -> tuple[Sequence[int], str]:
    """The turns that show a date. If none does: those on either side, and a note that says so."""
    wanted = read_date(text)
    dates = {turn: read_date(timeline.label(turn)) for turn in timeline.turns()}
    if exact := [t for t, d in dates.items() if d.year == wanted.year and wanted.words <= d.words]:
        return exact, ""
    if not _is_worded_like(wanted, dates.values()):
        example = timeline.label(timeline.first)
        raise ModkitError(f"'{text}' is not a date of this calendar. Write it like {example}.")
    if whole_years := [t for t, d in dates.items() if d.year == wanted.year and not d.words]:
        return whole_years, ""
    for turn, date in dates.items():
        if turn + 1 in dates and date.order <= wanted.order < dates[turn + 1].order:
            return [turn, turn + 1], f"No turn is dated {text}; it falls between these two."
    span = f"{timeline.label(timeline.first)} to {timeline.label(timeline.last)}"
    raise ModkitError(f"no turn is dated {text}: this calendar runs from {span}")


def _is_worded_like(wanted: Date, dates: Iterable[Date]) -> bool:
    """Any one month will do, even one that is stepped over, unless years have other parts."""
    known = {word for date in dates for word in date.words}
    if not known or not known.isdisjoint(_MONTH_WORDS):
        known.update(_MONTH_WORDS)
    return wanted.words <= known and len(wanted.words.intersection(_MONTH_WORDS)) <= 1


def turn_meant(timeline: Timeline, text: str) -> tuple[int, str]:
    """The turn for `turn 12` or for a date, and a note if no turn has just that date."""
    if numbered := re.fullmatch(r"turn[ =]*([0-9]{1,5})", text.strip(), re.IGNORECASE):
        return int(numbered[1]), ""
    turns, is_between = turns_dated(timeline, text)
    if not is_between:
        return turns[0], ""
    return turns[-1], f"No turn is dated {text}. The next is {timeline.label(turns[-1])}."
