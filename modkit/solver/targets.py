"""What is wanted of a rule: a part of its result, and a value for that part to have."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any

from modkit.base.errors import ModkitError, closest_or_all
from modkit.rules.written_dates import read_date, without_separators
from schemas.fields import is_decimal

Rank = tuple[Decimal | int, ...]
_NOTHING = ("never", "none", "null")


class Relation(StrEnum):
    """How a result has to compare with the target."""

    EXACTLY = "exactly"
    AT_MOST = "at most"
    AT_LEAST = "at least"


@dataclass(frozen=True)
class Target:
    """The value that a part of a result should have."""

    text: str
    relation: Relation = Relation.EXACTLY
    part: str = ""
    """A path into a result that is an object or a list."""

    def __str__(self) -> str:
        return self.text if self.relation is Relation.EXACTLY else f"{self.relation} {self.text}"


class TargetScale:
    """Compares results with a target, given examples of what the results are like."""

    def __init__(self, target: Target, examples: Iterable[Any]) -> None:
        self.relation, self._text = target.relation, without_separators(target.text.strip())
        known = [example for example in examples if example is not None]
        self._is_numeric = bool(known) and all(map(_is_number, known))
        self._is_dated = bool(known) and all(map(_is_date, known))
        self._places = len(self._text.partition(".")[2])
        self.goal = self._read_goal()
        """None where results have no order."""
        if self.goal is None and self.relation is not Relation.EXACTLY:
            raise ModkitError(f"'{self.relation}' needs a number or a date, not '{self._text}'")

    def rank(self, result: Any) -> Rank | None:
        """A result's place in the order, no more precisely than the target was given."""
        if self.goal is None or result is None:
            return None
        if self._is_dated:
            return read_date(result).order[: len(self.goal)] if _is_date(result) else None
        if isinstance(result, float):
            return (Decimal(f"{result:.{self._places}f}"),)
        return (result,) if _is_number(result) else None

    def side(self, result: Any) -> int | None:
        """0 for a hit, -1 for too little, 1 for too much, and None for any other miss."""
        rank = self.rank(result)
        if rank is None or self.goal is None:
            return 0 if self.goal is None and _means(self._text, worded(result)) else None
        side = (rank > self.goal) - (rank < self.goal)
        allowed = {Relation.AT_MOST: -1, Relation.AT_LEAST: 1}.get(self.relation)
        return 0 if side == allowed else side

    def _read_goal(self) -> Rank | None:
        if self._text.lower() in _NOTHING:
            self._text = worded(None)
        elif self._is_dated:
            date = read_date(self._text)
            return (date.year,) if date.month is None else date.order
        elif self._is_numeric:
            if not is_decimal(self._text) or "e" in self._text.lower():
                raise ModkitError(f"this result is a number, and '{self._text}' is not")
            return (Decimal(self._text),)
        return None


def parts_of_result(result: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each single value with its path. A list's items count from 1, and it has a `count`."""
    if isinstance(result, list | tuple):
        result = {"count": len(result), **dict(enumerate(result, 1))}
    if not isinstance(result, dict):
        yield path, result
        return
    for key, inner in result.items():
        yield from parts_of_result(inner, f"{path}/{key}" if path else str(key))


def part_named(text: str, parts: Iterable[str]) -> str:
    """`legendary` means `CULTURE_LEGENDARY`."""
    names = list(parts)
    if names == [""]:
        raise ModkitError(f"this result is one value, so it has no part called {text}")
    for name in sorted(names, key=lambda name: name != text):
        if _means(text, name):
            return name
    hint = closest_or_all(text, names)
    raise ModkitError(f"the result has no part called {text}.{hint}")


def worded(result: Any) -> str:
    """A result as it would be typed for a target."""
    if result is None:
        return _NOTHING[0]
    return str(result).lower() if isinstance(result, bool) else str(result)


def _means(typed: str, name: str) -> bool:
    spellings = name.lower(), name.lower().split("_", 1)[-1]
    return typed.lower() in spellings or typed.lower().replace(" ", "_") in spellings


def _is_number(result: Any) -> bool:
    return isinstance(result, int | float) and not isinstance(result, bool)


def _is_date(result: Any) -> bool:
    """Of all texts in results, only dates have a number as a word."""
    return isinstance(result, str) and any(map(str.isdecimal, result.split()))
