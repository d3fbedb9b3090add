"""A civilization, a leader, a unique and a trigger are each added whole, and deleted whole."""

import pytest

import modkit
from modkit import ModkitError
from tests.corpus import CIV4_GAME, needs_corpus, snapshot
from tests.helpers import opened

ELAM = {
    "name": "Elam",
    "adjective": "Elamite",
    "cities": "Susa, Ur; Anšan",
    "leader": "Kindattu",
    "unit": "Bowman",
    "unit_like": "archer",
    "building": "Storehouse",
}
CONTACT = "AI_DIPLOCOMMENT_FIRST_CONTACT"


@pytest.fixture
def project(demo):
    return opened(demo.rivers)


def add(project, what, **inputs):
    return project.design(what, inputs, apply=True)


def value(project, entry, field):
    return project.get(entry, field)["value"]


def rows(project, entry, field):
    found = value(project, entry, field) or []
    return found if isinstance(found, dict) else dict(row.values() for row in found)


def words(project, entry, language="English"):
    return [text["text"] for text in project.texts(entry, language=language)]


def findings(project):
    return {finding["message"] for finding in project.check()["findings"]}


def speakers(project):
    responses = range(1, len(value(project, CONTACT, "Responses")) + 1)
    return [[*rows(project, CONTACT, f"Responses/Response[{n}]/Leaders")] for n in responses]


def test_a_civilization_is_whole_and_clean_and_one_step(demo, project):
    before, known = snapshot(demo.folder), findings(project)
    made = add(project, "civilization", **ELAM)["result"]["entries"]
    assert made == ["CIVILIZATION_ELAM", "LEADER_KINDATTU", "UNIT_BOWMAN", "BUILDING_STOREHOUSE"]
    names = ["Elamite Empire", "Elam", "Elamite", "Elamite Empire.", "Susa", "Ur", "Anšan"]
    assert words(project, made[0]) == names
    assert words(project, made[0], "French")[:3] == names[:3]
    assert value(project, made[0], "Cities")[1] == "TXT_KEY_CITY_NAME_UR"
    assert value(project, made[0], "DefaultPlayerColor") == "PLAYERCOLOR_GREEN"
    assert rows(project, made[0], "Leaders") == {"LEADER_KINDATTU": "1"}
    assert rows(project, made[0], "Units") == {"UNITCLASS_ARCHER": "UNIT_BOWMAN"}
    assert rows(project, made[0], "Buildings") == {"BUILDINGCLASS_GRANARY": "BUILDING_STOREHOUSE"}
    assert speakers(project)[0] == ["LEADER_GUDEA", "LEADER_KINDATTU"]
    assert findings(project) == known
    project.save()
    after = snapshot(demo.folder)
    for path, old in before.items():
        lines = iter(after[path].splitlines())
        assert all(line in lines for line in old.splitlines()), path  # Lines are only added.
    assert project.undo()
    project.save()
    assert snapshot(demo.folder) == before


def test_a_civilization_leaves_its_model_what_only_that_has(project):
    add(project, "unique_unit", name="Lancer", civilization="akkad", like="warrior")
    add(project, "civilization", name="Mari", like="akkad")
    assert rows(project, "CIVILIZATION_MARI", "Units") == {"UNITCLASS_AXEMAN": "NONE"}
    assert rows(project, "CIVILIZATION_MARI", "Leaders") == {"LEADER_SARGON": "1"}


def test_names_in_other_letters_get_identifiers_and_keys(project):
    made = add(project, "civilization", name="Русь", cities=["Киев", "Псков"])["result"]["entries"]
    assert made == ["CIVILIZATION_NEW"]
    assert words(project, made[0])[-2:] == ["Киев", "Псков"]


def test_a_leaders_own_greeting_takes_the_place_of_the_models(project):
    add(project, "leader", name="Shulgi", civilization="akkad", greeting="Hail & well met")
    add(project, "leader", name="Rimush", civilization="akkad", traits="financial,spiritual")
    assert speakers(project)[2:] == [["LEADER_SARGON", "LEADER_RIMUSH"], ["LEADER_SHULGI"]]
    assert words(project, CONTACT)[-1] == "Hail & well met"
    assert [*rows(project, "LEADER_RIMUSH", "Traits")] == ["TRAIT_FINANCIAL", "TRAIT_SPIRITUAL"]
    assert len(rows(project, "CIVILIZATION_AKKAD", "Leaders")) == 3


def test_a_unique_never_pushes_another_out_of_the_game(project):
    add(project, "unique_unit", name="Lancer", civilization="akkad", like="warrior")
    with pytest.raises(ModkitError, match="Akkad already has Lancer for UNITCLASS_WARRIOR"):
        add(project, "unique_unit", name="Pikeman", civilization="akkad", like="warrior")
    notes = add(project, "unique_unit", name="Hewer", civilization="akkad", like="axeman")["notes"]
    assert notes == ["Until now Akkad had nothing for UNITCLASS_AXEMAN."]


def test_a_trigger_gets_its_own_events_and_those_that_follow(project):
    known, flood = findings(project), words(project, "EVENTTRIGGER_FLOOD")
    choices = ["Dig, and deeply", "Pray", "Leave"]
    add(project, "trigger", name="Drought", like="flood", text="No rain.", choices=choices)
    events = value(project, "EVENTTRIGGER_DROUGHT", "Events")
    assert [words(project, event)[0] for event in events] == choices
    assert [value(project, event, "iGold") for event in events] == ["-20", "0", "0"]
    assert rows(project, events[1], "AdditionalEvents") == {"EVENT_DROUGHT_3": "50"}
    assert words(project, "EVENTTRIGGER_DROUGHT") == ["No rain."]
    assert (words(project, "EVENTTRIGGER_FLOOD"), findings(project)) == (flood, known)


def test_a_trigger_needs_no_model(project):
    add(project, "trigger", name="Comet", text="A comet!", choices="Pray; Look away")
    assert value(project, "EVENTTRIGGER_COMET", "Events") == ["EVENT_COMET_1", "EVENT_COMET_2"]
    assert value(project, "EVENTTRIGGER_COMET", "iPercentGamesActive") == "100"


def test_rewording_a_cloned_triggers_text_spares_its_model(project):
    flood = words(project, "EVENTTRIGGER_FLOOD")
    project.add("EventTriggerInfo", "EVENTTRIGGER_X", clone="EVENTTRIGGER_FLOOD", name="")
    project.set_text("EVENTTRIGGER_X", "Other words", field="TriggerTexts/TriggerText/Text")
    assert words(project, "EVENTTRIGGER_X") == ["Other words", flood[1]]
    assert words(project, "EVENTTRIGGER_FLOOD") == flood


@pytest.mark.parametrize(
    ("what", "inputs", "cause"),
    [
        ("civilization", {}, "give it a name"),
        ("civilization", {"name": "A", "id": "CIVILIZATION_SUMER"}, "there is already"),
        ("civilization", {"name": "A", "adjective": "B\0"}, "cannot"),
        ("leader", {"name": "A", "civilization": "atlantis"}, "no CivilizationInfo called"),
        ("trigger", {"name": "A"}, "at least one choice"),
    ],
)
def test_a_refusal_changes_nothing(project, what, inputs, cause):
    with pytest.raises(ModkitError, match=cause):
        add(project, what, **inputs)
    assert project.changes() == {}


def test_a_civilization_is_deleted_with_what_only_it_had(project):
    known, units = findings(project), project.entries("UnitInfo")
    add(project, "civilization", **ELAM)
    add(project, "civilization", name="Mari", like="elam")
    project.remove("CIVILIZATION_ELAM", whole=True)
    assert project.entries("UnitInfo") == units
    assert "LEADER_KINDATTU" in project.entries("LeaderHeadInfo")  # Mari has him too.
    project.remove("CIVILIZATION_MARI", whole=True)
    assert speakers(project) == [["LEADER_GUDEA"], ["LEADER_KUBABA"], ["LEADER_SARGON"]]
    assert findings(project) == known


def test_a_trigger_is_deleted_with_the_events_that_no_other_offers(project):
    project.add("EventTriggerInfo", "EVENTTRIGGER_X", clone="EVENTTRIGGER_FLOOD")
    project.remove("EVENTTRIGGER_X", "Events/Event[2]")
    project.remove("EVENTTRIGGER_FLOOD", whole=True)
    assert project.entries("EventInfo") == ["EVENT_FLOOD_1"]


def test_each_use_of_a_deleted_leader_is_listed_with_its_fate(project):
    assert project.remove("LEADER_KUBABA")[0].splitlines() == [
        "LEADER_KUBABA had 2 uses:",
        "  CIVILIZATION_SUMER/Leaders/Leader[2]/LeaderName: its row goes",
        f"  {CONTACT}/Responses/Response[2]/Leaders/Leader/LeaderType: its whole Response goes",
    ]
    with pytest.raises(ModkitError, match=r"CIVILIZATION_SUMER/.*: must name another"):
        project.remove("LEADER_GUDEA", uses="remove")


@needs_corpus
def test_in_the_game_a_great_person_builds_the_unique_and_all_is_clean(tmp_path):
    modkit.new(tmp_path / "M", game="civ4", base=CIV4_GAME)
    project = modkit.open(tmp_path / "M", base=CIV4_GAME)
    add(project, "civilization", **ELAM, like="rome", art="persia", building_like="academy")
    assert "BUILDING_STOREHOUSE" in rows(project, "UNIT_SCIENTIST", "Buildings")
    assert value(project, "CIVILIZATION_ELAM", "ArtDefineTag") == "ART_DEF_CIVILIZATION_ELAM"
    flags = (value(project, f"ART_DEF_CIVILIZATION_{name}", "Path") for name in ("ELAM", "PERSIA"))
    assert len(set(flags)) == 1
    assert findings(project) == set()
