"""Pure functions of a few files, each run once for the same bytes and then remembered.

A query's trees are dropped as soon as it has its result. So checking a whole mod takes little
memory, can be shared with a second process, and after an edit reads only what changed.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from modkit.base.errors import ModkitError
from modkit.checks.xml.batches import (
    FileQuery,
    Parsed,
    Results,
    Runner,
    Takes,
    in_batches,
    run_batch,
    run_here,
)
from modkit.checks.xml.sliced import Asked, SlicedFile
from modkit.model.findings import Finding, unreadable_file
from modkit.storage import cache
from modkit.storage.working_copy import (
    ChangedMeanwhileError,
    WorkingCopy,
)
from modkit.xml.entries import XmlFile
from modkit.xml.layers import LayerFile

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
P = ParamSpec("P")


def of_file(
    function: Callable[Concatenate[XmlFile, P], T],
    source: LayerFile,
    *arguments: P.args,
    **_: P.kwargs,
) -> FileQuery[T]:
    return FileQuery(function, source, arguments)


def of_files(
    function: Callable[Concatenate[Sequence[XmlFile], P], T],
    sources: Iterable[LayerFile],
    *arguments: P.args,
    **_: P.kwargs,
) -> FileQuery[T]:
    return FileQuery(function, tuple(sources), arguments)


def of_sliced(
    function: Callable[Concatenate[SlicedFile, P], T],
    source: LayerFile,
    *arguments: P.args,
    **_: P.kwargs,
) -> FileQuery[T]:
    return FileQuery(function, source, arguments, Takes.SLICED_FILES)


def of_all_sliced(
    function: Callable[Concatenate[Sequence[SlicedFile], P], T],
    sources: Iterable[LayerFile],
    *arguments: P.args,
    **_: P.kwargs,
) -> FileQuery[T]:
    return FileQuery(function, tuple(sources), arguments, Takes.SLICED_FILES)


def of_slices(
    function: Callable[..., list[T]], source: LayerFile, asked: Asked
) -> FileQuery[list[T]]:
    return FileQuery(function, source, (asked,), Takes.SOME_SLICES)


def of_entries(
    function: Callable[..., list[T]], source: LayerFile, asked: Asked
) -> FileQuery[list[T]]:
    return FileQuery(function, source, (asked,), Takes.SOME_ENTRIES)


class FileQueries:
    def __init__(self, files: WorkingCopy) -> None:
        self.runner: Runner = run_here
        self.report: Callable[[int, int], None] = lambda done, total: None
        """Told how many bytes have been queried, of those that have to be."""
        self._files = files
        self._parsed: Parsed = {}
        """After an edit, one query follows another on the same file."""
        self._waiting: dict[int, list[FileQuery[Any]]] = {}
        self._latest: dict[Hashable, tuple[object, Any]] = {}

    @staticmethod
    def of(files: WorkingCopy) -> "FileQueries":
        return files.derived(FileQueries, (), lambda: FileQueries(files))

    def attempt(self, queries: Iterable[FileQuery[T]]) -> list[T | Finding]:
        """The results in order, with a finding in place of each whose file cannot be read."""
        asked = [(query, self._inputs(query)) for query in queries]
        results: dict[int, T | Finding] = {}
        keys: dict[int, bytes] = {}
        for number, (query, inputs) in enumerate(asked):
            known = self._latest.get((query.function, query.subject))
            if isinstance(inputs, Finding):
                results[number] = inputs
            elif known and known[0] == inputs:
                results[number] = known[1]
            else:
                name = query.function.__module__, query.function.__qualname__
                keys[number] = cache.key_for(name, query.subject, inputs, self._files.code_page)
        found = cache.recall(keys.values()) if keys else {}
        found |= self._run({key: asked[n][0] for n, key in keys.items() if key not in found})
        for number, key in keys.items():
            query, inputs = asked[number]
            results[number] = found[key]
            self._latest[query.function, query.subject] = inputs, found[key]
        return [results[number] for number in range(len(asked))]

    def results(self, queries: Iterable[FileQuery[T]]) -> list[T]:
        """For files that are known to be readable."""
        results = self.attempt(queries)
        for result in results:
            if isinstance(result, Finding):
                raise ChangedMeanwhileError(result.place.file)
        return cast(list[T], results)

    def findings(self, queries: Iterable[FileQuery[Sequence[T]]]) -> Iterator[T]:
        """All their items. They run when some are first needed, together with all others asked."""
        asked = list(queries)
        self._waiting.setdefault(self._files.revision, []).extend(asked)

        def items() -> Iterator[T]:
            waiting, self._waiting = self._waiting.get(self._files.revision, []), {}
            self.attempt(waiting)
            for result in self.results(asked):
                yield from result

        return items()

    def drop_trees(self) -> None:
        self._parsed.clear()

    def remembered(self, purpose: Hashable, inputs: object, build: Callable[[], T]) -> T:
        """As `WorkingCopy.kept`, and on disk too. The inputs are told apart by their `repr`."""
        return self.answers(purpose, inputs, [None], lambda _: [build()])[None]

    def answers(
        self,
        purpose: Hashable,
        inputs: object,
        questions: Iterable[K],
        answer: Callable[[list[K]], Iterable[T]],
    ) -> Mapping[K, T]:
        """Slow answers that only the inputs decide. `answer` gets the questions that are new."""
        known: dict[K, T] = self._files.kept(purpose, inputs, dict)
        context = cache.key_for(purpose, inputs, self._files.code_page)
        keys = {cache.key_for(context, q): q for q in questions if q not in known}
        found = cache.recall(keys) if keys else {}
        if new := [key for key in keys if key not in found]:
            revision = self._files.revision
            answered = dict(zip(new, answer([keys[key] for key in new]), strict=True))
            if revision == self._files.revision:  # Or else a file has changed meanwhile.
                cache.store(answered)
            found |= answered
        known.update((question, found[key]) for key, question in keys.items())
        return known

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

    def _run(self, queries: Mapping[bytes, FileQuery[Any]]) -> Results:
        batches, results = [*in_batches(self._files, queries)], Results()
        done, total = 0, sum(batch.size for batch in batches)
        if batches[1:]:
            self.drop_trees()
        alone = ((batch, run_batch(batch, self._parsed)) for batch in batches)
        for batch, found in self.runner(batches) if batches[1:] else alone:
            for source in batch.contents if len(found) < len(batch.queries) else ():
                with suppress(ModkitError):
                    self._files.skim(source.path)  # So that the next attempt knows the new bytes.
            if missing := [query for key, query in batch.queries.items() if key not in found]:
                raise ChangedMeanwhileError(missing[0].sources[0].path)
            cache.store(found)
            results |= found
            done += batch.size
            self.report(done, total)
        return results
