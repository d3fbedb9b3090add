"""A user's own `parsers`, `schemas` or `ui`, in the folder that Python looks in first."""

import pytest

from tests.helpers import python_in, write

SCRIPT = "import sys, modkit; print(modkit.open(sys.argv[1]).get('game', 'turn')['value'])"


@pytest.mark.parametrize("first", ["", "import parsers, schemas;"])
@pytest.mark.parametrize("name", ["parsers.py", "schemas/__init__.py"])
def test_a_script_is_told_what_to_rename(tmp_path, demo, name, first):
    theirs = write(tmp_path / "work" / name, "")
    theirs = theirs.parent if "/" in name else theirs
    script = write(tmp_path / "work/script.py", first + SCRIPT)
    message = python_in(tmp_path, script, demo.civ2.path).stderr.splitlines()[-1]
    assert message.startswith("ImportError: Modkit has a package called")
    assert f"{theirs.resolve()} first. Rename that to something like my_{theirs.name}" in message


@pytest.mark.parametrize(
    "line", ["import modkit; modkit.new", "from modkit import open", "import modkit.api.plugins"]
)
def test_every_way_of_importing_says_so_in_a_short_traceback(tmp_path, line):
    write(tmp_path / "schemas.py", "")
    said = python_in(tmp_path, write(tmp_path / "script.py", line)).stderr
    assert said.splitlines()[-1].startswith("ImportError: Modkit has a package called 'schemas'")
    assert said.count('  File "') <= 3


def test_a_script_may_have_its_own_ui_and_a_plain_folder_of_schemas(tmp_path, demo):
    write(tmp_path / "work/ui.py", "TITLE = 'mine'")
    write(tmp_path / "work/schemas/unit.json", "{}")
    script = write(tmp_path / "work/script.py", f"import ui; print(ui.TITLE); {SCRIPT}")
    assert python_in(tmp_path, script, demo.civ2.path).stdout.split() == ["mine", "1"]


def test_the_command_says_so_too_if_one_is_on_the_python_path(tmp_path):
    theirs = write(tmp_path / "work/parsers.py", "")
    done = python_in(tmp_path / "work", "-c", "import modkit.cli.main")
    assert f"{theirs.resolve()} first" in done.stderr.splitlines()[-1]


def test_the_command_runs_nothing_from_the_current_folder(tmp_path, demo):
    for name in ("parsers", "schemas", "ui", "json", "argparse", "dataclasses", "construct"):
        write(tmp_path / "work" / f"{name}.py", "raise SystemExit('it was run')")
    done = python_in(tmp_path / "work", "-m", "modkit", "get", demo.civ2.path, "game", "turn")
    assert (done.returncode, done.stderr, done.stdout.split()[0]) == (0, "", "1")
