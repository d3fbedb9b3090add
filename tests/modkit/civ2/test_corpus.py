import struct

import modkit
from modkit.civ2.dates import SCHEDULES, Dates
from parsers.civ2.save import Save
from tests.corpus import CIV2, cases, expected, needs_corpus, writable
from tests.helpers import changed_offsets

pytestmark = needs_corpus
EXPECTED = expected("civ2/expected.json")
SAVES = {name: file for name, file in EXPECTED.get("files", {}).items() if file["kind"] != "mp"}


@cases("name", SAVES)
def test_summary(name):
    summary = modkit.open(CIV2 / name).inspect()
    summary["first_city_names"] = [city["name"] for city in summary["cities"][:3]]
    wanted = {key: value for key, value in SAVES[name].items() if key != "offsets"}
    assert {key: summary[key] for key in wanted} == wanted


@cases("name", SAVES)
def test_the_walk_accounts_for_every_byte(name):
    save = Save((CIV2 / name).read_bytes())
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
