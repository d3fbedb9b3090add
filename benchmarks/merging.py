"""How `merge` grows with a unit file and with art, against parsing and copying the same bytes."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO
from os import environ, urandom
from pathlib import Path

from _measuring import peak_memory
from lxml import etree

GAME = Path(__file__).resolve().parents[2] / "shared" / "corpus" / "civ4" / "install"
UNITS = "Assets/XML/Units/CIV4UnitInfos.xml"
VERSIONS = ("mine", "old", "new")
SMALL, LARGE = 1.6, 16
ART_FILES, ART_MEGABYTES = 4, 150


def clones(megabytes: float) -> Iterator[tuple[str, str]]:
    """The game's units and copies of them. Upstream changes each copy, and I change one."""
    text = (GAME / "Beyond the Sword" / UNITS).read_text("latin-1")
    units = re.findall(r"\t\t<UnitInfo>.*?</UnitInfo>\n", text, re.DOTALL)
    count = int((megabytes * 1e6 - len(text)) * len(units) / len(text))
    added = "".join(
        units[n % len(units)].replace("</Type>", f"_{n}</Type>", 1) for n in range(count)
    )
    mine = re.sub(r"<iMoves>\d+", "<iMoves>9", added, count=1)
    new = re.sub(r"<iCost>-?\d+", "<iCost>777", added)
    for name, rows in zip(VERSIONS, (mine, added, new), strict=True):
        yield name, text.replace("\t</UnitInfos>", f"{rows}\t</UnitInfos>")


def lay_out(folder: Path, megabytes: float, art_files: int = 0) -> Path:
    for name, text in clones(megabytes):
        (folder / name / UNITS).parent.mkdir(parents=True)
        (folder / name / UNITS).write_text(text, "latin-1")
    for number in range(art_files):
        with (folder / "new" / "Assets" / f"Art{number}.fpk").open("wb") as stream:
            stream.writelines([b"\0" + urandom(999_999)] * ART_MEGABYTES)
    return folder


def work(job: str, folder: Path) -> None:
    """In a process of its own, so that the peak is this job's."""
    if job == "parse":
        trees = [etree.parse(folder / name / UNITS) for name in VERSIONS]
        assert trees
    else:
        from modkit.cli.main import main

        words = [*(str(folder / name) for name in VERSIONS), "--base", str(GAME)]
        with redirect_stdout(StringIO()):
            assert main(["merge", *words, *["--dry-run"] * (job == "dry run")]) == 0
    print(json.dumps([time.process_time(), peak_memory()]))


def measure(job: str, folder: Path) -> tuple[float, float]:
    home = folder / "home"
    shutil.rmtree(home, ignore_errors=True)
    command, settings = [sys.executable, __file__, job, str(folder)], {"MODKIT_HOME": str(home)}
    done = subprocess.run(command, env=environ | settings, capture_output=True, check=True)
    seconds, megabytes = json.loads(done.stdout)
    return seconds, megabytes


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        figures = {}
        for size in (SMALL, LARGE):
            folder = lay_out(Path(scratch, str(size)), size)
            for job in ("parse", "dry run", "merge"):
                seconds, memory = figures[size, job] = measure(job, folder)
                parsing, trees = figures[size, "parse"]
                ratios = f"{seconds / parsing:5.1f} and {memory / trees:.1f} times the parse"
                print(f"{size:4} MB, {job:8} {seconds:5.1f} s {memory:5.0f} MB  {ratios}")
        (short, little), (long, much) = (figures[size, "merge"] for size in (SMALL, LARGE))
        growth = f"{long / short:.1f} times the time, {much / little:.1f} times the memory"
        print(f"{LARGE / SMALL:.0f} times the file: {growth}")
        _, memory = measure("merge", lay_out(Path(scratch, "art"), SMALL, ART_FILES))
        print(f"With {ART_FILES * ART_MEGABYTES} MB of art: {memory / little:.2f} times the memory")


if __name__ == "__main__":
    work(sys.argv[1], Path(sys.argv[2])) if sys.argv[1:] else main()
