"""Run each target for a while, and keep an input for each distinct failure."""

import multiprocessing
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from fuzz.running import FOUND_FAILURES, ROOT, Run
from fuzz.targets import Targets

_NAMES = [name for name in vars(Targets) if not name.startswith("_")]


def main() -> int:
    parser = ArgumentParser("python -m fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", default=_NAMES, help=", ".join(_NAMES))
    parser.add_argument("--seconds", type=float, default=10, help="for each target")
    parser.add_argument("--seed", type=int, default=0, help="of the first input; the rest count on")
    parser.add_argument("--corpus", type=Path, default=ROOT.parent / "shared" / "corpus")
    parser.add_argument("--keep", type=Path, default=Path(tempfile.gettempdir(), "modkit-fuzz"))
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.targets if name not in _NAMES]:
        parser.error(f"there is no target called {unknown[0]}")
    failed = []
    for name in arguments.targets:
        run = Run(name, arguments.seconds, arguments.seed, arguments.corpus, arguments.keep)
        if not _passes(run):
            failed.append(name)
    print(f"Failures in: {', '.join(failed)}" if failed else "No failures.")
    return bool(failed)


def _passes(run: Run) -> bool:
    """In a process of its own, so that a crash in a C library ends only this target."""
    with tempfile.TemporaryDirectory() as scratch:
        process = multiprocessing.get_context("fork").Process(target=run.main, args=[Path(scratch)])
        process.start()
        process.join()
    if process.exitcode not in (0, FOUND_FAILURES):
        print(f"{run.target}: stopped early, with status {process.exitcode}. See {run.keep}")
    return process.exitcode == 0


if __name__ == "__main__":
    sys.exit(main())
