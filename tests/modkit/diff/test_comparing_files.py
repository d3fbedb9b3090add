"""Scripts, art and other files without entries are named when they differ."""

import hashlib
import json
import shutil

import pytest

import modkit
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.jobs.listings import comparison_listings
from tests.helpers import opened, write
from tests.modkit.diff.test_comparing import commit

BEFORE = {
    "Gifts.py": "a\n",
    "Same.py": "a\nb\n",
    "gone.dds": b"\0",
    "icon.dds": b"\0a",
    "kept.dds": b"\0k",
}
FATES = {
    "Assets/Gifts.py": "changed",
    "Assets/gone.dds": "deleted",
    "Assets/icon.dds": "changed",
    "Assets/New.xsd": "added",
}


@pytest.fixture(params=["civ4", "old_world"])
def mod(demo, tmp_path, request):
    """With the earlier version both in git and as a copy."""
    mod = getattr(demo, request.param)
    assets = mod.path / "Assets"
    for name, content in BEFORE.items():
        write(assets / name, content)
    shutil.copytree(mod.path, tmp_path / "Earlier")
    commit(mod.path)
    (assets / "gone.dds").unlink()
    for name, content in {
        "Gifts.py": "b\n",
        "Same.py": "a\r\nb\r\n",
        "icon.dds": b"\0b",
        "New.xsd": "<a/>",
    }.items():
        write(assets / name, content)
    return mod


def run(capsys, request, *words):
    assert main([*map(str, (*words, "--base", request.base))]) == 0
    return capsys.readouterr().out


def test_between_folders_and_since_a_revision(mod, tmp_path, capsys):
    for words in ([tmp_path / "Earlier", mod.path], [mod.path, "--revision", "HEAD"]):
        assert json.loads(run(capsys, mod, "diff", *words, "--json"))["other_files"] == FATES
        text = run(capsys, mod, "diff", *words)
        assert ("changed  Assets/Gifts.py" in text, "Nothing differs" in text) == (True, False)


def test_in_the_report_and_the_window(mod, tmp_path, capsys):
    run(capsys, mod, "report", mod.path, "--revision", "HEAD", "-o", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert ("Assets/Gifts.py" in page, "Nothing differs" in page) == (True, False)
    listings = comparison_listings(open_workspace(mod), tmp_path / "Earlier")
    [files] = (listing for listing in listings if listing.title == "Other files")
    assert dict(row.cells for row in files.rows) == FATES


def test_against_the_game_a_plain_copy_is_no_change(demo):
    for name, own in (("Same.py", "a"), ("Own.py", "b")):
        write(demo.civ4.base / "Assets/Python" / name, "a")
        write(demo.civ4.path / "Assets/Python" / name, own)
    write(demo.civ4.path / "Assets/CvGameCoreDLL.dll", b"MZ\0")
    assert opened(demo.civ4).diff()["other_files"] == {
        "Assets/CvGameCoreDLL.dll": "added",
        "Assets/Python/Own.py": "changed",
    }


def test_art_that_git_keeps_elsewhere_is_known_by_its_checksum(demo, capsys):
    pointer = f"version 1\noid sha256:{hashlib.sha256(bytes(9)).hexdigest()}\nsize 9\n"
    files = [write(demo.civ4.path / name, pointer) for name in ("a.fpk", "b.fpk")]
    commit(demo.civ4.path)
    for file, size in zip(files, (9, 10), strict=True):
        write(file, bytes(size))
    report = run(capsys, demo.civ4, "diff", demo.civ4.path, "--revision", "HEAD", "--json")
    assert json.loads(report)["other_files"] == {"b.fpk": "changed"}


def test_a_copy_under_another_name_does_not_differ(demo, tmp_path):
    mod = write(tmp_path / "Dawn/Dawn.ini", "[CONFIG]\nModularLoading = 1\n").parent
    define = "<Define><DefineName>D</DefineName><iDefineIntVal>5</iDefineIntVal></Define>"
    write(mod / "Assets/Modules/A/A_GlobalDefines.xml", f"<Civ4Defines>{define}</Civ4Defines>")
    copy = shutil.copytree(mod, tmp_path / "Dawn - Copy")
    first, second = (modkit.open(path, base=demo.civ4.base) for path in (copy, mod))
    assert not any(first.diff(second).values())
