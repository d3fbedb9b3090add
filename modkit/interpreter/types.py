"""From a type's name to what a variable of that type does."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from modkit.interpreter.fixed_point import Fixed
from modkit.interpreter.machine import Machine
from modkit.interpreter.numbers import (
    Drifting,
    EvaluationError,
    LongLong,
    Unknown,
    Unsigned,
    UnsignedLongLong,
    Wide,
    converter,
    enum_type,
    to_float,
    to_int,
    whole,
)
from modkit.interpreter.values import ANY, Object, Text, Type, Value, Vector, copied, text_in
from modkit.rules.arithmetic import wrap

_BRACKET = re.compile(r"[<>,]")
_TEMPLATE = re.compile(r"([^<]*?)\s*<(.*)>\s*(::\s*\w+)?", re.S)


def _integer(name: str, fit: Callable[[int], int]) -> Type:
    return Type(name, converter(lambda value: fit(whole(value))))


def _wide(name: str, sort: type[Wide]) -> Type:
    fit = _integer(name, sort.of).convert
    return Type(name, lambda v: v if type(v) is sort or isinstance(v, Drifting) else fit(v))


def _to_bool(value: Any) -> Any:
    return value if isinstance(value, Unknown) else bool(value)


INT, BOOL = Type("int", to_int), Type("bool", _to_bool)
_SHORT = _integer("short", partial(wrap, bits=16))
_UNSIGNED = _wide("unsigned", Unsigned)
_BYTE = _integer("unsigned char", lambda value: value % 2**8)
_WORD = _integer("unsigned short", lambda value: value % 2**16)
_CHAR = _integer("char", partial(wrap, bits=8))
PRIMITIVES = {
    **dict.fromkeys(("int", "long", "long int", "signed", "signed int", "BOOL", "LONG"), INT),
    **dict.fromkeys(("unsigned", "unsigned int", "unsigned long", "size_t", "DWORD"), _UNSIGNED),
    **dict.fromkeys(("uint", "UINT"), _UNSIGNED),
    **dict.fromkeys(("short", "short int"), _SHORT),
    **dict.fromkeys(("unsigned short", "WORD"), _WORD),
    **dict.fromkeys(("unsigned char", "BYTE"), _BYTE),
    **dict.fromkeys(("char", "signed char", "wchar_t", "TCHAR"), _CHAR),
    **dict.fromkeys(("long long", "long long int"), _wide("long long", LongLong)),
    "unsigned long long": _wide("unsigned long long", UnsignedLongLong),
    **dict.fromkeys(("double", "long double"), Type("double", converter(float))),
    "float": Type("float", to_float),
    "bool": BOOL,
    "void": ANY,
}


def _to_text(value: Any) -> Any:
    return value if isinstance(value, Unknown) else Text(text_in(value))


STRING = Type("string", _to_text, lambda _, text=0: _to_text(text))


def pointer_to(pointee: Type) -> Type:
    return Type(f"{pointee.name}*", lambda value: value, pointee=pointee)


def enum(name: str) -> Type:
    sort = enum_type(name)
    fit = converter(lambda value: sort(wrap(whole(value))))
    return Type(f"enum {name}", lambda value: value if type(value) is sort else fit(value))


def unsupported(name: str) -> Type:
    """One that may be declared and passed on, but that cannot be made."""
    unknown = Unknown(f"Modkit does not know the type {name}")
    return Type(name, lambda v: v if isinstance(v, Value) else unknown, lambda *_: unknown)


def of_objects(name: str, create: Callable[..., Any]) -> Type:
    """A class's, or that of something like a class."""

    def convert(value: Any) -> Any:
        if not isinstance(value, Value | Unknown):
            raise EvaluationError(f"a number is turned into a {name}")
        return copied(value)

    return Type(name, convert, create)


def blank(type_: Type, machine: Machine) -> Any:
    """What a container fills itself with."""
    try:
        return type_.create(machine) if type_.create else type_.convert(0)
    except EvaluationError as error:  # Many classes cannot be made without arguments.
        return Unknown(str(error))


def vector_of(element: Type) -> Type:
    def create(machine: Machine, *arguments: Any) -> Any:
        if arguments and isinstance(arguments[0], Vector):
            return arguments[0].copy()
        vector = Vector(element, blank(element, machine))
        vector.resize(*arguments)
        return vector

    return of_objects(f"vector<{element.name}>", create)


def pair_of(first: Type, second: Type) -> Type:
    def create(machine: Machine, *values: Any) -> Object:
        one, other = values or (blank(first, machine), blank(second, machine))
        return Object("std::pair", {"first": first.convert(one), "second": second.convert(other)})

    return of_objects("std::pair", create)


def fixed_point(scale: int) -> Type:
    zero = Fixed(scale)
    return Type("fixed", converter(zero.of), lambda _, *arguments: zero.of(*arguments))


def split_template(name: str) -> tuple[str, tuple[str, ...], str]:
    """`A<B, C<D> >::E` gives `A`, then `B` and `C<D>`, then `E`."""
    if not (found := _TEMPLATE.fullmatch(name)):
        return name, (), ""
    arguments, start, depth, inner = [], 0, 0, found[2] + ","
    for mark in _BRACKET.finditer(inner):
        depth += (mark[0] == "<") - (mark[0] == ">")
        if mark[0] == "," and not depth:
            arguments.append(inner[start : mark.start()].strip())
            start = mark.end()
    return found[1], tuple(filter(None, arguments)), (found[3] or "").lstrip(": ")
