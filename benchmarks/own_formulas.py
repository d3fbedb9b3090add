"""Opening a real Civilization IV mod that has C++, and typing into its interpreted previews."""

import argparse
import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

from _measuring import time_parsing
from large_mods import FRAME, run
from lxml import etree

GAME = Path(__file__).resolve().parents[2] / "shared" / "corpus" / "civ4" / "install"
MOST_WHEN_NEW, MOST_AFTERWARDS, RUNS = 1.5, 0.6, 3
LARGE = 0.3
"""In seconds for a bare parse. In a smaller mod, building the window takes longer than that."""


def is_well_formed(path: Path) -> bool:
    try:
        return bool(etree.parse(path))
    except (etree.XMLSyntaxError, OSError):  # The second is for wrong bytes.
        return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mod", type=Path)
    parser.add_argument("--source", default="", help="its C++, if that is not found by itself")
    parser.add_argument("--visit", choices=("open", "type"), help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.visit:  # Not imported above, as a worker process imports this script again.
        from _own_visit import visit

        visit(arguments.mod, GAME, arguments.source, types=arguments.visit == "type")
    own = (__file__, arguments.mod, "--source", arguments.source, "--visit")
    files = [str(p) for p in arguments.mod.rglob("*.[xX][mM][lL]") if is_well_formed(p)]
    parse = min(time_parsing(files) for _ in range(5))
    with tempfile.TemporaryDirectory() as scratch:
        homes = [Path(scratch, str(number)) for number in range(RUNS)]
        new, again = (
            statistics.median(json.loads(run(home, *own, "open")[1]) for home in homes)
            for _ in range(2)
        )
        keystrokes = json.loads(run(homes[0], *own, "type")[1])
    print(f"{os.cpu_count()} cores. A bare parse of {len(files):,} files takes {parse:.2f} s.")
    rows = [
        ("First preview, nothing cached", new, parse, MOST_WHEN_NEW if parse > LARGE else None),
        ("First preview afterwards", again, parse, MOST_AFTERWARDS if parse > LARGE else None),
        *((f"Keystroke, {name}", high, FRAME, 1) for name, high in keystrokes.items()),
    ]
    for title, seconds, baseline, most in rows:
        verdict = "" if most is None else "holds" if seconds / baseline <= most else "MISSED"
        print(f"{title:40}{1000 * seconds:8.1f} ms{seconds / baseline:7.2f}  {verdict}")
    return any(most and seconds / baseline > most for _, seconds, baseline, most in rows)


if __name__ == "__main__":
    sys.exit(main())
