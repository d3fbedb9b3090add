"""One target's run, within limits on time and memory."""

import faulthandler
import os
import resource
import shutil
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TextIO

from fuzz.targets import Targets
from fuzz.using import Case
from modkit.base.errors import ModkitError

ROOT = Path(__file__).parents[1]
FOUND_FAILURES = 3
_MOST_MEMORY = 2 * 2**30
_MOST_PROCESSOR_SECONDS = 5
"""Not by the clock, so that a busy machine does not look like a hang."""
_MOST_CLOCK_SECONDS = 300
"""For a step that waits, or loops where Python cannot interrupt it. This ends the process."""


class Hang(BaseException):
    """Not an Exception, so that nothing in between can swallow it."""


@dataclass
class Run:
    """One target's turn at being fuzzed."""

    target: str
    seconds: float
    first_seed: int
    corpus: Path
    keep: Path
    sites: set[str] = field(default_factory=set)
    """Where the failures so far were raised."""

    def main(self, scratch: Path) -> None:
        """The whole of a process."""
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        signal.signal(signal.SIGPROF, _interrupt)
        os.environ.update(HOME=str(scratch), MODKIT_HOME=str(scratch / "modkit"))
        targets = Targets((scratch / "files").resolve(), self.corpus.resolve())
        cases: list[Case] = [*getattr(targets, self.target)()]
        originals = {case.file: case.file.read_bytes() for case in cases}
        end, seed = time.monotonic() + self.seconds, self.first_seed
        while cases and time.monotonic() < end:
            random = Random(seed)
            case = random.choice(cases)
            case.file.write_bytes(case.mutate(originals[case.file], random))
            self._try(case, random, self.keep / f"{self.target}-{seed}")
            case.file.write_bytes(originals[case.file])
            seed += 1
        print(f"{self.target}: {seed - self.first_seed} inputs", flush=True)
        sys.exit(FOUND_FAILURES if self.sites else 0)

    def _try(self, case: Case, random: Random, kept: Path) -> None:
        """The input is kept beforehand, since it may end the process."""
        kept.mkdir(parents=True, exist_ok=True)
        shutil.copy(case.file, kept)
        known = len(self.sites)
        with (kept / "traceback.txt").open("w", errors="replace") as report:
            for failure in _failures(case, random, report):
                if (site := _site(failure)) not in self.sites:
                    self.sites.add(site)
                    traceback.print_exception(failure, file=report)
                    print(f"  {kept}: {site}: {str(failure)[:80]!a}", flush=True)
        if len(self.sites) == known:
            shutil.rmtree(kept)


def _failures(case: Case, random: Random, report: TextIO) -> list[BaseException]:
    """Coming up with the steps may fail too, since that opens the file."""
    failures: list[BaseException] = []
    faulthandler.enable(report)
    with _noting(failures):
        _start_timers(report)
        for step in case.steps(random):
            with _noting(failures):
                step()
            _start_timers(report)
    signal.setitimer(signal.ITIMER_PROF, 0)
    faulthandler.cancel_dump_traceback_later()
    faulthandler.disable()
    return failures


@contextmanager
def _noting(failures: list[BaseException]) -> Iterator[None]:
    try:
        with suppress(ModkitError):
            yield
    except (Exception, Hang) as failure:
        failures.append(failure)


def _start_timers(report: TextIO) -> None:
    signal.setitimer(signal.ITIMER_PROF, _MOST_PROCESSOR_SECONDS)
    faulthandler.dump_traceback_later(_MOST_CLOCK_SECONDS, exit=True, file=report)


def _interrupt(*_: object) -> None:
    raise Hang


def _site(failure: BaseException) -> str:
    frames = traceback.extract_tb(failure.__traceback__)
    own = [f for f in frames if f.filename.startswith(str(ROOT)) and ".venv" not in f.filename]
    last = next(frame for frame in reversed(own) if frame.name != _interrupt.__name__)
    return f"{type(failure).__name__} at {Path(last.filename).relative_to(ROOT)}:{last.lineno}"
