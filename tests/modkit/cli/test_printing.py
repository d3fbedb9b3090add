import io
import json
import sys
import tomllib
from pathlib import Path

import pytest

import modkit
from modkit.base.progress import report_progress
from modkit.cli import printing
from modkit.cli.main import main
from modkit.cli.progress import progress_bar
from tests.capped import on
from tests.helpers import opened
from ui.app.main import main as gui_main


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_wide_and_combining_letters_line_up(capsys):
    rows = [("東京", "a"), ("e\u0301", "b"), ("Kyoto", "c")]
    assert [*printing.columns(rows)] == ["東京   a", "e\u0301      b", "Kyoto  c"]


def test_escapes_line_up_in_a_windows_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    lines = printing.columns([("東", "a"), ("é", "b"), ("\x1b", "c"), ("1\n2", "d")])
    assert [line.encode("cp1252", "backslashreplace") for line in lines] == [
        rb"\u6771  a",
        b"\xe9       b",
        rb"\x1b    c",
        rb"1\n2    d",
    ]


@pytest.mark.parametrize(("chosen", "written"), [("", "Моды".encode()), ("cp1252", rb"\u041c")])
def test_redirected_text_is_utf8_unless_the_user_chose(monkeypatch, tmp_path, chosen, written):
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252"))
    for _ in range(2):  # The second time, the folder exists.
        main(["new", str(tmp_path / "Моды"), "--game", "civ4"])
    assert written in sys.stdout.buffer.getvalue()
    assert written in sys.stderr.buffer.getvalue()


def test_a_cell_is_no_markup_and_is_never_cut(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    text = "[bold]:smile:[/red] " * 20 + "end"
    assert [*printing.columns([(text, 1)])] == [f"{text}  1"]


def test_json_is_ascii_and_reads_back(demo, capsys):
    text = 'Épique \x7f 東 𝄞 "\\u0041"'
    mod = opened(demo.old_world)
    mod.set_text("CULTURE_WEAK", text)
    mod.save()
    assert main([*map(str, on(demo.old_world, "text", "CULTURE_WEAK", "--json"))]) == 0
    printed = capsys.readouterr().out
    assert json.dumps(text) in printed
    assert printed.isascii()


@pytest.mark.parametrize(("stream", "is_shown"), [(Terminal, True), (io.StringIO, False)])
def test_progress_shows_only_in_a_terminal(monkeypatch, stream, is_shown):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", seen := stream())
    with progress_bar():
        report_progress(done=3_000_000, total=9_000_000)
    assert "3.0/9.0 MB" in seen.getvalue() if is_shown else seen.getvalue() == ""


@pytest.mark.parametrize(("program", "name"), [(main, "modkit"), (gui_main, "modkit-gui")])
def test_the_version_is_stated_once(program, name, capsys):
    with pytest.raises(SystemExit) as stopped:
        program(["--version"])
    assert (stopped.value.code, capsys.readouterr().out) == (0, f"{name} {modkit.__version__}\n")
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    assert "version" not in project["project"]
