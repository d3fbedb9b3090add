"""What code may use without defining it. A game adds its engine to the standard parts."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from modkit.interpreter.fixed_point import nearest
from modkit.interpreter.numbers import Guess, Wide
from modkit.interpreter.values import Object, Pointer, Type, text_in
from schemas.fields import INT32_MAX, INT32_MIN

Native = Callable[..., Any]
"""Takes the machine, and then the call's arguments."""


@dataclass(frozen=True)
class Library:
    """Functions, names and types that are ours, and not read from the source."""

    functions: Mapping[str, Native]
    """These win over the source's own."""
    names: Mapping[str, Native]
    types: Mapping[str, Callable[[Any, tuple[str, ...], Any], Type]]
    """Each takes the runtime, the template's arguments and their scope."""
    fallbacks: Mapping[str, Native]
    """Functions and names for where the source has none."""
    undeclared: Callable[[str], Native | None]
    """A last try for a name."""
    out_parameters: Mapping[str, int]
    """Our methods that fill an argument, and its position. They are given its address."""
    silent: str
    """A pattern for the functions that only log, whose calls are skipped."""


def least(_machine: object, first: Any, second: Any) -> Any:
    """A guess that caps a value has decided it."""
    for guess, other in ((first, second), (second, first)):
        if isinstance(guess, Guess) and guess < other:
            return guess.deciding(guess)
    return second if _is_less(second, first) else first


def greatest(_machine: object, first: Any, second: Any) -> Any:
    """A floor under what a guess has decided leaves it decided."""
    value = second if _is_less(first, second) else first
    decided = (each for each in (first, second) if isinstance(each, Guess) and each.has_decided)
    guess = next(decided, None)
    return guess.deciding(value) if guess is not None and value <= 1 else value


def _is_less(first: Any, second: Any) -> bool:
    if isinstance(first, int | float):
        return bool(first < second)
    return bool(first.operate("<", first, second))


def _absolute(_machine: object, value: Any) -> Any:
    return value.of(abs(value)) if isinstance(value, Wide) else abs(value)


def _find(_machine: object, first: Pointer, last: Pointer, value: Any) -> Pointer:
    places = (Pointer(first.at(n)) for n in range(last.location.key - first.location.key))
    return next((place for place in places if place.pointee() == value), last)


def _on_doubles(function: Callable[..., float]) -> Native:
    return lambda _machine, *values: float(function(*values))


def constant(value: Any) -> Native:
    return lambda *_: value


_STANDARD: dict[str, Native] = {
    "min": least,
    "max": greatest,
    "abs": _absolute,
    "find": _find,
    "make_pair": lambda _, first, second: Object("std::pair", {"first": first, "second": second}),
    "strcmp": lambda _, a, b: (text_in(a) > text_in(b)) - (text_in(a) < text_in(b)),
    **{
        name: _on_doubles(getattr(math, name))
        for name in ("pow", "sqrt", "exp", "log", "log10", "floor", "ceil", "fabs", "fmod")
    },
}
STANDARD_FUNCTIONS = {f"std::{name}": function for name, function in _STANDARD.items()}
STANDARD_FALLBACKS: dict[str, Native] = {
    **_STANDARD,
    "MulDiv": lambda _, value, multiplier, divisor: nearest(value * multiplier, divisor),
    "INT_MAX": constant(INT32_MAX),
    "INT_MIN": constant(INT32_MIN),
    "TRUE": constant(1),
    "FALSE": constant(0),
}
