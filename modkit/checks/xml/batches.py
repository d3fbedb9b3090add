"""Running queries, in lots that can be handed to another process."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from modkit.base.errors import ModkitError
from modkit.checks.xml.sliced import Asked, SlicedFile
from modkit.model.findings import unreadable_file
from modkit.storage import disk
from modkit.storage.working_copy import ChangedMeanwhileError, WorkingCopy, fingerprint_of
from modkit.xml.layers import LayerFile

T_co = TypeVar("T_co", covariant=True)

_BATCH_BYTES = 1_000_000


class Takes(Enum):
    """In what form a query's function gets its files."""

    TREES = auto()
    SLICED_FILES = auto()
    SOME_SLICES = auto()
    """One tree at a time, of those that the query's only argument asks for."""
    SOME_ENTRIES = auto()
    """The same, narrowed to the entries that its clues lead to."""


@dataclass(frozen=True)
class FileQuery(Generic[T_co]):
    """The function is a module's own, its result plain data, and `repr` tells arguments apart."""

    function: Callable[..., T_co]
    subject: LayerFile | tuple[LayerFile, ...]
    arguments: tuple[object, ...]
    takes: Takes = Takes.TREES

    @property
    def sources(self) -> tuple[LayerFile, ...]:
        return self.subject if isinstance(self.subject, tuple) else (self.subject,)


class Batch(NamedTuple):
    """Queries to run together, with all that another process needs for it."""

    queries: dict[bytes, FileQuery[Any]]
    contents: dict[LayerFile, bytes | str]
    """Each file's bytes if they are in memory, and else the fingerprint that they must have."""
    size: int
    code_page: str


Results = dict[bytes, Any]
Parsed = dict[tuple[LayerFile, bytes | str], SlicedFile]


class Runner(Protocol):
    def __call__(self, batches: Sequence[Batch]) -> Iterator[tuple[Batch, Results]]: ...


def run_here(batches: Sequence[Batch]) -> Iterator[tuple[Batch, Results]]:
    return ((batch, run_batch(batch)) for batch in batches)


def in_batches(files: WorkingCopy, queries: Mapping[bytes, FileQuery[Any]]) -> Iterator[Batch]:
    """Queries whose largest file is the same stay together, to share its tree."""
    by_file: dict[LayerFile, Results] = {}
    for key, query in queries.items():
        by_file.setdefault(max(query.sources, key=_size), {})[key] = query
    batch = Batch({}, {}, 0, files.code_page)
    for group in by_file.values():
        sources = {source for query in group.values() for source in query.sources}
        batch.queries.update(group)
        batch.contents.update((source, _contents(files, source)) for source in sources)
        batch = batch._replace(size=batch.size + sum(map(_size, sources)))
        if batch.size >= _BATCH_BYTES:
            yield batch
            batch = Batch({}, {}, 0, files.code_page)
    if batch.queries:
        yield batch


def _contents(files: WorkingCopy, source: LayerFile) -> bytes | str:
    path = source.path
    return files.require(path) if files.is_held(path) else files.fingerprint(path)


def _size(source: LayerFile) -> int:
    with suppress(OSError):
        return source.path.stat().st_size
    return 0


def run_batch(batch: Batch, parsed: Parsed | None = None) -> Results:
    """A query is left out if the disk no longer has the bytes that it was meant for.

    `parsed` has the trees of the query before, and is left with those of the last.
    """
    results: Results = {}
    parsed = {} if parsed is None else parsed
    for key, query in batch.queries.items():
        needed = [(source, batch.contents[source]) for source in query.sources]
        for unneeded in parsed.keys() - needed:
            del parsed[unneeded]
        try:
            for file in needed:
                parsed[file] = parsed.get(file) or _read(*file, batch.code_page)
            results[key] = _apply(query, [parsed[file] for file in needed])
        except ChangedMeanwhileError:
            continue
        except ModkitError as error:
            path = error.place.file if error.place else query.sources[0].path
            results[key] = unreadable_file(path, error)
    return results


def _apply(query: FileQuery[Any], files: Sequence[SlicedFile]) -> Any:
    if query.takes is Takes.SOME_SLICES:
        return files[0].items(query.function, cast(Asked, query.arguments[0]))
    if query.takes is Takes.SOME_ENTRIES:
        return files[0].in_entries(query.function, cast(Asked, query.arguments[0]))
    given = [file.whole for file in files] if query.takes is Takes.TREES else files
    return query.function(given if isinstance(query.subject, tuple) else given[0], *query.arguments)


def _read(source: LayerFile, contents: bytes | str, code_page: str) -> SlicedFile:
    if isinstance(contents, str):
        data = None
        with suppress(ModkitError):
            data = disk.read_if_present(source.path)
        if data is None or fingerprint_of(data) != contents:
            raise ChangedMeanwhileError(source.path)
        contents = data
    return SlicedFile(source, contents, code_page)
