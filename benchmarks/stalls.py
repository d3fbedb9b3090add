"""The longest that the window goes without turning to its events, in a tour of all that it does."""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from _measuring import time_parsing
from _tour import Tourist
from generated import GAMES, generate
from PySide6.QtCore import QAbstractEventDispatcher, qInstallMessageHandler

from modkit.workspace.game import Request
from ui.app.launch import application

MEGABYTES = 90
MOST_BASELINES = 0.3


class Gap(NamedTuple):
    """One stretch of time in which the window ignored input."""

    seconds: float
    busy: float
    """The main thread's processor time, which other programs do not add to."""


class Watchdog:
    """Qt announces each turn of an event loop, however deeply it is nested."""

    def __init__(self) -> None:
        self._last = self._longest = self._now()
        QAbstractEventDispatcher.instance().awake.connect(self._turned)

    def longest_in(self, action: Callable[[], object]) -> Gap:
        self._last, self._longest = self._now(), Gap(0, 0)
        action()
        self._turned()
        return self._longest

    def _turned(self) -> None:
        before, self._last = self._last, self._now()
        gap = (now - then for now, then in zip(self._last, before, strict=True))
        self._longest = Gap(*map(max, self._longest, gap))

    @staticmethod
    def _now() -> Gap:
        return Gap(time.perf_counter(), time.thread_time())


def tour(request: Request, scratch: Path, *, by_cpu: bool) -> bool:
    files = [
        str(path)
        for folder in (request.path, request.base)
        if folder
        for path in folder.rglob("*.xml")
    ]
    baseline = min(time_parsing(files) for _ in range(3))
    print(f"\n{request.path.name}: a bare parse takes {baseline:.2f} s.")
    print(f"{'':52}{'all':>8}{'gap':>8}{'CPU':>8}{'ratio':>7}")
    watchdog, tourist, worst = Watchdog(), Tourist(scratch), 0.0
    for title, action in tourist.steps(request):
        start = time.perf_counter()
        gap = watchdog.longest_in(partial(tourist.take, action))
        whole, ratio = time.perf_counter() - start, (gap.busy if by_cpu else gap.seconds) / baseline
        worst = max(worst, ratio)
        times = "".join(f"{seconds:6.2f} s" for seconds in (whole, *gap))
        missed = "  MISSED" * (ratio > MOST_BASELINES)
        print(f"{title[:51]:52}{times}{ratio:7.2f}{missed}", flush=True)
    print(f"The longest gap is {worst:.2f} baselines, and the target is {MOST_BASELINES}.")
    return worst <= MOST_BASELINES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="only this one")
    parser.add_argument("--mod", type=Path, help="tour this mod instead. It is edited and saved")
    parser.add_argument("--base", type=Path, help="the game's folder for that")
    parser.add_argument("--cpu", action="store_true", help="judge by processor time")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qInstallMessageHandler(lambda *_: None)  # The offscreen platform remarks on what it lacks.
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        os.environ["MODKIT_HOME"] = str(scratch / "home")
        application()
        games = [arguments.game] if arguments.game else GAMES
        generated = (generate(game, scratch, MEGABYTES) for game in games)
        requests = [Request(arguments.mod, arguments.base)] if arguments.mod else generated
        held = [tour(request, scratch, by_cpu=arguments.cpu) for request in requests]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
