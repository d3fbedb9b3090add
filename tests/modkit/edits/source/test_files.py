from dataclasses import replace

import pytest

from modkit.base.errors import ModkitError
from modkit.edits.source.files import source_file, type_into
from modkit.edits.source.text_changes import TextChange
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from tests.helpers import write

TEXT = "<TEXT><Tag>TXT_KEY_{}</Tag><English>{}</English></TEXT>\n"
FILE = "<Civ4GameText>\n{}</Civ4GameText>\n"


def retype(workspace, path, old, new):
    file = source_file(workspace, path)
    at = file.typed.text.index(old)
    return type_into(workspace, file, [TextChange(at, at + len(old), new)], Address(""))


def test_a_copy_of_the_games_texts_leaves_out_what_the_mod_rewords(demo):
    both = TEXT.format("A", "Old") + TEXT.format("B", "Bee")
    games = write(demo.civ4.base / "Assets/XML/Text/Two.xml", FILE.format(both))
    write(demo.civ4.path / "Assets/XML/Text/Mine.xml", FILE.format(TEXT.format("A", "New")))
    workspace = open_workspace(demo.civ4)
    with pytest.raises(ModkitError, match="rewords this text in another file"):
        retype(workspace, games, "Old", "Lost")
    copy = retype(workspace, games, "Bee", "Wasp")
    assert workspace.files.edits == {copy: FILE.format(TEXT.format("B", "Wasp")).encode()}


def test_a_scenario_gets_its_own_copy_of_the_games_rules(demo, tmp_path):
    games = write(tmp_path / "Civ2/RULES.TXT", "@COSMIC\n3 ; Road\n")
    workspace = open_workspace(replace(demo.civ2, base=games.parent))
    copy = retype(workspace, games, "3", "4")
    assert workspace.files.edits == {demo.civ2.path.with_name("RULES.TXT"): b"@COSMIC\n4 ; Road\n"}
    assert copy != games
    with pytest.raises(ModkitError, match="has one of its own"):
        source_file(workspace, games)


def test_what_is_not_the_mods_text_is_only_for_reading(demo, tmp_path):
    workspace = open_workspace(demo.civ4)
    for path, cause in (
        (write(tmp_path / "CvUnit.cpp", "int a;"), "outside the mod"),
        (write(demo.civ4.path / "a.dds", b"DDS \0\xff"), "not plain text"),
    ):
        with pytest.raises(ModkitError, match=cause):
            source_file(workspace, path)
