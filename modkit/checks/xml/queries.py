"""Pure functions of a few files, each run once for the same bytes and then remembered.

A query's trees are dropped as soon as it has its result. So checking a whole mod takes little
memory, can be shared with a second process, and after an edit reads only what changed.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from modkit.base.errors import ModkitError
from modkit.base.progress import report_progress
from modkit.checks.xml.batches import (
    FileQuery,
    Parsed,
    Results,
    Runner,
    in_batches,
    run_batch,
    run_here,
)
from modkit.checks.xml.sliced import SliceArguments, SlicedFile
from modkit.model.findings import Finding, unreadable_file
from modkit.storage.contents import ChangedMeanwhileError
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import LayerFile

T = TypeVar("T")
P = ParamSpec("P")

LONG_BYTES = 8_000_000
"""Querying fewer is over before a progress bar could be read, or another process started."""


def of_file(
    function: Callable[Concatenate[SlicedFile, P], T],
    source: LayerFile,
    *arguments: P.args,
    **_: P.kwargs,
) -> FileQuery[T]:
    return FileQuery(function, source, arguments)


def of_files(
    function: Callable[Concatenate[Sequence[SlicedFile], P], T],
    sources: Iterable[LayerFile],
    *arguments: P.args,
    **_: P.kwargs,
) -> FileQuery[T]:
    return FileQuery(function, tuple(sources), arguments)


def of_slices(
    function: Callable[..., list[T]], source: LayerFile, asked: SliceArguments
) -> FileQuery[list[T]]:
    return FileQuery(function, source, (asked,), SlicedFile.items)


def of_entries(
    function: Callable[..., list[T]], source: LayerFile, asked: SliceArguments
) -> FileQuery[list[T]]:
    return FileQuery(function, source, (asked,), SlicedFile.in_entries)


class FileQueries:
    """Runs those queries on a working copy whose results it does not remember."""

    def __init__(self, files: WorkingCopy) -> None:
        self.runner: Runner = run_here
        self._files = files
        self._parsed: Parsed = {}
        """After an edit, one query follows another on the same file."""
        self._waiting: dict[int, dict[FileQuery[Any], Any]] = {}
        """By the revision that they were asked in, since a check may be given up half-way."""

    @staticmethod
    def of(files: WorkingCopy) -> "FileQueries":
        return files.remember(FileQueries, None, lambda: FileQueries(files))

    def attempt(self, queries: Iterable[FileQuery[T]]) -> list[T | Finding]:
        """The results in order, with a finding in place of each whose file cannot be read."""
        asked: dict[Hashable, FileQuery[T]] = {}
        counts: Counter[Hashable] = Counter()
        for query in queries:
            # As text, which is far quicker to look up than paths.
            name = f"{query.function.__module__}.{query.function.__qualname__} {query.subject!r}"
            counts[name] += 1
            asked[name, counts[name]] = query
        inputs = {key: self._inputs(query) for key, query in asked.items()}
        results = self._files.remember_each(
            "query",
            {key: its for key, its in inputs.items() if not isinstance(its, Finding)},
            lambda new: self._run([asked[key] for key in new]),
        )
        return [its if isinstance(its, Finding) else results[key] for key, its in inputs.items()]

    def results(self, queries: Iterable[FileQuery[T]]) -> list[T]:
        """For files that are known to be readable."""
        return [_readable(result) for result in self.attempt(queries)]

    def findings(self, queries: Iterable[FileQuery[Sequence[T]]]) -> Iterator[T]:
        """All their items. They run when some are first needed, together with all others asked."""
        asked = dict.fromkeys(queries)
        together = self._waiting.setdefault(self._files.revision, {})
        together |= asked

        def items() -> Iterator[T]:
            for query in asked:
                if together[query] is None:
                    self._waiting = {}
                    together.update(zip([*together], self.attempt(together), strict=True))
                yield from _readable(together[query])

        return items()

    def drop_trees(self) -> None:
        self._parsed.clear()

    def _inputs(self, query: FileQuery[Any]) -> tuple[object, ...] | Finding:
        fingerprints = []
        for source in query.sources:
            try:
                fingerprints.append(self._files.fingerprint(source.path))
                if not fingerprints[-1]:
                    self._files.require(source.path)
            except ModkitError as error:
                return unreadable_file(source.path, error)
        return *fingerprints, *query.arguments

    def _run(self, queries: Sequence[FileQuery[Any]]) -> list[Any]:
        batches, results = [*in_batches(self._files, queries)], Results()
        done, total = 0, sum(batch.size for batch in batches)
        if batches[1:]:
            self.drop_trees()
        alone = ((batch, run_batch(batch, self._parsed)) for batch in batches)
        for batch, found in self.runner(batches) if batches[1:] else alone:
            if missing := [query for number, query in batch.queries.items() if number not in found]:
                for source in batch.contents:
                    with suppress(ModkitError):
                        self._files.peek(source.path)  # So that the next attempt knows its bytes.
                raise ChangedMeanwhileError(missing[0].sources[0].path)
            results |= found
            done += batch.size
            if total >= LONG_BYTES:
                report_progress(done=done, total=total)
        return [results[number] for number in range(len(queries))]


def _readable(result: T | Finding) -> T:
    if isinstance(result, Finding):
        raise ChangedMeanwhileError(result.place.file)
    return result
