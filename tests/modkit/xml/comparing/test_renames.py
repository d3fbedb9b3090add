import modkit
from modkit.edits.renaming import rename_entry
from modkit.games.catalogue import open_workspace
from modkit.workspace.game import Request
from tests.corpus import CIV4_GAME, needs_corpus
from tests.helpers import opened, replace_in


@needs_corpus
def test_a_renamed_technology_keeps_saves_working(tmp_path):
    modkit.new(tmp_path / "Mod", game="civ4")
    workspace = open_workspace(Request(tmp_path / "Mod", CIV4_GAME))
    rename_entry(workspace, workspace.data.find("TECH_MINING").address, "TECH_DIGGING")
    report = modkit.Project(workspace).diff()
    whole = [(c["entry"], c["old"], c["new"]) for c in report["changes"] if not c["field"]]
    assert whole == [("TECH_DIGGING", "TECH_MINING", "TECH_DIGGING")]
    assert report["saves"] == []


def test_another_entry_in_the_same_position_is_no_rename(demo):
    project = opened(demo.civ4)
    project.add("GameSpeedInfo", "GAMESPEED_NEW", clone="GAMESPEED_QUICK", after="GAMESPEED_EPIC")
    project.remove("GAMESPEED_EPIC")
    report = project.diff()
    assert "GAMESPEED_EPIC: removed from GameSpeedInfo" in [c["text"] for c in report["changes"]]
    assert [risk["kind"] for risk in report["saves"]] == ["GameSpeedInfo"]


def test_old_world_saves_store_the_name_that_is_gone(demo):
    main = demo.old_world.path / "Infos/culture.xml"
    main.write_bytes((demo.old_world.base / "Infos/culture.xml").read_bytes())
    replace_in(main, ">CULTURE_WEAK<", ">CULTURE_FAINT<")
    report = opened(demo.old_world).diff()
    assert report["changes"][0]["text"] == "CULTURE_FAINT: renamed from CULTURE_WEAK"
    assert report["saves"][0]["entries"] == ["CULTURE_FAINT"]
