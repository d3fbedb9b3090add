"""What a mod's own CI gets from `check`."""

import json
import subprocess
import sys

import pytest

from modkit.cli.main import main
from tests.helpers import replace_in, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


@pytest.fixture
def speeds(demo, monkeypatch):
    monkeypatch.chdir(demo.civ4.path)
    replace_in(demo.civ4.path / SPEEDS, "<iTrainPercent>67<", "<iTrainPercent>6.7<")
    return demo.civ4.path / SPEEDS


@pytest.fixture
def check(demo, capsys):
    def run(*flags):
        status = main(["check", str(demo.civ4.path), "--base", str(demo.civ4.base), *flags])
        output = capsys.readouterr()
        return status, (output.out + output.err).splitlines()

    return run


def test_a_finding_looks_like_a_compilers(speeds, check):
    status, (head, source, caret, fix, *_) = check()
    assert status == 1
    assert head.startswith(f"{SPEEDS}:8:19: error: GAMESPEED_QUICK: <iTrainPercent> takes a whole")
    assert source[caret.index("^") :].startswith("6.7<")
    assert fix.strip() == "fix: Write a whole number."


def test_one_line_formats(speeds, check):
    assert check("--format", "line")[1][0].endswith("Write a whole number. [wrong-type]")
    annotation = check("--format", "github")[1][0]
    assert annotation.startswith(f"::error file={SPEEDS},line=8,col=19,title=wrong-type::")


def test_a_baseline_survives_moved_lines_and_lets_new_faults_through(speeds, check):
    assert check("--write-baseline", "accepted.json")[0] == 0
    replace_in(speeds, "<GameSpeedInfos>", "<GameSpeedInfos>\n\n<!-- moved -->")
    assert check("--baseline", "accepted.json")[0] == 0
    replace_in(speeds, "<iTrainPercent>100<", "<iTrainPercent>6.7<")
    status, lines = check("--baseline", "accepted.json", "--format", "line")
    assert (status, sum("[wrong-type]" in line for line in lines)) == (1, 1)


@pytest.mark.parametrize("content", ["{", "[]", '{"format": 2, "accepted": []}'])
def test_a_bad_baseline_is_refused(speeds, check, content):
    file = write(speeds.parent / "bad.json", content)
    status, lines = check("--baseline", str(file))
    assert status == 2
    assert "bad.json" in lines[0]
    assert check("--write-baseline", str(file))[0] == 2
    assert file.read_text() == content


def test_watch_reports_again_after_a_change(demo, speeds):
    paths = [demo.civ4.path, "--base", demo.civ4.base]
    command = [sys.executable, "-m", "modkit", "check", *paths, "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watcher:
        try:
            assert b"wrong-type" in watcher.stdout.readline()
            replace_in(speeds, "6.7", "67")
            assert b"wrong-type" not in json.dumps(json.loads(watcher.stdout.readline())).encode()
        finally:
            watcher.kill()
