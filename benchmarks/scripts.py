"""What a mod's Python adds to a check, against a bare tree-sitter parse of the same files.

The scripts are generated, unless a folder of real ones is named.
"""

import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from os import environ
from pathlib import Path

import tree_sitter_python
from tree_sitter import Language, Parser

from modkit.base import garbage
from modkit.games.catalogue import open_workspace
from modkit.workspace.game import Request

GAME = Path(__file__).resolve().parents[2] / "shared" / "corpus" / "civ4" / "install"
MODULES, FUNCTIONS, RUNS = 150, 60, 5
MOST_WHEN_NEW, MOST_WHEN_UNCHANGED = 2, 0.1
"""In bare parses. Telling that a file is unchanged takes reading it."""
HEAD = "from CvPythonExtensions import *\ngc = CyGlobalContext()\nlocalText = CyTranslator()\n"
FUNCTION = """
def on{a}(argsList):
\t"Rewards the city's owner."
\tpCity, i{b} = argsList
\tpPlayer = gc.getPlayer(pCity.getOwner())
\t# {a} depends on {b}.
\tfor i in range(pPlayer.getNum{c}s()):
\t\tif pPlayer.is{a}(i) and i{b} > {number}:
\t\t\tpPlayer.initUnit(gc.getInfoTypeForString("{unit}"), pCity.getX(),
\t\t\t\tpCity.getY() + {number}, UnitAITypes.NO_UNITAI, DirectionTypes.NO_DIRECTION)
\t\telif i{b} {sign} {number} == i:
\t\t\tsz{c} = localText.getText("TXT_KEY_{unit}", (pCity.getName(), {number}))
\treturn i{b} {sign} {number}
"""


def generated(units: Sequence[str]) -> Iterator[bytes]:
    """About one look-up in a thousand is misspelt."""
    chance, numbers = random.Random(1), count()
    for _ in range(MODULES):
        functions = (
            FUNCTION.format(
                **{part: f"Name{next(numbers)}" for part in "abc"},
                number=chance.randrange(1000),
                sign=chance.choice("+-*/%"),
                unit=chance.choice(units) + "S" * (chance.random() < 0.001),
            )
            for _ in range(FUNCTIONS)
        )
        yield "".join([HEAD, *functions]).encode()


def seconds(work: Callable[[], object]) -> float:
    with garbage.paused():
        start = time.process_time()
        work()
        return time.process_time() - start


def checking(mod: Path) -> float:
    """In a new workspace, so that only the cache on disk helps."""
    return seconds(open_workspace(Request(mod, GAME)).findings)


def main(scratch: Path, real: Path | None) -> None:
    environ["MODKIT_HOME"] = str(scratch / "home")
    mod = scratch / "Mod"
    (mod / "Assets" / "XML").mkdir(parents=True)
    if real:
        scripts = {path.relative_to(real): path.read_bytes() for path in real.rglob("*.py")}
        shutil.copytree(
            next(real.parent.glob("[Xx][Mm][Ll]")), mod / "Assets/XML", dirs_exist_ok=True
        )
    else:
        units = [*open_workspace(Request(mod, GAME)).data.table("UnitInfo").positions]
        scripts = {Path(f"Module{n}.py"): text for n, text in enumerate(generated(units))}
    parser, folder = Parser(Language(tree_sitter_python.language())), mod / "Assets" / "Python"
    checking(mod)
    runs = []
    for run in range(RUNS):
        shutil.rmtree(folder, ignore_errors=True)
        without = checking(mod)
        for name, text in scripts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text + b"\n" * (run + 1))
        parsing = seconds(lambda: [parser.parse(text).root_node.id for text in scripts.values()])
        runs.append((parsing, without, checking(mod), checking(mod)))
    parsing, without, new, unchanged = map(min, zip(*runs, strict=True))
    size = sum(map(len, scripts.values())) / 1e6
    print(f"{len(scripts)} scripts of {size:.1f} MB: a bare parse takes {parsing:.2f} s")
    ratios = (new - without) / parsing, (unchanged - without) / parsing
    print("They add {:.2f} parses when all are new, and {:.2f} when unchanged".format(*ratios))
    if ratios[0] > MOST_WHEN_NEW or ratios[1] > MOST_WHEN_UNCHANGED:
        sys.exit(f"The targets are {MOST_WHEN_NEW} and {MOST_WHEN_UNCHANGED}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), Path(sys.argv[1]) if sys.argv[1:] else None)
