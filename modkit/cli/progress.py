"""A bar that shows a person how much has been read."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial


@contextmanager
def progress_bar(least: int) -> Iterator[Callable[[int, int], None]]:
    """Takes the bytes done and in all. It shows only in a terminal, from `least` bytes in all."""

    @cache
    def started() -> Callable[..., None]:
        from rich.console import Console
        from rich.progress import BarColumn, DownloadColumn, Progress

        # No thread redraws it, since that would slow the reading.
        bar = Progress(
            "Reading",
            BarColumn(),
            DownloadColumn(),
            console=Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
        )
        return partial(stack.enter_context(bar).update, bar.add_task(""), refresh=True)

    def show(done: int, total: int) -> None:
        if total >= least and sys.stderr.isatty():
            started()(completed=done, total=total)

    with ExitStack() as stack:
        yield show
