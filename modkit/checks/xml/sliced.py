"""Querying a large file slice by slice, so that after an edit only one of them is parsed again."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

from modkit.base.errors import ModkitError, Place
from modkit.base.memo import memoized
from modkit.model.findings import Finding, Fix
from modkit.storage import cache
from modkit.storage.contents import fingerprint_of
from modkit.storage.working_copy import parse_file
from modkit.xml.entries import XmlFile
from modkit.xml.layers import LayerFile
from parsers.splice import Splice
from parsers.xml import slices
from parsers.xml.document import XmlDocument
from parsers.xml.sliced_document import IrregularError, SlicedDocument
from parsers.xml.slices import EntrySearch, Slice

T = TypeVar("T")
SliceArguments = Mapping[Slice, tuple[object, ...]]
"""Some slices in their order, each with its own arguments."""


class SlicedFile:
    """A file's bytes, of which a query parses only what it must.

    The functions that it takes are like a query's. Each gets a slice as if that were the file, and
    its result is cached by the slice's bytes. The places and fixes in it are then moved to where
    the slice now lies; a line number in a sentence is not.
    """

    def __init__(self, source: LayerFile, data: bytes, code_page: str) -> None:
        self.source, self._document = source, SlicedDocument(data, code_page)
        self.data, self._code_page = data, code_page
        self._last_in_place: dict[Slice, XmlFile] = {}

    @cached_property
    def whole(self) -> XmlFile:
        document = parse_file(self.source.path, self.data, XmlDocument, self._code_page)
        return XmlFile(self.source, document)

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

        def query(at: Slice) -> T:
            if at.tag != tag or not suits(file := self._alone(at)):
                raise IrregularError
            return function(file, *asked[at])

        if asked := {at: (not at.start, *arguments) for at in self._document.slices}:
            with suppress(ModkitError, IrregularError):
                return self._results(function, asked, query)
        return {Slice(0, len(self.data)): function(self.whole, True, *arguments)}

    def in_slices(self, function: Callable[..., T], asked: SliceArguments) -> dict[Slice, T]:
        """Its results for some of the slices that `each_slice` gave."""
        return self._results(function, asked, lambda at: function(self._alone(at), *asked[at]))

    def items(self, function: Callable[..., Iterable[T]], asked: SliceArguments) -> list[T]:
        return [item for found in self.in_slices(function, asked).values() for item in found]

    def in_entries(self, function: Callable[..., Iterable[T]], asked: SliceArguments) -> list[T]:
        """As `items`, where each slice's first argument is a search for the entries that matter.

        The function may get those one by one. After the file, it is told how many came before.
        """

        def query(at: Slice) -> list[T]:
            search, *arguments = asked[at]
            file = (
                self if at.is_whole else SlicedFile(self.source, at.of(self.data), self._code_page)
            )
            if (entries := slices.entries_with(file.data, cast(EntrySearch, search))) is not None:
                with suppress(ModkitError, IrregularError):
                    return [
                        file._moved(item, entry)
                        for number, entry in entries.items()
                        for item in function(file._alone(entry), number, *arguments)
                    ]
            return [*function(file.whole, 0, *arguments)]

        return [item for found in self._results(function, asked, query).values() for item in found]

    def in_place(self, at: Slice) -> XmlFile:
        """One slice, with the places that it has in the file."""
        if at.is_whole:
            return self.whole
        if at not in self._last_in_place:
            self._last_in_place = {at: XmlFile(self.source, self._document.in_place(at))}
        return self._last_in_place[at]

    def entries_in_place(self, at: Slice, search: EntrySearch) -> list[XmlFile]:
        """At least those entries of a slice that a search finds."""
        if entries := slices.entries_with(at.of(self.data), search):
            with suppress(IrregularError):
                return [self.in_place(entry.within(at)) for entry in entries.values()]
        return [self.in_place(at)]

    def _alone(self, at: Slice) -> XmlFile:
        return self.whole if at.is_whole else XmlFile(self.source, self._document.alone(at))

    def _results(
        self, function: Callable[..., T], asked: SliceArguments, query: Callable[[Slice], T]
    ) -> dict[Slice, T]:
        """This may run in another process, and so has only the disk to remember with."""
        if any(at.is_whole for at in asked):  # The query of the file is cached already.
            return {at: query(at) for at in asked}
        purpose = function.__module__, function.__qualname__, self._code_page, self.source
        keys = {at: cache.key_for(purpose, self._fingerprint(at), asked[at]) for at in asked}
        known = cache.recall(keys.values())
        new = {key: query(at) for at, key in keys.items() if key not in known}
        cache.store(new)
        known |= new
        return {at: self._moved(known[key], at) for at, key in keys.items()}

    def _moved(self, found: Any, at: Slice) -> Any:
        match found:
            case str() | int() | None:
                return found
            case Finding(place=place, fix=fix):
                return replace(found, place=self._moved(place, at), fix=self._moved(fix, at))
            case Place(file=self.source.path, line=int(line)):
                return replace(found, line=line + at.line_shift)
            case Fix():
                shift = at.byte_shift
                splices = (Splice(s + shift, e + shift, new) for s, e, new in found.splices)
                return replace(found, splices=tuple(splices), checksum=self._checksum)
            case dict():
                return {key: self._moved(value, at) for key, value in found.items()}
            case list() | tuple():
                make = getattr(found, "_make", type(found))
                return make(self._moved(item, at) for item in found)
        return found

    @cached_property
    def _checksum(self) -> int:
        return zlib.crc32(self.data)

    @memoized
    def _fingerprint(self, at: Slice) -> str:
        return fingerprint_of(at.of(self.data))
