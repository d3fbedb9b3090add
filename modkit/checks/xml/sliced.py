"""Querying a large file slice by slice, so that after an edit only one of them is parsed again."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

from modkit.base.errors import ModkitError, Place
from modkit.model.findings import Finding, Fix
from modkit.storage import cache
from modkit.storage.contents import fingerprint_of
from modkit.storage.working_copy import parse_file
from modkit.xml.entries import XmlFile
from modkit.xml.layers import LayerFile
from parsers.splice import Splice
from parsers.xml import slices
from parsers.xml.document import XmlDocument
from parsers.xml.slices import EntrySearch, Slice

T = TypeVar("T")
SliceArguments = Mapping[Slice, tuple[object, ...]]
"""Some slices in their order, each with its own arguments."""


class _IrregularError(Exception):
    """A slice can be judged only with the rest of its file."""


class SlicedFile:
    """A file's bytes, of which a query parses only what it must.

    The functions that it takes are like a query's. Each gets a slice as if that were the file, and
    its result is cached by the slice's bytes. The places and fixes in it are then moved to where
    the slice now lies; a line number in a sentence is not.
    """

    def __init__(self, source: LayerFile, data: bytes, code_page: str) -> None:
        self.source, self._code_page = source, code_page
        self._data = data
        self._fingerprints: dict[Slice, str] = {}
        self._last_excerpt: dict[tuple[Slice, ...], XmlFile] = {}

    @cached_property
    def whole(self) -> XmlFile:
        return self._parse(self._data)

    def each_slice(
        self,
        tag: str,
        function: Callable[..., T],
        *arguments: object,
        suits: Callable[[XmlFile], bool] = lambda _: True,
    ) -> dict[Slice, T]:
        """Cut it between entries with this tag, or leave it whole if anything is irregular.

        After the file, the function is told whether that is the first slice. `suits` may make
        further demands on each slice, by what the arguments say.
        """

        def query(part: Slice) -> T:
            if not suits(file := self._plain(part, tag)):
                raise _IrregularError
            return function(file, *asked[part])

        if len(parts := slices.cut(self._data, tag)) > 1:
            asked = {part: (not part.start, *arguments) for part in parts}
            with suppress(ModkitError, _IrregularError):
                return self._results(function, asked, query)
        return {Slice(0, len(self._data)): function(self.whole, True, *arguments)}

    def in_slices(self, function: Callable[..., T], asked: SliceArguments) -> dict[Slice, T]:
        """Its results for some of the slices that `each_slice` gave."""

        def query(part: Slice) -> T:
            file = self.whole if part.is_whole else self._parse(part.of(self._data))
            return function(file, *asked[part])

        return self._results(function, asked, query)

    def items(self, function: Callable[..., Iterable[T]], asked: SliceArguments) -> list[T]:
        return [item for found in self.in_slices(function, asked).values() for item in found]

    def in_entries(self, function: Callable[..., Iterable[T]], asked: SliceArguments) -> list[T]:
        """As `items`, where each slice's first argument is a search for the entries that matter.

        The function may get those one by one. After the file, it is told how many came before.
        """

        def query(part: Slice) -> list[T]:
            search, *arguments = asked[part]
            piece = self
            if not part.is_whole:
                piece = SlicedFile(self.source, part.of(self._data), self._code_page)
            return piece._one_by_one(function, cast(EntrySearch, search), arguments)

        return [item for found in self._results(function, asked, query).values() for item in found]

    def excerpt(self, parts: Sequence[Slice]) -> XmlFile:
        """Only those slices, at their true lines. It is of no use for making fixes."""
        if parts[0].is_whole:
            return self.whole
        if (key := tuple(parts)) not in self._last_excerpt:
            self._last_excerpt = {key: self._parse(slices.excerpt(self._data, parts))}
        return self._last_excerpt[key]

    def excerpt_by(self, search: Mapping[Slice, EntrySearch]) -> XmlFile:
        """As `excerpt`, perhaps without the entries that no clue leads to."""
        found = {at: slices.entries_with(at.of(self._data), search[at]) for at in search}
        parts = [
            part
            for at, entries in found.items()
            for part in ([entry.within(at) for entry in entries.values()] if entries else [at])
        ]
        with suppress(ModkitError):
            return self.excerpt(parts)
        return self.excerpt([*search])

    def _one_by_one(
        self, function: Callable[..., Iterable[T]], search: EntrySearch, arguments: Sequence[object]
    ) -> list[T]:
        if (entries := slices.entries_with(self._data, search)) is not None:
            with suppress(ModkitError, _IrregularError):
                return [
                    self._moved(item, part)
                    for number, part in entries.items()
                    for item in function(self._plain(part, search.tag), number, *arguments)
                ]
        return [*function(self.whole, 0, *arguments)]

    def _plain(self, part: Slice, tag: str) -> XmlFile:
        file = self._parse(part.of(self._data))
        if not slices.is_plain(file.document, tag):
            raise _IrregularError
        return file

    def _results(
        self, function: Callable[..., T], asked: SliceArguments, query: Callable[[Slice], T]
    ) -> dict[Slice, T]:
        if any(part.is_whole for part in asked):  # The query of the file is cached already.
            return {part: query(part) for part in asked}
        purpose = function.__module__, function.__qualname__, self._code_page
        keys = {
            part: cache.key_for(purpose, self.source, self._fingerprint(part), arguments)
            for part, arguments in asked.items()
        }
        known = cache.recall(keys.values())
        new = {key: query(part) for part, key in keys.items() if key not in known}
        cache.store(new)
        known |= new
        return {part: self._moved(known[key], part) for part, key in keys.items()}

    def _moved(self, found: Any, part: Slice) -> Any:
        match found:
            case str() | int() | None:
                return found
            case Finding(place=place, fix=fix):
                return replace(found, place=self._moved(place, part), fix=self._moved(fix, part))
            case Place(file=self.source.path, line=int(line)):
                return replace(found, line=line + part.line_shift)
            case Fix():
                shift = part.byte_shift
                splices = (Splice(s + shift, e + shift, new) for s, e, new in found.splices)
                return replace(found, splices=tuple(splices), checksum=self._checksum)
            case dict():
                return {key: self._moved(value, part) for key, value in found.items()}
            case list() | tuple():
                make = getattr(found, "_make", type(found))
                return make(self._moved(item, part) for item in found)
        return found

    @cached_property
    def _checksum(self) -> int:
        return zlib.crc32(self._data)

    def _fingerprint(self, part: Slice) -> str:
        if part not in self._fingerprints:
            self._fingerprints[part] = fingerprint_of(part.of(self._data))
        return self._fingerprints[part]

    def _parse(self, data: bytes) -> XmlFile:
        return XmlFile(
            self.source, parse_file(self.source.path, data, XmlDocument, self._code_page)
        )
