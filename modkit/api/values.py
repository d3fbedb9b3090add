"""From what a script or a data frame passes to the text that a user would have typed."""

import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal, InvalidOperation
from enum import Enum, StrEnum
from numbers import Integral, Rational, Real
from pathlib import Path, PurePath
from typing import SupportsFloat, TypeVar

from modkit.base.errors import ModkitError
from modkit.model.paths import Location
from modkit.storage.stored import is_possible_path
from schemas.fields import ValueType, is_decimal, read_integer

Scalar = str | SupportsFloat | PurePath
"""One value: text, a path, a bool, or a number of Python's, `decimal`'s or numpy's."""
PathLike = str | os.PathLike[str]
E = TypeVar("E", bound=StrEnum)
_MOST_DIGITS = 40


def as_text(value: object, what: str, *, keeps_point: bool = False) -> str:
    """`30.0` becomes `30`, unless it `keeps_point`. `what` names it in an error."""
    if isinstance(value, Enum):
        value = value.value
    if isinstance(value, str) or _is_bool(value):
        return str(value)
    if isinstance(value, PurePath):
        return value.as_posix()
    number = _as_decimal(value)
    if number is None or not number.is_finite():
        raise _unfit(value, what, "text or a number")
    if abs(number.adjusted()) > _MOST_DIGITS:
        return f"{number:.6e}"
    is_whole = number == number.to_integral_value()
    return str(int(number)) if is_whole and not keeps_point else f"{number:f}"


def optional_text(value: object, what: str) -> str | None:
    return None if value is None else as_text(value, what)


def field_text(value: object, location: Location) -> str:
    """A number that the field already has keeps its spelling there, such as `1.50`."""
    spec, present = location.spec, location.node.text if location.node else ""
    if value is None:
        raise ModkitError(f"{spec.name} cannot be set to None. To leave it out, use remove().")
    if _is_bool(value) and spec.type is ValueType.TEXT:
        raise _unfit(value, spec.name, "text")
    text = as_text(value, spec.name, keeps_point=spec.type is ValueType.DECIMAL)
    is_number = spec.type is ValueType.DECIMAL and not isinstance(value, str)
    is_same = (
        is_number and is_decimal(text) and is_decimal(present) and float(text) == float(present)
    )
    return present if is_same else text


def as_integer(value: object, what: str) -> int:
    number = read_integer(text := as_text(value, what))
    if number is None:
        raise _unfit(text, what, "a whole number")
    return number


def as_words(value: object, what: str) -> list[str]:
    """From a list, or from one text with commas in it."""
    parts = (part for item in _items(value) for part in as_text(item, what).split(","))
    return [part.strip() for part in parts if part.strip()]


def as_choice(value: object, choices: type[E], what: str) -> E | None:
    """None stays None."""
    text = optional_text(value, what)
    if text is not None and text not in map(str, choices):
        raise _unfit(value, what, " or ".join(choices))
    return None if text is None else choices(text)


def as_path(value: object, what: str) -> Path:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not (isinstance(text, str) and is_possible_path(text)):
        raise _unfit(value, what, "a path")
    path = Path(text)
    return path.expanduser() if path.parts[:1] == ("~",) else path  # No shell has done it.


def optional_path(value: object, what: str) -> Path | None:
    is_absent = value is None or (isinstance(value, str) and not value)
    return None if is_absent else as_path(value, what)


def as_paths(value: object, what: str) -> tuple[Path, ...]:
    return tuple(as_path(item, what) for item in _items(value))


def as_pairs(value: object, what: str) -> dict[str, object]:
    """From a dictionary, or from a row of a data frame."""
    if value is None:
        return {}
    if not hasattr(value, "items"):
        raise _unfit(value, what, "a dictionary")
    return {as_text(name, f"a name in {what}"): item for name, item in value.items()}


def as_inputs(given: object) -> dict[str, str | list[str] | None]:
    """For a rule or a designer. None leaves an input at its default."""
    return {
        name: [as_text(item, name) for item in _items(value)]
        if _is_list(value)
        else optional_text(value, name)
        for name, value in as_pairs(given, "inputs").items()
    }


def _is_bool(value: object) -> bool:
    """numpy's is no `bool` and no number."""
    return isinstance(value, bool) or (
        getattr(value, "ndim", None) == 0 and getattr(value, "dtype", None) == "bool"
    )


def _is_list(value: object) -> bool:
    is_single = isinstance(value, str | bytes | bytearray | Mapping)
    return isinstance(value, Iterable) and not is_single and getattr(value, "ndim", 1) == 1


def _items(value: object) -> Sequence[object]:
    """One value stands for a list of one. A set has no order, so it is given one."""
    if not (isinstance(value, Iterable) and _is_list(value)):
        return [value]
    return sorted(value, key=str) if isinstance(value, set | frozenset) else list(value)


def _as_decimal(value: object) -> Decimal | None:
    if isinstance(value, int | Decimal):
        return Decimal(value)
    if isinstance(value, Rational) and not isinstance(value, Integral):
        return Decimal(int(value.numerator)) / int(value.denominator)
    try:
        # By its text, which is the shortest that stands for a float of any width.
        return Decimal(str(value)) if isinstance(value, Real) else None
    except InvalidOperation:  # numpy counts a span of time as a number.
        return None


def _unfit(value: object, what: str, wanted: str) -> ModkitError:
    shown = reprlib.repr(value)
    shown = f"this {type(value).__name__}" if "..." in shown or "\n" in shown else shown
    return ModkitError(f"{what} takes {wanted}, not {shown}")
