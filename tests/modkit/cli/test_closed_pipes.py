"""The exit status is the command's own, whether or not anyone reads what it prints."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.capped import on
from tests.helpers import write


@pytest.mark.parametrize(
    ("words", "status"),
    [(["check"], 1), (["check", "--watch"], 1), (["get", "NO_SUCH"], 2), (["check", "--no"], 2)],
)
def test_both_streams_are_closed(demo, words, status):
    write(demo.civ4.path / "Assets/XML/GameInfo/CIV4EraInfos.xml", "<broken")
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "modkit", *on(demo.civ4, *words)]
    done = subprocess.run(
        command, stdout=writing, stderr=writing, cwd=Path(__file__).parents[3], timeout=120
    )
    os.close(writing)
    assert done.returncode == status
