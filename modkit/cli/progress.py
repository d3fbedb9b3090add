"""A bar that shows a person how much has been read."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial

from modkit.base.progress import Monitor, Progress


@contextmanager
def progress_bar() -> Iterator[None]:
    """Shows the bytes that the work reports, if this is a terminal."""

    @cache
    def started() -> Callable[..., None]:
        from rich.console import Console
        from rich.progress import BarColumn, DownloadColumn
        from rich.progress import Progress as Bar

        # No thread redraws it, since that would slow the reading.
        bar = Bar(
            "Reading",
            BarColumn(),
            DownloadColumn(),
            console=Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
        )
        return partial(stack.enter_context(bar).update, bar.add_task("", total=None), refresh=True)

    def show(progress: Progress) -> None:
        if progress.total and sys.stderr.isatty():
            started()(completed=progress.done, total=progress.total)

    with ExitStack() as stack, Monitor(show).active():
        yield
