import struct

import pytest

import modkit
from modkit.base.errors import Place
from modkit.games.catalogue import open_workspace
from modkit.games.civ2.data.dates import SCHEDULES, Dates
from modkit.games.civ2.saves.map import TRIBE_COLOURS
from modkit.model.maps import MapOptions
from modkit.workspace.excerpts import excerpt_at
from modkit.workspace.game import Request
from parsers.civ2.save import SaveFile
from tests.corpus import CIV2, cases, expected, needs_corpus, writable
from tests.helpers import changed_offsets

pytestmark = needs_corpus
EXPECTED = expected("civ2/expected.json")
SAVES = {name: file for name, file in EXPECTED.get("files", {}).items() if file["kind"] != "mp"}


@cases("name", EXPECTED.get("files", ()))
def test_summary(name):
    summary = modkit.open(CIV2 / name).inspect()
    summary["first_city_names"] = [city["name"] for city in summary.get("cities", [])[:3]]
    wanted = {key: value for key, value in EXPECTED["files"][name].items() if key != "offsets"}
    assert {key: summary[key] for key in wanted} == wanted


@cases("name", SAVES)
def test_the_walk_accounts_for_every_byte(name):
    save = SaveFile((CIV2 / name).read_bytes())
    starts = {section: span.start for section, span in save.sections.items()}
    assert starts | {"end": len(save.data)} == SAVES[name]["offsets"]
    assert save.unexplained is None


@cases("name", SAVES)
def test_every_rule_has_a_result(name):
    project = modkit.open(CIV2 / name)
    results = {rule["name"]: project.preview(rule["name"])["result"] for rule in project.rules()}
    assert None not in results.values()
    assert (
        results["date"] == project.calendar()["turns"][0]["date_label"] == SAVES[name]["date_label"]
    )
    assert results["schedule"]["schedule_turns"] == SAVES[name]["schedule_turns"]


@cases("name", SAVES)
def test_an_edit_touches_its_own_bytes_and_undo_restores_them(name, tmp_path):
    file = writable(CIV2 / name, tmp_path)
    before, project = file.read_bytes(), modkit.open(file)
    project.set("game", "turn", SAVES[name]["turn"] + 3)
    project.save()
    turn_offset = SAVES[name]["offsets"]["game"] + 16
    assert changed_offsets(before, file.read_bytes()) <= set(range(turn_offset, turn_offset + 4))
    assert struct.unpack_from("<h", file.read_bytes(), turn_offset) == (SAVES[name]["turn"] + 3,)
    project.undo()
    project.save()
    assert file.read_bytes() == before


@cases("name", EXPECTED.get("files", ()))
def test_check_finds_no_error_and_every_table_reads(name):
    workspace = open_workspace(Request(CIV2 / name))
    data = workspace.data
    assert [found for found in data.problems() if found.severity == "error"] == []
    for kind in data.kinds():
        for entry in data.table(kind.name).entries[:: 997 if kind.name == "tile" else 7]:
            tags, known = [node.tag for node in entry.root.children], [*data.spec(entry).ranks]
            assert {*tags} <= {*known} if kind.name == "event" else tags == known


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("classic/battle/BATTLE.SCN", "start-ignored"),
        ("totpp/cold_war/The Cold War.scn", "stale-stored-date"),
        ("totpp/awi/1776july.sav", "no-retirement"),
        ("fw/midgard/MIDGARD.SCN", "first-date-differs"),
        ("totpp/luatest/Ca_Auto.SAV", "months-before-year-1"),
        ("classic/bio/BIO.SCN", "year-zero"),
        ("classic/bears/BEARS.SCN", "depends-on-difficulty"),
        ("totpp/luatest/Ha_Auto.SAV", "map-flags-differ"),
        ("fw/dinosaur/DINOSAUR.SCN", "labels-short"),
        ("classic/wwii/wwii.scn", "first-turn-money-bug"),
    ],
)
def test_the_known_real_findings(name, key):
    assert key in [found["key"] for found in modkit.open(CIV2 / name).check()["findings"]]


def test_a_saves_own_events_are_those_of_its_scenario():
    def timing(name):
        events = open_workspace(Request(CIV2 / "tot/africa1889" / name)).data.save.events
        return sorted((t.trigger, t.number) for event in events for t in event.timings)

    assert timing("Cr_Auto.SAV") == timing("1889.scn")
    assert ("TURN", -1) in timing("1889.scn")


def test_names_come_from_beside_the_file_then_the_game_then_the_stock(tmp_path):
    save = writable(CIV2 / "classic/saves/TUTORIAL.SAV", tmp_path)
    game = writable(CIV2 / "stock/classic/labels.fre", tmp_path / "game").parent
    writable(CIV2 / "stock/classic/rules.fre", game)

    def words(**options):
        summary = modkit.open(save, **options).inspect()
        return summary["tribes"][1]["government"], summary["date_in_game"]

    assert words() == ("Despotism", "4000 B.C.")
    assert words(base=game)[0] == "Despotisme"
    for name in ("rules.ger", "labels.ger"):
        writable(CIV2 / "stock/classic" / name, tmp_path)
    assert words(base=game) == ("Despotismus", "4000 v. Chr.")
    (tmp_path / "labels.ger").unlink()
    assert modkit.open(save, base=game).get("label:427", "word")["value"] == "Août"


def test_the_wwii_map_has_washington_at_its_left_edge_in_the_allies_colour():
    data = open_workspace(Request(CIV2 / "classic/wwii/wwii.scn")).data
    city = next(entry for entry in data.table("city").entries if data.name(entry) == "Washington")
    (x, top), _, (_, bottom), _ = data.map.outline_of(city.address).corners
    picture = data.map.picture(MapOptions())
    assert x < picture.width / 50
    assert picture.getpixel((x, (top + bottom) / 2)) == TRIBE_COLOURS[6]
    assert data.map.things_at(0, (x, top + 2))[0] == city.address


def test_a_multiplayer_games_private_block_is_never_shown(tmp_path):
    name = "mge/saves/Na_Auto.NET"
    file, start = writable(CIV2 / name, tmp_path), SAVES[name]["offsets"]["multiplayer"]
    data = bytearray(file.read_bytes())
    data[start + 52 : start + 58] = b"SECRET"
    data[start + 316] = 1
    file.write_bytes(data)
    workspace = open_workspace(Request(file))
    summary = workspace.data.summary()
    assert summary["simultaneous_moves"] is True
    assert "SECRET" not in str(summary) + excerpt_at(workspace, Place(file, offset=start)).text


@cases("turns", EXPECTED.get("schedules", ()))
def test_default_schedules(turns):
    wanted, dates = EXPECTED["schedules"][turns], Dates(int(turns))
    segments = [(s["first_turn"], s["first_year"], s["years_per_turn"]) for s in wanted["segments"]]
    assert list(SCHEDULES[int(turns)]) == segments
    assert all(dates.label(point["turn"]) == point["date_label"] for point in wanted["checkpoints"])
    assert dates.turn_dated(1, 0) == wanted["turn_of_1_AD"]
    assert dates.ending_turn(0, 0) == wanted["turn_of_2020_AD"]


@cases("case", [*EXPECTED.get("scenario_cases", ()), *EXPECTED.get("spaceship_cases", ())])
def test_scenario_and_spaceship_dates(case):
    fields = {key: case[key] for key in ("increment", "start", "launch_turn") if key in case}
    dates = Dates(case.get("schedule_turns", 570), **fields)
    assert dates.label(case["turn"]) == case["date_label"]
    if "date_value" in case:
        assert dates.value(case["turn"]) == case["date_value"]
