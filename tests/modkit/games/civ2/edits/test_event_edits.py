"""Events are edited like any entry, and EVENTS.TXT changes by just the lines that must."""

import csv

import pytest

from modkit import ModkitError
from modkit.edits import entry_edits, field_edits
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.model.outline import outline, walk
from modkit.workspace.game import Request
from schemas.civ2.events import WORDS
from tests.modkit.games.civ2.samples import events, whole_rules

TEXT = """\
; Our events
@BEGINEVENTS
; The landing
@IF
  CityTaken
  city=Highmoor
  ; anyone will do
  attacker=anybody
  defender=Highlanders
@THEN
  CreateUnit
  unit=Militia
  owner=Traders
  veteran=False
  homecity=none
  locations
  20,14
  22,14 ; the hills
  endlocations
  Text
  ^Café
  ; au lait
  EndText
  ChangeMoney
  receiver=Traders
  amount=0x10 ; a little
@ENDIF

@IF
TURN
turn=3
@ENDEVENTS
"""
SAVED_AS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "utf-8": lambda text: text.encode("utf-8-sig"),
}


@pytest.fixture
def ruled(scenario):
    scenario.beside("RULES.TXT", whole_rules())
    scenario.beside("EVENTS.TXT", TEXT.encode("cp1252"))
    return scenario


def edited(project, scenario):
    project.save()
    return scenario.path.with_name("EVENTS.TXT").read_text("cp1252")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("trigger", "CITYTAKEN"),
        ("attacker", "anybody"),
        ("createunit/veteran", "0"),
        ("createunit/locations/location[2]", "22,14"),
        ("changemoney/amount", "16"),
        ("message", "Café ; au lait"),
        ("text/lines/line", "^Café"),
    ],
)
def test_fields_are_read_as_the_game_reads_them(ruled, field, value):
    assert ruled.open().get("event:1", field)["value"] == value


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize(
    ("entry", "field", "value", "old", "new"),
    [
        ("event:1", "defender", "traders", "defender=Highlanders", "defender=Traders"),
        ("event:1", "createunit/veteran", 1, "=False", "=yes"),
        ("event:1", "createunit/locations/location[3]", "24, 14", "hills\n", "hills\n  24,14\n"),
        ("event:1", "createunit/locations/location[2]", "4,4", "22,14", "4,4"),
        ("event:1", "changemoney/amount", -5, "0x10", "-5"),
        ("event:1", "text/lines/line", "^^Thé", "^Café", "^^Thé"),
        ("event:1", "justonce", 1, "@THEN\n", "@THEN\nJUSTONCE\n"),
        ("event:1", "playcdtrack", 7, "little\n", "little\n  PLAYCDTRACK\n  7\n"),
        ("event:2", "message", "Go", "turn=3\n", "turn=3\n@THEN\nTEXT\n^Go\nENDTEXT\n"),
        ("event:2", "trigger", "randomturn", "TURN\nturn=3", "RANDOMTURN\ndenominator=1"),
        (
            "event:2",
            "givetechnology/technology",
            "Charts",
            "turn=3\n",
            "turn=3\n@THEN\nGIVETECHNOLOGY\ntechnology=1\nreceiver=Islanders\n",
        ),
        (
            "event:2",
            "changeterrain/maprect",
            "6,8,2,2",
            "turn=3\n",
            "turn=3\n@THEN\nCHANGETERRAIN\nterraintype=0\nmaprect\n2,2,6,2,6,8,2,8\n",
        ),
    ],
)
def test_a_value_is_set_and_undone(ruled, saved_as, entry, field, value, old, new):
    encode = SAVED_AS[saved_as]
    file = ruled.beside("EVENTS.TXT", encode(TEXT))
    project = ruled.open()
    project.set(entry, field, value)
    project.save()
    assert file.read_bytes() == encode(TEXT.replace(old, new, 1))
    project.undo()
    project.save()
    assert file.read_bytes() == encode(TEXT)


def test_another_trigger_keeps_the_lines_that_suit_it(ruled):
    project = ruled.open()
    [warning] = project.set("event:1", "trigger", "UNITKILLED")
    assert warning.startswith("UNITKILLED starts with unit=Farmers.")
    wanted = TEXT.replace("CityTaken\n  city=Highmoor", "UNITKILLED\n  unit=Farmers")
    assert edited(project, ruled) == wanted


@pytest.mark.parametrize(
    ("field", "gone"),
    [
        ("createunit/locations/location", "  20,14\n"),
        ("message", "  Text\n  ^Café\n  ; au lait\n  EndText\n"),
        ("changemoney", "  ChangeMoney\n  receiver=Traders\n  amount=0x10 ; a little\n"),
    ],
)
def test_removing(ruled, field, gone):
    project = ruled.open()
    project.remove("event:1", field)
    assert edited(project, ruled) == TEXT.replace(gone, "")


def test_rows_and_events_move_and_an_events_heading_goes_with_it(ruled):
    workspace = open_workspace(Request(ruled.path))
    field_edits.move_row(workspace, Address("event", "event:1", "createunit/locations/location"), 1)
    entry_edits.move_entry(workspace, Address("event", "event:1"), 1)
    text = edited(workspace, ruled)
    assert "22,14 ; the hills\n  20,14\n" in text
    assert text.startswith("; Our events\n@BEGINEVENTS\n@IF\nTURN\nturn=3\n; The landing\n@IF\n")


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("createunit/unit", "Tank", "cannot be 'Tank'"),
        ("createunit/owner", "Trader", "cannot be 'Trader'"),
        ("createunit/count", 2, "no field count"),
        ("createunit/locations/location", "20,30", "off the map"),
        ("createunit/locations/location", "20", "written as x,y"),
        ("changeterrain/maprect", "1,2,3", "four corners"),
        ("moveunit/numbertomove", "many", "0 to 32,767 or all"),
        ("text/lines/line", "@ENDIF", "cannot start with @"),
        ("text/lines/line", "endtext", "cannot be ENDTEXT"),
        ("text/lines/line", "Ж", "has no 'Ж'"),
        ("city", "", "cannot be empty"),
        ("trigger", "CHECKFLAG", "cannot be 'CHECKFLAG'"),
    ],
)
def test_what_the_game_could_not_read_is_refused(ruled, field, value, reason):
    project = ruled.open()
    with pytest.raises(ModkitError, match=reason):
        project.set("event:1", field, value)
    assert project.changes() == {}


def test_a_city_that_does_not_exist_yet_is_warned_of(ruled):
    [warning] = ruled.open().set("event:1", "city", "Himoor")
    assert "Did you mean Highmoor?" in warning


def test_an_event_that_the_game_has_no_room_for_is_refused(scenario):
    scenario.beside("EVENTS.TXT", events(*["TURN\nturn=3"] * 110, actions="JUSTONCE"))
    project = scenario.open()
    with pytest.raises(ModkitError, match="quits while loading"):
        project.add("event", clone="event:1")
    assert project.changes() == {}


def test_a_value_that_the_game_could_not_read_can_be_mended(ruled):
    broken = TEXT.replace("turn=3", "turn = three").replace("  veteran=False\n", "")
    ruled.beside("EVENTS.TXT", broken.encode("cp1252"))
    project = ruled.open()
    project.set("event:2", "turn", 3)
    project.set("event:1", "createunit/veteran", 0)
    assert edited(project, ruled).endswith("TURN\nturn=3\n@ENDEVENTS\n")
    assert project.check()["findings"] == []


def test_an_exported_table_comes_back_with_its_edits(ruled, tmp_path):
    project, sheet = ruled.open(), tmp_path / "events.csv"
    project.export_table("event", sheet)
    rows = [*csv.DictReader(sheet.read_text("utf-8-sig").splitlines())]
    assert (rows[0]["changemoney/amount"], rows[1]["trigger"]) == ("16", "TURN")
    sheet.write_bytes(sheet.read_bytes().replace(b"Militia", b"Farmers"))
    project.import_table(sheet)
    assert edited(project, ruled) == TEXT.replace("=Militia", "=Farmers")


def test_test_of_times_second_trigger_and_alternatives(later_edition):
    file = later_edition.beside("EVENTS.TXT", events("RANDOMTURN\ndenominator=2", actions=""))
    project = later_edition.open()
    project.set("event:1", "and/trigger", "TURN")
    project.set("event:1", "date", "1510 AD")
    project.set("event:1", "and/continuous", 1)
    project.set("event:1", "setflag/flag", 4)
    project.set("event:1", "setflag/mask", "0b11")
    project.save()
    wanted = "RANDOMTURN denominator=2 @AND TURN continuous turn=11 @THEN FLAG mask=0b11 state=on"
    assert wanted in " ".join(file.read_text().split())
    project.remove("event:1", "and")
    project.save()
    assert "denominator=2\n@THEN" in file.read_text()


@pytest.mark.parametrize("word", WORDS)
def test_every_word_and_parameter_can_be_written_so_that_the_game_reads_it(later_edition, word):
    later_edition.beside("RULES.TXT", whole_rules(test_of_time=True))
    later_edition.beside("EVENTS.TXT", events("TURN\nturn=9", actions="JUSTONCE"))
    workspace, event = open_workspace(Request(later_edition.path)), Address("event", "event:1")
    values = {"maprect": "0,0,2,0,2,2,0,2", "moveto": "1,1", "location": "1,1", "city": "Café"}
    if WORDS[word].is_trigger:
        field_edits.set_value(workspace, event._replace(field="trigger"), word)
    tops = (
        [each.field for each in WORDS[word].parameters]
        if WORDS[word].is_trigger
        else [WORDS[word].field]
    )
    data = workspace.data
    fields = [top for top in outline(data, data, data.entry(event)) if top.spec.name in tops]
    for field in (field for field in walk(fields) if not field.spec.is_group):
        spec = field.spec
        usual = "0b1" if "mask" in spec.name else str(max(1, spec.minimum))
        value = values.get(spec.name) or next(iter(spec.choices), usual)
        field_edits.set_value(workspace, field.address, value)
        assert workspace.locate(field.address).node.text == value
    assert [f.key for f in workspace.findings() if f.severity == "error" or "skip" in f.key] == []
    assert workspace.data.save.events[0].source.clause(word)


def test_no_action_is_called_like_a_triggers_parameter():
    parameters = {p.field for word in WORDS.values() if word.is_trigger for p in word.parameters}
    assert [
        word.field for word in WORDS.values() if not word.is_trigger and word.field in parameters
    ] == []


def test_removing_an_action_leaves_the_lines_of_a_misspelt_one_after_it(scenario):
    misspelt = "MAKEAGRESSION\nwho=Traders\nwhom=Islanders"
    actions = f"DESTROYACIVILIZATION\nwhom=Traders\n{misspelt}"
    scenario.beside("EVENTS.TXT", events("TURN\nturn=3", actions=actions))
    project = scenario.open()
    project.remove("event:1", "destroyacivilization")
    assert edited(project, scenario) == events("TURN\nturn=3", actions=misspelt)
