import subprocess
import sys

import pytest

from devtools import building, minimums
from devtools.__main__ import windows_short


def test_every_dependency_has_a_minimum_to_test():
    assert minimums.oldest(["lxml>=5.2"]) == ["lxml==5.2"]
    assert minimums.oldest(building.project()["project"]["dependencies"])
    with pytest.raises(ValueError, match="no minimum is given for rich"):
        minimums.oldest(["lxml>=5.2", "rich"])


def test_without_wine_the_short_part_says_so_and_passes(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert windows_short() == 0
    assert "The tests under Wine were left out. This needs" in capsys.readouterr().out


def test_a_folder_is_made_again_only_if_it_failed_or_its_inputs_changed(monkeypatch, tmp_path):
    monkeypatch.setattr(building, "CACHE", tmp_path)
    made = []

    def make(folder):
        folder.mkdir()
        made.append(folder)
        if len(made) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        building.cached("tool", 1, make)
    first, again, other = (building.cached("tool", inputs, make) for inputs in (1, 1, 2))
    assert first == again != other
    assert made == [first, first, other]


def test_dev_py_needs_no_library():
    command = [sys.executable, "-S", building.ROOT / "dev.py"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "python dev.py package" in done.stderr) == (1, True)
