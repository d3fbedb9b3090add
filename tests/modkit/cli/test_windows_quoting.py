import os
import subprocess
import sys
from pathlib import Path

import pytest

from modkit.cli.main import main
from modkit.cli.windows_quoting import with_paths_closed


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'm check "C:\My Mod\"', r'm check "C:\My Mod\\"'),
        (r'm new "New Mod\" ', r'm new "New Mod\\" '),
        (r'm check "Here it is\" --json', r'm check "Here it is\\" --json'),
        (r'm get ".\A B\" --base="D:\C D\" X', r'm get ".\A B\\" --base="D:\C D\\" X'),
        (r'm check "C:\My Mod\\" --json', None),
        (r'm text "C:\My Mod" X "a 5\" gun"', None),
        (r'm text "C:\My Mod" X "say \"no\" twice"', None),
        (r'm text "C:\My Mod" X "the \" sign" --json', None),
    ],
)
def test_only_the_quote_after_a_path_is_closed(typed, meant, tmp_path, monkeypatch):
    (tmp_path / "Here it is").mkdir()
    monkeypatch.chdir(tmp_path)
    assert with_paths_closed(typed) == (meant or typed)


def test_a_folder_that_arrives_with_the_quote_opens(demo, monkeypatch):
    monkeypatch.setattr("modkit.base.garbage.tune_for_command", lambda: None)
    words = ["modkit", "inspect", f'{demo.civ4.path}"', "--base", f'{demo.civ4.base}"']
    monkeypatch.setattr(sys, "argv", words)
    assert main() == 0


@pytest.mark.skipif(os.name != "nt", reason="only Windows leaves the splitting to the program")
def test_the_words_after_such_a_path_are_not_lost(demo):
    mod, base = (f'"{folder}\\"' for folder in (demo.civ4.path, demo.civ4.base))
    line = f'"{sys.executable}" -m modkit get {mod} --base {base} GAMESPEED_EPIC iAnarchyPercent'
    done = subprocess.run(line, cwd=Path(__file__).parents[3], capture_output=True)
    assert (done.returncode, done.stdout[:3]) == (0, b"200"), done.stderr
