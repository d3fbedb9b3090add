"""Running queries, in lots that can be handed to another process."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from modkit.base.errors import ModkitError
from modkit.checks.xml.sliced import SlicedFile
from modkit.model.findings import unreadable_file
from modkit.storage import disk
from modkit.storage.contents import ChangedMeanwhileError, fingerprint_of
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import LayerFile
from parsers.xml.sliced_document import IrregularError

T_co = TypeVar("T_co", covariant=True)

_BATCH_BYTES = 1_000_000


@dataclass(frozen=True, eq=False)
class FileQuery(Generic[T_co]):
    """A function to run on one file or several, with its further arguments.

    The function is a module's own, its result plain data, and `repr` tells arguments apart.
    """

    function: Callable[..., T_co]
    subject: LayerFile | tuple[LayerFile, ...]
    arguments: tuple[object, ...]
    through: Callable[..., T_co] | None = None
    """A method of the file, which runs the function on each of some parts."""

    @property
    def sources(self) -> tuple[LayerFile, ...]:
        return self.subject if isinstance(self.subject, tuple) else (self.subject,)


class Batch(NamedTuple):
    """Queries to run together, with all that another process needs for it."""

    queries: dict[int, FileQuery[Any]]
    contents: dict[LayerFile, bytes | str]
    """Each file's bytes if they are in memory, and else the fingerprint that they must have."""
    size: int
    code_page: str


Results = dict[int, Any]
Parsed = dict[tuple[LayerFile, bytes | str], SlicedFile]
Runner = Callable[[Sequence[Batch]], Iterator[tuple[Batch, Results]]]


def run_here(batches: Sequence[Batch]) -> Iterator[tuple[Batch, Results]]:
    return ((batch, run_batch(batch)) for batch in batches)


def in_batches(files: WorkingCopy, queries: Sequence[FileQuery[Any]]) -> Iterator[Batch]:
    """Queries whose largest file is the same stay together, to share its tree."""
    by_file: dict[LayerFile, Results] = {}
    for number, query in enumerate(queries):
        by_file.setdefault(max(query.sources, key=_size), {})[number] = query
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
    """A query is left out if its file no longer has the bytes or slices that it was meant for.

    `parsed` has the trees of the query before, and is left with those of the last.
    """
    results: Results = {}
    parsed = {} if parsed is None else parsed
    for number, query in batch.queries.items():
        needed = [(source, batch.contents[source]) for source in query.sources]
        for unneeded in parsed.keys() - needed:
            del parsed[unneeded]
        try:
            for file in needed:
                parsed[file] = parsed.get(file) or _read(*file, batch.code_page)
            results[number] = _apply(query, [parsed[file] for file in needed])
        except (ChangedMeanwhileError, IrregularError):
            continue
        except ModkitError as error:
            path = error.place.file if error.place else query.sources[0].path
            results[number] = unreadable_file(path, error)
    return results


def _apply(query: FileQuery[Any], files: Sequence[SlicedFile]) -> Any:
    given = files if isinstance(query.subject, tuple) else files[0]
    if query.through:
        return query.through(given, query.function, *query.arguments)
    return query.function(given, *query.arguments)


def _read(source: LayerFile, contents: bytes | str, code_page: str) -> SlicedFile:
    if isinstance(contents, str):
        data = None
        with suppress(ModkitError):
            data = disk.read_if_present(source.path)
        if data is None or fingerprint_of(data) != contents:
            raise ChangedMeanwhileError(source.path)
        contents = data
    return SlicedFile(source, contents, code_page)
