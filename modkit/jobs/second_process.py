"""Sharing queries with one more process."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from modkit.base import garbage
from modkit.checks.xml.batches import Batch, Results, run_batch, run_here
from modkit.checks.xml.queries import LONG_BYTES, FileQueries
from modkit.storage.working_copy import WorkingCopy

if TYPE_CHECKING:
    from concurrent.futures import Executor


@contextmanager
def second_process(files: WorkingCopy) -> Iterator[None]:
    """Only for our own programs: a new process imports the main script again."""
    queries = FileQueries.of(files)
    pools: list[Executor] = []
    with ExitStack() as stack:

        def run(batches: Sequence[Batch]) -> Iterator[tuple[Batch, Results]]:
            if not pools and sum(batch.size for batch in batches) >= LONG_BYTES:
                pools.append(_start())
                stack.callback(pools[0].shutdown, cancel_futures=True)
            return _share(batches, pools[0]) if pools else run_here(batches)

        queries.runner = run
        stack.callback(setattr, queries, "runner", run_here)
        yield


def _start() -> "Executor":
    # Slow to import, and most runs need neither.
    from concurrent.futures import ProcessPoolExecutor

    from modkit.jobs.spawning import spawn_context

    return ProcessPoolExecutor(1, spawn_context(), _prepare)


def _prepare() -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The first process answers Ctrl+C.
    garbage.switch_off()


def _share(batches: Sequence[Batch], pool: "Executor") -> Iterator[tuple[Batch, Results]]:
    """It starts with the largest and we with the smallest. What it fails to do is done here."""
    from concurrent.futures import BrokenExecutor

    ordered = sorted(batches, key=lambda batch: -batch.size)
    try:
        futures = [pool.submit(run_batch, batch) for batch in ordered]
    except (BrokenExecutor, OSError):
        yield from run_here(batches)
        return
    for batch, future in zip(reversed(ordered), reversed(futures), strict=True):
        is_ours = future.cancel() or future.exception()
        yield batch, run_batch(batch) if is_ours else future.result()
