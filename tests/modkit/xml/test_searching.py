import json
from pathlib import Path

import pytest

from modkit.cli.main import main
from modkit.workspace.game import Request
from tests.corpus import CIV4, CIV4_GAME, needs_corpus
from tests.helpers import write

THINGS = """<?xml version="1.0" encoding="{encoding}"?>
<!-- needle before all -->
<Root>
  <!-- needle above an entry -->
  <Entry>
    <zType>THING_A</zType>
    <zWord>Caf&#233; &amp;
       Needle</zWord> <!-- needle after -->
    <!-- two lines,
         NEEDLE above -->
    <aeList><zValue>hay</zValue><zValue>néedle needle</zValue></aeList>
  </Entry>
  <!-- <Entry><zType>NEEDLE</zType></Entry> -->
  <Entry><zType>THING_B</zType></Entry>
</Root>
"""


@pytest.fixture
def search(capsys):
    def run(request, text):
        assert main(["search", str(request.path), text, "--base", str(request.base), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_values_and_comments_are_found_with_their_fields(demo, search, encoding, newline):
    text = THINGS.format(encoding=encoding).replace("\n", newline)
    write(demo.old_world.path / "Infos/thing-add.xml", text.encode(encoding))
    found = search(demo.old_world, "needle")["matches"]
    assert [(m["entry"], m["field"], m["comment"], m["line"]) for m in found] == [
        (None, None, True, 2),
        ("THING_A", None, True, 4),
        ("THING_A", "zWord", False, 7),
        ("THING_A", "zWord", True, 8),
        ("THING_A", "aeList", True, 10),
        ("THING_A", "aeList/zValue[2]", False, 11),
        (None, None, True, 13),
    ]
    for wanted in ("CAFÉ & needle", "néedle"):
        assert len(search(demo.old_world, wanted)["matches"]) == 1


def test_an_overridden_value_is_not_found(demo, search):
    def entries(text):
        found = search(demo.old_world, text)["matches"]
        return [m["entry"] for m in found if m["field"] == "iThreshold" and not m["comment"]]

    assert entries("3000") == ["CULTURE_STRONG"]
    assert "CULTURE_STRONG" not in entries("2000")


def test_a_broken_file_that_may_hold_the_text_is_named(demo, search):
    write(demo.old_world.path / "Infos/thing-add.xml", "<Root>needle")
    report = search(demo.old_world, "needle")
    assert report["matches"] == []
    assert "thing-add.xml" in report["warnings"][0]
    assert search(demo.old_world, "thimble")["warnings"] == []


def test_no_text_and_a_file_without_tables_to_search_are_refused(demo, tmp_path):
    assert main(["search", str(demo.civ4.path), " ", "--base", str(demo.civ4.base)]) == 2
    assert main(["search", str(write(tmp_path / "CIV.INI", "")), "Rome"]) == 2


@needs_corpus
def test_every_line_of_a_real_mod_with_a_mark_is_found(search):
    mod = (CIV4 / "mods/AdvCiv").resolve()
    request = Request(mod, CIV4_GAME)
    found = {(Path(m["file"]), m["line"]) for m in search(request, "ADVC.131")["matches"]}
    marked = {
        (file, number)
        for file in (mod / "Assets/XML").rglob("*.xml")
        for number, line in enumerate(file.read_bytes().split(b"\n"), 1)
        if b"advc.131" in line and "schema" not in file.name.lower()
    }
    assert len(marked) > 5
    assert found == marked
