"""The fuzzer is run by hand. These keep it in step with the product, and able to fail."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from fuzz.targets import Targets
from modkit import ModkitError
from modkit.workspace.workspace import Workspace
from tests.corpus import CORPUS


@pytest.mark.parametrize(
    "name", ["civ4_xml", "merge", "pictures", "field_paths", "stored_files", "cache"]
)
def test_a_target_has_steps_for_its_undamaged_file(name, tmp_path):
    case = next(getattr(Targets(tmp_path.resolve(), CORPUS), name)())
    taken = 0
    for step in case.steps(Random(0)):
        with suppress(ModkitError):
            step()
            taken += 1
    assert taken


@pytest.mark.parametrize("seed", [0, 1], ids=["Old World", "Civilization IV"])
def test_the_cache_target_notices_a_wrong_result(seed, tmp_path, monkeypatch):
    case = next(Targets(tmp_path.resolve(), CORPUS).cache())
    monkeypatch.setattr(Workspace, "findings", lambda self: [])
    with pytest.raises(AssertionError, match="have changed"):
        case.steps(Random(seed))[0]()


@pytest.mark.skipif(sys.platform == "win32", reason="the fuzzer needs fork, which Windows lacks")
def test_a_target_that_kills_its_process_keeps_its_input_and_the_next_one_runs(tmp_path):
    script = (
        "import os, sys, fuzz.__main__, modkit.workspace.installs;"
        "modkit.workspace.installs.steam_libraries = os.abort;"
        "sys.exit(fuzz.__main__.main())"
    )
    arguments = ["steam", "mod_info", "--seconds", "0.2", "--keep", tmp_path]
    root = Path(__file__).parents[1]
    run = subprocess.run(
        [sys.executable, "-c", script, *arguments], cwd=root, capture_output=True, text=True
    )
    assert run.returncode == 1
    assert re.search(r"steam: stopped early.*\nmod_info: [1-9]", run.stdout)
    [kept] = tmp_path.glob("steam-*")
    assert (kept / "libraryfolders.vdf").exists()
    assert "Aborted" in (kept / "traceback.txt").read_text()
