"""Looking a name up in a folder of C++, and reading only the files that this takes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from parsers.cpp.files import Headers
from parsers.cpp.outline import USING_NAMESPACE, Declaration, Outline, Sort, bases_of, members_of

_DEEPEST_ANCESTRY = 20


class Scope(NamedTuple):
    """Where a name is used."""

    owner: str = ""
    """The class or the namespace."""
    file: str = ""


class Found(NamedTuple):
    """A name in full, with its declarations."""

    name: str
    declarations: list[Declaration]

    @property
    def sort(self) -> Sort:
        """A class wins over the prototypes and typedefs that share its name."""
        sorts = [each.sort for each in self.declarations]
        return next((s for s in (Sort.CLASS, Sort.ENUM) if s in sorts), sorts[0])

    @property
    def first(self) -> Declaration:
        own = (each for each in self.declarations if each.sort is self.sort)
        return max(own, key=lambda each: "{" in each.text)  # An enum may be announced before.

    @property
    def scope(self) -> Scope:
        return Scope(self.name.rpartition("::")[0], self.first.file)


class Program:
    """The declarations of a folder of C++."""

    def __init__(
        self,
        headers: Headers,
        files: Collection[str],
        outline_of: Callable[[str], Outline],
        files_with: Callable[[str], Iterable[str]],
    ) -> None:
        """`files` are those that are no headers. `files_with` names those that have some text."""
        self.headers = headers
        self._by_stem = {_stem(name): name for name in files}
        self.outline_of, self._files_with = cache(outline_of), files_with
        self.find = cache(self._find)
        self.members = cache(self._members)
        self.ancestry = cache(self._ancestry)
        self.definitions = cache(self._definitions)

    def has_file(self, name: str) -> bool:
        """Whether there is an implementation file of this name, whatever its ending."""
        return _stem(name) in self._by_stem

    def outlines(self) -> Iterator[Outline]:
        """Of every file. This reads them all."""
        yield self.headers.outline
        yield from map(self.outline_of, self._by_stem.values())

    def declarations(self) -> Iterator[Declaration]:
        """Of every file, and each enum only once. This reads them all."""
        every = (each for outline in self.outlines() for some in outline.values() for each in some)
        return (each for each in every if each.sort is not Sort.ENUMERATOR)

    def member(self, owner: str, name: str) -> Found | None:
        """Of a class or of its bases. Without the class's header, only a function is found."""
        for each in self.ancestry(owner):
            if declarations := self.members(each).get(name):
                return Found(f"{each}::{name}", declarations)
        full = f"{owner}::{name}"
        declarations = self.headers.outline.get(full, [])
        if not declarations and not self.members(owner) and self.has_file(owner):
            declarations = self.outline_like(owner).get(full, [])
        return Found(full, declarations) if declarations else None

    def _find(self, name: str, scope: Scope) -> Found | None:
        """What a name means in a scope, be it qualified or not."""
        outer, colons, last = name.rpartition("::")
        if colons and not outer:
            return self.find(last, Scope("", scope.file))
        if colons:
            holder = self.find(outer, scope)
            if holder and holder.sort is Sort.ENUM:
                return self.find(last, holder.scope)
            return self.member(holder.name if holder else outer, last)
        if scope.owner:
            enclosing = Scope(scope.owner.rpartition("::")[0], scope.file)
            is_itself = scope.owner.rpartition("::")[2] == name  # Not its constructor.
            inherited = is_itself or name in self.ancestry(scope.owner)
            found = None if inherited else self.member(scope.owner, name)
            return found or self.find(name, enclosing)
        local = self.outline_of(scope.file) if scope.file in self._by_stem.values() else {}
        opened = (each.text.strip(";").split()[-1] for each in local.get(USING_NAMESPACE, ()))
        for full in (name, *(f"{namespace}::{name}" for namespace in opened)):
            if declarations := [*self.headers.outline.get(full, ()), *local.get(full, ())]:
                return Found(full, declarations)
        return None

    def _class(self, name: str) -> Found | None:
        outer, _, last = name.rpartition("::")
        declarations = self.members(outer).get(last) if outer else None
        declarations = declarations or self.headers.outline.get(name)
        found = Found(name, declarations) if declarations else None
        return found if found and found.sort is Sort.CLASS else None

    def _members(self, name: str) -> Outline:
        found = self._class(name)
        return members_of(found.first) if found else {}

    def _ancestry(self, name: str) -> tuple[str, ...]:
        """A class and its bases, the nearest first."""
        names = [name]
        for each in names:
            if (found := self._class(each)) and len(names) < _DEEPEST_ANCESTRY:
                outer = found.scope.owner
                for base in bases_of(found.first):
                    names.append(f"{outer}::{base}" if base in self.members(outer) else base)
        return tuple(names)

    def _definitions(self, name: str, scope: Scope) -> list[Declaration]:
        """Every overload of a function that has a body, or a variable's definition."""
        found = self.find(name, scope)
        full, declared = found or (name, [])
        known = dict.fromkeys([*declared, *self.headers.outline.get(full, ())])
        bodies = [each for each in known if each.sort is Sort.FUNCTION]
        owner, _, last = full.rpartition("::")
        # A method with its body in the class has no prototype, so it answers for no other overload.
        apart = [each for each in bodies if each not in self.members(owner).get(last, ())]
        if bodies and len(apart) >= sum(each.sort is Sort.PROTOTYPE for each in known):
            return bodies
        likely = dict.fromkeys([*(each.file for each in declared), full.partition("::")[0]])
        elsewhere = [each for file in likely for each in self.outline_like(file).get(full, ())]
        if not elsewhere and not apart:
            outlines = map(self.outline_of, self._files_with(full))
            elsewhere = next((outline[full] for outline in outlines if full in outline), [])
        return [*dict.fromkeys([*bodies, *(e for e in elsewhere if e.sort is not Sort.PROTOTYPE)])]

    def outline_like(self, name: str) -> Outline:
        """That of the file which is named like a header or a class."""
        file = self._by_stem.get(_stem(name))
        return self.outline_of(file) if file else {}


def _stem(name: str) -> str:
    return name.partition(".")[0].lower()
