"""The functions that take part in reading a table's entries."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from modkit.base.memo import memoized
from modkit.games.civ4.data.dll_reading.table_names import TableNames
from parsers.cpp.calls import Call, calls_in
from parsers.cpp.outline import Sort
from parsers.cpp.program import Program, Scope

UTILITY = "CvXMLLoadUtility"
PASSES = ("read", "readPass2", "readPass3")
_PASS = re.compile(r"->\s*+(\w++)\s*+\(\s*+this\s*+[,)]")
_XML_PARAMETER = re.compile(rf"{UTILITY}\s*+(?:const\s*+)?[*&]\s*+(?:const\s++)?(\w++)")


class Function(NamedTuple):
    """A function's definition."""

    owner: str
    name: str
    file: str
    text: str

    @property
    def head(self) -> str:
        return self.text.partition("{")[0]

    @property
    def xml(self) -> str:
        """What it calls the object that reads the XML."""
        found = _XML_PARAMETER.search(self.head)
        return found[1] if found else "this" if self.owner == UTILITY else ""


class Readers:
    """Follows the XML from a class's `read` to its bases, its helpers and its sub-objects."""

    def __init__(self, program: Program, names: TableNames, loader: str) -> None:
        """`loader` is the text of the file that loads the tables."""
        self.program, self._names, self._loader = program, names, loader

    @memoized
    def functions(self, owner: str, name: str, file: str = "") -> list[Function]:
        """Every overload, but for those that read the cache or a save."""
        full, scope = f"{owner}::{name}" if owner else name, Scope("", file)
        if (declared := self.program.find(full, scope)) and declared.name != full:
            return []  # It is a base's.
        found = self.program.definitions(full, scope)
        bodies = (Function(owner, name, d.file, d.text) for d in found if d.sort is Sort.FUNCTION)
        return [each for each in bodies if "FDataStream" not in each.head]

    @memoized
    def calls(self, function: Function) -> list[Call]:
        return [*calls_in(function.text)]

    @memoized
    def of_class(self, name: str) -> list[Function] | None:
        """None if the XML is handed to code that is not there."""
        first = self.passes(name)
        found = self.reached_from(first, name)
        return [*filter(None, found)] if first and None not in found else None

    @memoized
    def passes(self, name: str) -> list[Function]:
        """The methods of a class and its bases that the loader calls."""
        ancestry, names = self.program.ancestry(name), self._pass_names
        return [each for owner in ancestry for n in names for each in self.functions(owner, n)]

    def reached_from(self, first: list[Function], entry_class: str = "") -> list[Function | None]:
        """With None for a call that cannot be followed."""
        found: list[Function | None] = [*first]
        seen = set(found)
        for function in found:
            new = self._callees(function, entry_class) if function else ()
            found += (each for each in dict.fromkeys(new) if each not in seen)
            seen.update(found)
        return found

    def _callees(self, function: Function, entry_class: str) -> Iterator[Function | None]:
        yield from self._named_callees(function)
        if function.owner in self.program.ancestry(entry_class):  # It may call an override.
            for call in self.calls(function):
                if not call.link and self.program.member(entry_class, call.name):
                    yield from self._methods(entry_class, call.name)

    @memoized
    def _named_callees(self, function: Function) -> list[Function | None]:
        found: list[Function | None] = []
        xml, ancestry = function.xml, self.program.ancestry(function.owner)
        for call in self.calls(function):
            hands_on = bool(xml) and not {xml, f"*{xml}", f"&{xml}"}.isdisjoint(call.arguments)
            if call.link and call.before in (xml, UTILITY):
                found += self.functions(UTILITY, call.name)
            elif call.link == "::" and (hands_on or call.before in ancestry):
                found += self._methods(call.before, call.name) or [None] * hands_on
            elif not call.link and (own := self._methods(function.owner, call.name)):
                found += own
            elif hands_on and function.owner != UTILITY:
                found += self._receivers(function, call) or [None]
        return found

    def _methods(self, owner: str, name: str) -> list[Function]:
        if not self.program.members(owner):  # Its header is not there.
            return (
                self.functions(owner, name) if name in self._pass_names or owner == UTILITY else []
            )
        member = self.program.member(owner, name)
        return self.functions(member.scope.owner, name) if member else []

    def _receivers(self, function: Function, call: Call) -> list[Function]:
        """An object's type is not worked out, so this has all that it might be."""
        if not call.link:
            free = self.functions("", call.name, function.file)
            return free or self.functions(call.name, call.name)
        members = self.program.members(function.owner)
        words = set(re.findall(r"\w+", function.text))
        declared = (each.text for word in words for each in members.get(word, ()))
        words.update(re.findall(r"\w+", " ".join(declared)))
        every, ancestry = self._classes_that_read, self.program.ancestry
        words.difference_update(ancestry(function.owner))
        named = [name for name in every if words & {a.rpartition("::")[2] for a in ancestry(name)}]
        for classes in (named, [name for name in every if name not in self._entry_classes]):
            if found := [f for name in classes for f in self._methods(name, call.name) if f.xml]:
                return found
        return []

    @cached_property
    def _pass_names(self) -> list[str]:
        return [*dict.fromkeys([*PASSES, *_PASS.findall(self._loader)])]

    @cached_property
    def _entry_classes(self) -> set[str]:
        classes = self._names.classes.values()
        return {each for name in classes for each in self.program.ancestry(name)}

    @cached_property
    def _classes_that_read(self) -> list[str]:
        found, waiting = [], [*self.program.headers.outline.items()]
        for name, declarations in waiting:
            if any(each.sort is Sort.CLASS and UTILITY in each.text for each in declarations):
                found.append(name)
                waiting += ((f"{name}::{n}", d) for n, d in self.program.members(name).items())
        return found
