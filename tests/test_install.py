"""Installing as a modder would: outside the checkout, in a folder with an awkward name."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.corpus import CIV4, CIV4_GAME, needs_corpus

ROOT = Path(__file__).parents[1]
# Taken before each test hides the home folder, where uv has its settings and its cache.
ENVIRONMENT = dict(os.environ)


def uv(*arguments, **environment):
    command = [sys.executable, "-m", "uv", "--quiet", *arguments]
    subprocess.run(command, cwd=ROOT, env=ENVIRONMENT | environment, check=True)


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """Runs one of the installed programs, on a console that knows only ASCII."""
    folder = tmp_path_factory.mktemp("install") / "Jörg's Werkzeuge"
    folder.mkdir()
    if request.param == "wheel":
        uv("build", "--wheel", "--out-dir", folder)
        (source,) = folder.glob("*.whl")
    elif (ROOT / ".git").exists() and shutil.which("git"):
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("git is not installed, or this is no checkout")
    # The locked versions, so that a new release of a library cannot fail this by itself.
    locked = tmp_path_factory.mktemp("locked") / "versions.txt"
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "-o", locked)
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    uv("tool", "install", "--python", sys.executable, "--constraints", locked, source, **places)

    def run(program, *arguments):
        plain = {"PYTHONPATH": "", "PYTHONIOENCODING": "ascii", "MODKIT_HOME": str(folder / "home")}
        command = [shutil.which(program, path=folder / "bin"), *arguments]
        done = subprocess.run(
            command, cwd=folder, env=os.environ | plain, capture_output=True, check=False
        )
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode("ascii")

    run.folder = folder
    yield run
    shutil.rmtree(folder, ignore_errors=True)


def test_the_demo_opens_and_takes_an_edit(installed):
    installed("modkit-gui", "--demo", "--screenshot", "demo.png")
    assert (installed.folder / "demo.png").read_bytes().startswith(b"\x89PNG")
    mod = next((installed.folder / "home").rglob("Long Revolutions"))
    where = (mod, "--base", mod.parent / "game")
    assert "J\\xf6rg" in installed(
        "modkit", "set", *where, "GAMESPEED_EPIC", "iAnarchyPercent", "7"
    )
    assert installed("modkit", "get", *where, "GAMESPEED_EPIC", "iAnarchyPercent").startswith("7")


@needs_corpus
def test_a_real_mod_is_checked_and_shown(installed):
    where = (CIV4 / "mods/PBMod_v10", "--base", CIV4_GAME)
    findings = json.loads(installed("modkit", "check", *where, "--json"))["findings"]
    assert "duplicate-type" in {finding["key"] for finding in findings}
    installed("modkit-gui", *where, "--screenshot", "mod.png")
    assert (installed.folder / "mod.png").read_bytes().startswith(b"\x89PNG")
