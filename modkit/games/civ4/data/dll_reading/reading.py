"""The answers that a mod's C++ gives, each worked out when it is first needed and then kept."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from modkit.base.memo import memoized
from modkit.games.civ4.data.dll_reading import habits
from modkit.games.civ4.data.dll_reading.defines import DefinesUsed, defines_used
from modkit.games.civ4.data.dll_reading.loads import LOADER, Loads, loads_in
from modkit.games.civ4.data.dll_reading.lookups import Lookups
from modkit.games.civ4.data.dll_reading.readers import UTILITY, Readers
from modkit.games.civ4.data.dll_reading.references import References
from modkit.games.civ4.data.dll_reading.table_names import Enumerators, TableNames
from modkit.games.civ4.data.dll_reading.tags import TagsRead, tags_read
from modkit.games.civ4.data.dll_source import DllSource
from parsers.cpp.calls import strings_in
from parsers.errors import ParseError

T = TypeVar("T")


class DllReading:
    """How a mod's DLL reads the XML. An answer is None where the source does not show it."""

    def __init__(self, source: DllSource) -> None:
        self.source = source

    @cached_property
    def loads(self) -> Loads | None:
        return self._kept("loads", lambda: loads_in(self._loader))

    @memoized
    def tags(self, kind: str) -> TagsRead | None:
        def read() -> TagsRead | None:
            readers, name = self._readers, self._names.classes.get(kind)
            if not name:
                return None
            first = readers.functions(UTILITY, self._names.loads[kind].function)
            return tags_read(readers, name, [*filter(None, readers.reached_from(first))])

        return self._kept(("tags", kind), read)

    @memoized
    def lookups(self, kind: str) -> Lookups:
        def read() -> Lookups:
            name = self._names.classes.get(kind)
            return self._references.of_class(name) if name else {}

        return self._kept(("lookups", kind), read) or {}

    @cached_property
    def defines(self) -> DefinesUsed | None:
        return self._kept("defines", lambda: defines_used(self.source.program))

    @cached_property
    def quoted_words(self) -> frozenset[str] | None:
        """Every word in a string, in lower case, but for those in sentences."""

        def read() -> frozenset[str]:
            texts = (each.text for each in self.source.program.declarations())
            strings = {string for text in texts for string in strings_in(text) if " " not in string}
            return frozenset(re.findall(r"\w+", " ".join(strings).lower()))

        return self._kept("quoted words", read)

    @memoized
    def enumerators(self, kind: str) -> Enumerators | None:
        return self._kept(("enumerators", kind), lambda: self._names.enumerators(kind))

    @memoized
    def pairs_by_position(self, kind: str) -> bool | None:
        ask = habits.pairs_by_position
        return self._kept((ask.__name__, kind), lambda: ask(self._readers, self._names, kind))

    @memoized
    def replaces_repeats(self, kind: str) -> bool | None:
        ask = habits.replaces_repeats
        return self._kept((ask.__name__, kind), lambda: ask(self._readers, self._names, kind))

    @cached_property
    def picks_language_by_name(self) -> bool | None:
        return self._kept("languages", lambda: habits.picks_language_by_name(self._readers))

    @cached_property
    def reads_the_stock_texts(self) -> bool | None:
        return self._kept("texts", lambda: habits.reads_the_stock_texts(self._readers))

    @memoized
    def has_in(self, function: str, pattern: str) -> bool | None:
        """Whether some text is in a function, named with its class."""

        def search() -> bool | None:
            found = self._readers.functions(*function.rpartition("::")[::2])
            return any(re.search(pattern, each.text) for each in found) if found else None

        return self._kept(("has in", function, pattern), search)

    def _kept(self, purpose: object, build: Callable[[], T]) -> T | None:
        def attempt() -> T | None:
            with suppress(ParseError):  # A preview says where the C++ cannot be read.
                return build()
            return None

        return self.source.remember((DllReading.__name__, purpose), attempt)

    @cached_property
    def _loader(self) -> str:
        files = (name for name in self.source.implementations if name.lower() == LOADER)
        outlines = map(self.source.program.outline_of, files)
        every = {each for outline in outlines for some in outline.values() for each in some}
        return "\n".join(each.text for each in sorted(every, key=lambda each: each.line))

    @cached_property
    def _names(self) -> TableNames:
        return TableNames(self.source.program, (self.loads or Loads()).tables)

    @cached_property
    def _readers(self) -> Readers:
        return Readers(self.source.program, self._names, self._loader)

    @cached_property
    def _references(self) -> References:
        return References(self._readers, self._names)
