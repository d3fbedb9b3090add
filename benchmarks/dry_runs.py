"""A dry run against the edit that it shows, in one unit file of 1.6 MB and one of 16 MB."""

import contextlib
import csv
import io
import os
import sys
import tempfile
import time
from pathlib import Path

import modkit
from modkit.base import garbage
from modkit.cli.main import main
from modkit.demo import DEMOS, writable_copy

MEGABYTES = (1.6, 16)
MOST_OVER_THE_EDIT, MOST_GROWTH = 3.0, 16.0
UNIT = (
    "<UnitInfo>\n<Type>UNIT_{0}</Type>\n<iCost>10</iCost>\n"
    + "".join(f"\t\t\t<iSomeModifier{n}>0</iSomeModifier{n}>\n" for n in range(120))
    + "<Upgrade>UNIT_0</Upgrade>\n</UnitInfo>\n"
)


def run(*words: object) -> float:
    garbage.collect()
    garbage.tune_for_command()  # As in a process of its own.
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        if main([*map(str, words)]):
            sys.exit(f"{words[0]} failed.")
    return time.process_time() - start


def measure(folder: Path, megabytes: float) -> dict[str, tuple[float, float]]:
    """For each command, the processor seconds of its dry run and of the edit."""
    request, sheet = DEMOS[0].request(writable_copy(folder)), folder / "units.csv"
    units = "".join(map(UNIT.format, range(int(megabytes * 1e6 / len(UNIT)))))
    file = request.path / "Assets/XML/Units/CIV4UnitInfos.xml"
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"<Civ4UnitInfos>\n<UnitInfos>\n{units}</UnitInfos>\n</Civ4UnitInfos>\n")
    run("export", request.path, "UnitInfo", "-o", sheet, "--base", request.base)
    headings, *rows = csv.reader(sheet.read_text("utf-8-sig").splitlines())
    for row in rows:
        row[headings.index("iCost")] = "11"
    with sheet.open("w", newline="") as stream:
        csv.writer(stream).writerows([headings, *rows])
    times = {}
    for command, *words in (
        ("set", "UNIT_7", "iCost", 12),
        ("rename", "UNIT_0", "UNIT_FIRST"),
        ("import", sheet),
    ):
        whole = (command, request.path, *words, "--base", request.base)
        times[command] = run(*whole, "--dry-run"), run(*whole)
        modkit.restore(request.path)
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MODKIT_HOME"] = str(Path(scratch, "home"))
        measure(Path(scratch, "imports"), 0.1)
        small, large = (measure(Path(scratch, str(size)), size) for size in MEGABYTES)
    missed = False
    for command, (dry, edit) in large.items():
        growths = dry / small[command][0], edit / small[command][1]
        missed |= dry / edit > MOST_OVER_THE_EDIT or max(growths) > MOST_GROWTH
        print(
            f"{command}: edit {edit:.2f} s, dry run {dry:.2f} s, {dry / edit:.2f} edits. "
            f"At ten times the size, the dry run takes {growths[0]:.1f} times as long, "
            f"and the edit {growths[1]:.1f}."
        )
    sys.exit(missed)
