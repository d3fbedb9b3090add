"""What the rest of the code takes a getter's result or its argument for."""

import re
from collections.abc import Iterator
from functools import cached_property

from modkit.games.civ4.data.dll_reading.table_names import TableNames
from parsers.cpp.macros import arguments_at
from parsers.cpp.outline import Sort
from parsers.cpp.program import Program

_METHOD_CALL = re.compile(r"[.>](\w++)\(")
_BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)"
_OBJECT = rf"(?:\w++(?:{_BRACKETS})?+(?:\.|->))"
_CAST_OBJECT = re.compile(
    rf"(?:\(\s*+(\w++)\s*+\)\s*+\(?|_cast<\s*+(\w++)\s*+>\s*+\(|\b(\w+Types)\s*+\()\s*+{_OBJECT}+$"
)
_LAST_OBJECT = re.compile(rf"\b(\w++)({_BRACKETS})?(?:\.|->)$")
_COMPARISON = r"\s*+(?:[!=<>]=|\s[<>]\s)\s*+"
_OPERAND = rf"(?P<name>\w++)(?P<call>{_BRACKETS})?+"
_COMPARED_AFTER = re.compile(rf"{_COMPARISON}{_OBJECT}*+{_OPERAND}(?!\[)")
_COMPARED_BEFORE = re.compile(rf"\b{_OPERAND}\s?(?:[!=<>]=|[<>]\s)\s*+{_OBJECT}+$")
_FOLLOWED = re.compile(r"\s*+[-+*/%.]")
_CAST = re.compile(r"(?:\(|static_cast<)?\s*+(\w+Types)\s*+[()>]")
_ENUM_BEFORE = re.compile(r"\b(\w+Types)\s++(?:const\s++)?$")
_CLASS_BEFORE = re.compile(r"(Cv\w++)\s*+(?:const\s*+)?[&*]\s*+$")
_BOUND = re.compile(r"\s*+<\s*+(?:GC\.)?((?:getNum|NUM_)\w++)")
_FIRST = ".first"
_LONGEST_OBJECT, _NEARBY = 120, 50
_MOST_CALLS = 25
"""Of one getter. More would only say the same."""


class GetterUses:
    """The calls of methods throughout a program. This reads every file."""

    def __init__(self, program: Program, names: TableNames) -> None:
        self._program, self._names = program, names

    def of_result(self, owner: str, getter: str) -> list[str]:
        """The table of each enum that it is cast to. Failing that, of each it is compared with."""
        cast_to, compared_with = list[str | None](), list[str | None]()
        for text, start, _, end in self._calls(owner, getter):
            end += len(_FIRST) * text.startswith(_FIRST, end)
            if _FOLLOWED.match(text, end):
                continue
            before = text[max(0, start - _LONGEST_OBJECT) : start].rpartition("\n")[2]
            if cast := _CAST_OBJECT.search(before):
                cast_to.append(self._names.kind_of(cast[1] or cast[2] or cast[3]))
            elif other := _COMPARED_AFTER.match(text, end) or _COMPARED_BEFORE.search(before):
                name, result_of = other["name"], self._names.result_of
                kind = result_of(name) if other["call"] else self._kind_of(name, text, start)
                compared_with.append(kind)
        return [*filter(None, cast_to)] or [*filter(None, compared_with)]

    def of_argument(self, owner: str, getter: str) -> list[str]:
        """For each call that shows it, the table of which its first argument is an entry."""
        found = list[str | None]()
        for text, start, arguments, _ in self._calls(owner, getter):
            first = arguments[0].removeprefix("(int)").strip()
            if cast := _CAST.match(first):
                found.append(self._names.kind_of(cast[1]))
            elif first.isidentifier():
                found.append(self._kind_of(first, text, start))
        return [*filter(None, found)]

    def _kind_of(self, name: str, text: str, position: int) -> str | None:
        """By the variable's type, or by the bound of the last loop over it."""
        if not name[0].islower():
            return self._names.kind_of(name)
        for before, after in _earlier_uses(name, text, position):
            if declared := _ENUM_BEFORE.search(before):
                return self._names.kind_of(declared[1])
            if before.rstrip().endswith(";") and after.lstrip().startswith("<"):
                bound = _BOUND.match(after)
                return self._names.kind_of(bound[1]) if bound else None
        return None

    def _calls(self, owner: str, getter: str) -> Iterator[tuple[str, int, list[str], int]]:
        """Not those on an object that is plainly of another class."""
        for text, start in self._sites.get(getter, [])[:_MOST_CALLS]:
            other = self._class_before(text, start)
            is_its_own = not other or owner in self._program.ancestry(other)
            if is_its_own and (listed := arguments_at(text, start + len(getter))):
                yield text, start, *listed

    def _class_before(self, text: str, position: int) -> str | None:
        found = _LAST_OBJECT.search(text, max(0, position - _LONGEST_OBJECT), position)
        if not found:
            return None
        if found[2]:
            return self._names.classes.get(self._names.kind_of(found[1]) or "")
        declared = (_CLASS_BEFORE.search(b) for b, _ in _earlier_uses(found[1], text, position))
        return next((each[1] for each in declared if each), None)

    @cached_property
    def _sites(self) -> dict[str, list[tuple[str, int]]]:
        found: dict[str, list[tuple[str, int]]] = {}
        for text in (d.text for d in self._program.declarations() if d.sort is Sort.FUNCTION):
            for call in _METHOD_CALL.finditer(text):
                found.setdefault(call[1], []).append((text, call.start(1)))
        return found


def _earlier_uses(name: str, text: str, position: int) -> Iterator[tuple[str, str]]:
    """What stands just before and just after a name, from a position backwards."""
    while (position := text.rfind(name, 1, position)) > 0:
        end = position + len(name)
        if not (text[position - 1].isalnum() or text[end].isalnum()):
            yield text[max(0, position - _NEARBY) : position], text[end : end + _NEARBY]
