"""What goes wrong before there is a window is still seen."""

import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from modkit.storage import log
from tests.helpers import python_in, write
from ui.app import telling
from ui.app.main import main


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(telling, "has_display", lambda: True)
    monkeypatch.setattr(telling, "show_box", lambda text, is_error: shown.append(text))
    return shown


def lose_the_console(monkeypatch):
    """As under pythonw."""
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)


@pytest.mark.parametrize(
    ("words", "cause"), [(["My", "Mod"], "Put quotes around"), (["--save", "x"], "needs a mod")]
)
def test_a_mistake_is_shown_in_a_box(boxes, monkeypatch, words, cause):
    lose_the_console(monkeypatch)
    assert main(words) == 2
    [text] = boxes
    assert cause in text


def test_so_is_the_help_if_it_cannot_be_printed(boxes, monkeypatch):
    with pytest.raises(SystemExit):
        main(["--help"])
    assert boxes == []
    lose_the_console(monkeypatch)
    with pytest.raises(SystemExit):
        main(["--help"])
    assert "--demo" in boxes[0]


def test_no_box_stalls_a_script_or_repeats_a_terminal(boxes, monkeypatch, capsys):
    assert main(["a", "b", "--screenshot", "x.png"]) == 2
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["a", "b"]) == 2
    assert (boxes, capsys.readouterr().err.count("unrecognized")) == ([], 2)


WITHOUT_CONSOLE = """
import pathlib, sys
from ui.app import telling
telling.has_display = lambda: True
telling.show_box = lambda text, is_error: pathlib.Path("box").write_text(text, "utf-8")
sys.stdout = sys.stderr = None
from ui.app.main import main
sys.exit(main())
"""


def test_qt_itself_may_fail_to_load(tmp_path, monkeypatch):
    write(tmp_path / "PySide6.py", "raise ImportError('DLL load failed')")
    monkeypatch.setenv("QT_QPA_PLATFORM", "windows")
    assert python_in(tmp_path, "-c", WITHOUT_CONSOLE).returncode == 1
    box = (tmp_path / "box").read_text("utf-8")
    assert all(part in box for part in ("DLL load failed", "Installing it again", str(log.file())))
    assert "Traceback" in log.text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a box of its own")
def test_the_box_takes_no_markup(qapp, monkeypatch):
    shown = []
    monkeypatch.setattr(
        QMessageBox, "exec", lambda box: shown.append((box.text(), box.textFormat()))
    )
    telling.show_box("<b>", is_error=True)
    assert shown == [("<b>", Qt.TextFormat.PlainText)]
