"""Removing an entry never leaves a use that names nothing, unless that is asked for."""

import pytest

import modkit
from modkit import ModkitError
from modkit.cli.main import main
from tests.corpus import CIV4_GAME, OLD_WORLD_GAME, needs_corpus, snapshot
from tests.helpers import opened, write
from tests.xml_files import entries


def errors(project):
    return [f["message"] for f in project.check()["findings"] if f["severity"] == "error"]


def test_a_prerequisite_is_not_removed_and_its_users_are_listed(demo, capsys):
    before = snapshot(demo.folder)
    assert (
        main(["remove", str(demo.civ4.path), "TECH_STARGAZING", "--base", str(demo.civ4.base)]) == 2
    )
    listed = "TECH_RITUAL/OrPreReqs/PrereqTech: its row goes, which leaves the list empty"
    assert listed in capsys.readouterr().err
    assert snapshot(demo.folder) == before


def test_uses_are_taken_out_on_request_in_one_step(demo):
    project = opened(demo.civ4)
    project.remove("TECH_RITUAL", uses="remove")
    assert project.get("TECH_CODE_OF_LAWS", "OrPreReqs")["value"] == ["TECH_MARKETS"]
    assert errors(project) == []
    assert (project.undo(), project.changes()) == (True, {})


def test_uses_are_kept_on_request(demo):
    warnings = opened(demo.old_world).remove("EFFECTCITY_CULTURE_WEAK", uses="keep")
    assert warnings == ["EFFECTCITY_CULTURE_WEAK is still used by CULTURE_WEAK/EffectCity."]


@pytest.mark.parametrize(
    ("game", "entry", "user", "field", "left"),
    [
        ("civ4", "UNIT_ARCHER", "UNITCLASS_ARCHER", "DefaultUnit", "NONE"),
        ("old_world", "EFFECTCITY_CULTURE_WEAK", "CULTURE_WEAK", "EffectCity", ""),
    ],
)
def test_a_single_use_comes_to_name_nothing(demo, game, entry, user, field, left):
    project = opened(getattr(demo, game))
    with pytest.raises(ModkitError, match=f"{user}/{field}: becomes"):
        project.remove(entry)
    project.remove(entry, uses="remove")
    assert (project.get(user, field)["value"] or "") == left


def test_a_row_that_is_only_about_the_entry_goes_with_it(demo):
    project = opened(demo.civ4)
    (warning,) = project.remove("GAMESPEED_EPIC")
    assert warning.startswith("GAMESPEED_EPIC had 7 uses:\n  CULTURELEVEL_")
    rows = project.get("CULTURELEVEL_LEGENDARY", "SpeedThresholds")["value"]
    assert sorted(rows) == ["GAMESPEED_MARATHON", "GAMESPEED_NORMAL", "GAMESPEED_QUICK"]


def test_a_field_that_must_name_something_is_never_emptied(demo):
    with pytest.raises(ModkitError, match="UNIT_ARCHER/Class: must name another"):
        opened(demo.civ4).remove("UNITCLASS_ARCHER", uses="remove")


def test_a_scenario_keeps_what_it_places(demo):
    project = opened(demo.civ4)
    project.add("UnitInfo", "UNIT_X", clone="UNIT_ARCHER")
    project.save()
    write(demo.civ4.path / "PrivateMaps/A.CivBeyondSwordWBSave", "\nUnitType=UNIT_X, UnitOwner=0\n")
    with pytest.raises(ModkitError, match=r"A\.CivBeyondSwordWBSave:2 UnitType: must name another"):
        opened(demo.civ4).remove("UNIT_X", uses="remove")


def test_a_definition_that_a_later_one_replaces_is_still_read(demo):
    unit = "<UnitInfo><Type>UNIT_X</Type><PrereqTech>{}</PrereqTech></UnitInfo>"
    both = unit.format("TECH_ARCHIVES") + unit.format("NONE")
    write(demo.civ4.path / "Assets/XML/Units/CIV4UnitInfos.xml", f"<A><Infos>{both}</Infos></A>")
    with pytest.raises(ModkitError, match="xml:1 PrereqTech: must name another"):
        opened(demo.civ4).remove("TECH_ARCHIVES")


def test_a_clones_own_class_does_not_keep_it(demo):
    project = opened(demo.civ4)
    project.add("UnitInfo", "UNIT_X", clone="UNIT_ARCHER", companions=["class"])
    assert "UNITCLASS_X" in project.remove("UNIT_X")[-1]
    assert project.get("UNITCLASS_X", "DefaultUnit")["value"] == "NONE"


def test_a_broken_file_that_may_hold_uses_stops_it(demo):
    write(demo.civ4.path / "Assets/XML/GameInfo/CIV4CultureLevelInfo.xml", "<a>GAMESPEED_EPIC")
    with pytest.raises(ModkitError, match=r"CIV4CultureLevelInfo\.xml:1.*may hold uses"):
        opened(demo.civ4).remove("GAMESPEED_EPIC")


def test_a_link_in_a_text_becomes_its_words(demo):
    words = r"[LINK=TECH_ARCHIVES]Files[\LINK] and [LINK=TECH_RITUAL]rites[\LINK]"
    text = f"<Civ4GameText><TEXT><Tag>T</Tag><English>{words}</English></TEXT></Civ4GameText>"
    write(demo.civ4.path / "Assets/XML/Text/Own.xml", text)
    project = opened(demo.civ4)
    project.remove("TECH_ARCHIVES")
    assert project.get("T", "English")["value"] == r"Files and [LINK=TECH_RITUAL]rites[\LINK]"


def test_an_old_world_link_becomes_the_form_that_it_showed(demo):
    infos = demo.old_world.path / "Infos"
    write(infos / "unit-add.xml", entries("<zType>UNIT_OX</zType><Name>TEXT_OX</Name>"))
    name = "<zType>TEXT_OX</zType><en-US>Ox~an Ox~Oxen</en-US>"
    story = "<zType>TEXT_T</zType><en-US>One link(UNIT_OX), two link(UNIT_OX,2).</en-US>"
    write(infos / "text-add.xml", entries(name, story))
    project = opened(demo.old_world)
    project.remove("UNIT_OX")
    assert project.get("TEXT_T", "en-US")["value"] == "One Ox, two Oxen."


def test_an_events_other_bonuses_keep_their_subjects(demo):
    infos = demo.old_world.path / "Infos"
    write(infos / "bonus-add.xml", entries("<zType>BONUS_A</zType>", "<zType>BONUS_B</zType>"))
    bonuses = "<aeBonuses><zValue>BONUS_A</zValue><zValue>BONUS_B</zValue></aeBonuses>"
    write(infos / "eventOption-add.xml", entries(f"<zType>OPTION</zType>{bonuses}"))
    project = opened(demo.old_world)
    project.remove("BONUS_A", uses="remove")
    assert project.get("OPTION", "aeBonuses")["value"] == ["", "BONUS_B"]


def test_an_unknown_choice_is_refused(demo):
    with pytest.raises(ModkitError, match="refuse, remove or keep"):
        opened(demo.civ4).remove("TECH_RITUAL", uses="all")


@needs_corpus
@pytest.mark.parametrize(
    ("base", "entry"),
    [
        (CIV4_GAME, "TECH_MINING"),
        (CIV4_GAME, "BONUS_IRON"),
        (CIV4_GAME, "UNIT_ROME_PRAETORIAN"),
        (OLD_WORLD_GAME, "TECH_POLIS"),
    ],
)
def test_a_much_used_entry_of_the_game_goes_without_a_new_error(tmp_path, base, entry):
    modkit.new(tmp_path / "Mine", base=base)
    project = modkit.open(tmp_path / "Mine", base=base)
    project.remove(entry, uses="remove")
    assert errors(project) == []
