import logging
from pathlib import Path, PureWindowsPath

import pytest

from modkit.storage import log
from tests.helpers import write


@pytest.fixture(autouse=True)
def own_handlers(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    level = logging.root.level
    yield
    logging.root.setLevel(level)


def test_it_names_no_user(monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: PureWindowsPath(r"C:\Users\Ann Lee"))
    log.start("Modkit 1")
    mod = r"C:\Users\Ann Lee\OneDrive - Acme Ltd\My Mod"
    logging.error("%s | %r | %s | %s", mod, mod, "c:/users/ann lee/x", r"D:\Ann Lee\Mods")
    assert log.text().splitlines()[1].partition("ERROR ")[2].split(" | ") == [
        r"~\OneDrive\My Mod",
        r"'~\\OneDrive\\My Mod'",
        "~/x",
        r"D:\USER\Mods",
    ]


def test_it_stays_small_and_keeps_the_latest():
    log.start("Modkit 1")
    for number in range(100):
        logging.error("Start %s end %d", "x" * 50_000, number)
    sizes = [file.stat().st_size for file in log.file().parent.iterdir()]
    assert len(sizes) == 2
    assert max(sizes) <= log.MOST_BYTES
    assert log.text().rstrip().endswith("end 99")


def test_it_is_not_held_open():
    log.start("Modkit 1")
    log.file().unlink()
    logging.error("Later")
    assert "Later" in log.text()


def test_a_log_that_cannot_be_written_stops_nothing(private_home, capsys):
    write(private_home / "modkit", "A file, where its folder should be")
    log.start("Modkit 1")
    assert capsys.readouterr().err == ""
