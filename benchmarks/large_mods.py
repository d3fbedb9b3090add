"""Opening, checking and editing generated mods of 9 and 90 MB, against a bare lxml parse."""

import argparse
import compileall
import json
import math
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from generated import GAMES, generate

from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.workspace.game import Request
from modkit.xml.data import XmlData

Figures = dict[str, float]
HERE = Path(__file__).parent
SMALL, LARGE = 9, 90
FRAME = 1 / 60
MOST_GROWTH = 11


class Row(NamedTuple):
    """One figure of the results, with its baseline and its target."""

    title: str
    figure: str
    against: str
    most: float
    unit: str = "s"


ROWS = (
    Row("Open to first preview", "open", "parse", 0.5),
    Row("Full check", "check", "parse", 5),
    Row("Check again, the previewed file changed", "again", "parse", 1),
    Row("Check again, the largest file changed", "again large", "parse", 1),
    Row("Edit to findings, in the previewed file", "edit", "parse", 0.25),
    Row("Edit to findings, in the largest file", "edit large", "parse", 0.25),
    Row("Keystroke while checking, against a frame", "keystroke", "frame", 1),
    Row("Peak memory, against all the trees", "memory", "trees", 0.5, "MB"),
)


def run(home: Path, *arguments: object) -> tuple[float, str]:
    """The wall time of a whole Python process, and what it printed."""
    command = [sys.executable, *map(str, arguments)]
    environment = os.environ | {"MODKIT_HOME": str(home)}
    start = time.perf_counter()
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stdout


def files_to_change(request: Request) -> tuple[Path, Path, Address]:
    """The previewed file, the largest one with numbers in it, and a number in that."""
    workspace = open_workspace(request)
    data = workspace.data
    assert isinstance(data, XmlData)
    own = [(s, k.name) for k in data.kinds() for s in data.sources(k.name) if s.is_own]
    previewed = next(s for s, kind in own if kind == workspace.game.first_view.kind)
    numeric = ((source, kind) for source, kind in own if kind.lower() != "text")
    largest, kind = max(numeric, key=lambda item: item[0].path.stat().st_size)
    entries = (e for e in data.xml_entries(kind) if [o.source for o in e.definitions] == [largest])
    fields = (
        Address(kind, e.id, n.tag) for e in entries for n in e.root.children if n.tag[0] == "i"
    )
    return previewed.path, largest.path, next(fields)


def change(path: Path) -> None:
    """Add 1 to the first number in a file."""
    number = re.compile(rb"(?<=>)\d+(?=</i)")
    path.write_bytes(number.sub(lambda old: b"%d" % (int(old[0]) + 1), path.read_bytes(), count=1))


def measure(game: str, megabytes: float, runs: int) -> Figures:
    """The median of each figure. Every run starts with nothing cached."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        os.environ["MODKIT_HOME"] = str(folder / "home")
        request = generate(game, folder, megabytes)
        small, large, field = files_to_change(request)
        check = ("-m", "modkit", "check", request.path, "--base", request.base, "--json")
        results = []
        for number in range(runs):
            home = folder / f"home{number}"
            figures = json.loads(run(home, HERE / "_measuring.py", folder / game)[1])
            figures["check"] = run(home, *check)[0]
            for name, path in (("again", small), ("again large", large)):
                change(path)
                figures[name] = run(home, *check)[0]
            visit = (HERE / "_window.py", request.path, request.base, *field)
            results.append(figures | json.loads(run(home / "window", *visit)[1]))
    names = set.intersection(*map(set, results))
    return {n: statistics.median(result[n] for result in results) for n in names} | {"frame": FRAME}


def report(game: str, small: Figures, large: Figures) -> bool:
    print(
        f"\n{game}: {large['files']:,.0f} files. A bare parse takes {large['parse']:.2f} s, "
        f"and the trees {large['trees']:.0f} MB."
    )
    print(f"{'':44}{f'{SMALL} MB':>11}{f'{LARGE} MB':>11}{'ratio':>7}{'target':>8}")
    verdicts, growths = [], []

    def line(title: str, values: str, ratio: float, most: float) -> None:
        verdict = "not measured" if math.isnan(ratio) else "holds" if ratio <= most else "MISSED"
        verdicts.append(verdict)
        print(f"{title:44}{values:22}{ratio:7.2f}{most:8.2f}  {verdict}", flush=True)

    for row in ROWS:
        few, many = (figures.get(row.figure, math.nan) for figures in (small, large))
        digits = 3 if row.unit == "s" else 0
        values = "".join(f"{value:8.{digits}f} {row.unit:2}" for value in (few, many))
        line(row.title, values.replace("nan", "  -"), many / large[row.against], row.most)
        growths += [many / few] if row.against == "parse" else []
    line(f"{LARGE} MB against {SMALL} MB, the worst of the times", "", max(growths), MOST_GROWTH)
    line(
        f"{LARGE} MB against {SMALL} MB, memory", "", large["memory"] / small["memory"], MOST_GROWTH
    )
    return "MISSED" not in verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="only this one")
    parser.add_argument("--runs", type=int, default=3, help="how many to take the median of")
    arguments = parser.parse_args()
    for package in ("modkit", "parsers", "schemas", "ui"):
        compileall.compile_dir(HERE.parent / package, quiet=1)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    held = [
        report(game, *(measure(game, size, arguments.runs) for size in (SMALL, LARGE)))
        for game in ([arguments.game] if arguments.game else GAMES)
    ]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
