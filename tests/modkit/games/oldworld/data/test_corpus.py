from functools import lru_cache
from pathlib import Path

import pytest

import modkit
from modkit.edits import entry_edits, field_edits
from modkit.edits.removing import Uses
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.model.outline import outline, unit_text
from modkit.workspace.game import Request
from tests.corpus import (
    OLD_WORLD,
    OLD_WORLD_GAME,
    cases,
    expected,
    needs_corpus,
    snapshot,
    writable,
)

pytestmark = needs_corpus
EXPECTED = expected("oldworld/expected.json")
MODS = EXPECTED.get("counts", {}).get("mods", {})


@lru_cache(maxsize=2)
def project(base, *mods):
    paths = [OLD_WORLD / "mods" / name for name in mods]
    return modkit.open(paths[-1], base=base, mods=paths[:-1]) if mods else modkit.open(base)


@pytest.fixture(scope="module")
def data_set(tmp_path_factory):
    newer = tmp_path_factory.mktemp("2026")
    for source in (OLD_WORLD_GAME, OLD_WORLD / "base-2026-rules"):
        writable(source / "Infos", newer)

    def find(name):
        year, *mods = name.split("+")
        return project(OLD_WORLD_GAME if year == "2022" else newer, *mods)

    return find


def result(project, rule, **inputs):
    return project.preview(rule, inputs)["result"]


def test_entries_per_table():
    summary = project(OLD_WORLD_GAME).inspect()
    assert summary["entries"] == EXPECTED["counts"]["base"]["entries_per_table"]


@cases("case", EXPECTED.get("merged", ()))
def test_merged_value_and_its_file(case):
    merged = project(OLD_WORLD_GAME, *case["mods"])
    if case["value"] is None:
        with pytest.raises(modkit.ModkitError, match=f"no entry called {case['type']}"):
            merged.get(case["type"], case["field"])
        return
    found = merged.get(case["type"], case["field"])
    folder, name = case["file"].split("/")
    assert found["value"] == case["value"]
    assert Path(found["file"]).name == name
    assert folder in Path(found["file"]).parts


@cases("name", EXPECTED.get("culture", ()))
def test_culture_levels(name, data_set):
    found, levels = data_set(name), EXPECTED["culture"][name]
    assert result(found, "culture_thresholds") == {k: v["threshold"] for k, v in levels.items()}
    for level, wanted in levels.items():
        effects = result(found, "culture_effects", level=level)
        assert effects == {key: wanted[key] for key in effects}
        assert result(found, "capture_turns", level=level) == 3 + wanted["extra_capture_turns"]
        assimilation = result(found, "assimilation", founder_level=level, new_owner_level=level)
        assert assimilation["start_counter"] == 20 + wanted["extra_assimilate_turns"]
        first, second = assimilation["yield_percent_by_turn"][:2]
        assert first - second == (wanted["assimilation_rate"] or -1)


@cases("name", EXPECTED.get("gates", ()))
def test_gates(name, data_set):
    for level, wanted in EXPECTED["gates"][name].items():
        found = result(data_set(name), "culture_unlocks", level=level)
        assert {key: found[key] for key in wanted} == wanted


@cases("case", EXPECTED.get("turns_to_level", ()))
def test_turns_to_level(case, data_set):
    inputs = {"rate": case["rate_x10"] / 10, "steps": case["step"]}
    preview = data_set(case["data_set"]).preview("culture_turns", inputs)
    key = case["level"] + (f"+{case['step']}" if case["step"] else "")
    assert preview["result"][key] == case["turns"]
    detail = list(preview["details"].values())[list(preview["result"]).index(key) - 1]
    surplus = f", {case['left_over_x10'] / 10:g} over" if case["left_over_x10"] else ""
    assert detail == f"{case['turns']} turns{surplus}"
    if case["confidence"] == "unverified":
        assert any("unverified" in note for note in preview["notes"])


@cases("case", EXPECTED.get("victory_points", ()))
def test_victory_points(case, data_set):
    found = data_set(case["data_set"])
    assert sum(result(found, "victory_points", **city) for city in case["cities"]) == case["points"]


@cases("case", EXPECTED.get("capture_turns", ()))
def test_capture_turns(case, data_set):
    inputs = {key: case[key] for key in ("level", "taker_founded_city")}
    assert result(data_set(case["data_set"]), "capture_turns", **inputs) == case["turns"]


@cases("case", EXPECTED.get("assimilation", ()))
def test_assimilation(case, data_set):
    inputs = {key: case[key] for key in ("founder_level", "new_owner_level")}
    found = result(data_set(case["data_set"]), "assimilation", **inputs)
    by_turn = found.pop("yield_percent_by_turn")
    assert found == {key: case[key] for key in found}
    assert by_turn.index(0) == case["turns"]


@pytest.mark.parametrize("year", ["2022", "2026"])
def test_development_and_turn_scales(year, data_set):
    for setting, wanted in EXPECTED["development"][year].items():
        assert result(data_set(year), "development", development=setting) == wanted
    for scale, wanted in EXPECTED["turn_scales"][year].items():
        found = result(data_set(year), "game_length", speed=scale)
        assert {key: found[key] for key in wanted} == wanted
        assert found["end_turn"] == EXPECTED["turn_scales"]["time_victory_turn"]


def test_units_help_and_references_are_learnt_from_the_game():
    workspace = open_workspace(Request(OLD_WORLD_GAME))
    data = workspace.data

    def fields(entry):
        return {field.spec.name: field for field in outline(data, data, data.find(entry))}

    iron = fields("EFFECTCITY_CULTURE_STRONG")["aiYieldRatePopulation"].children[1]
    assert unit_text(data, iron, iron.text) == "= -1 Iron a turn per citizen"
    weak = fields("CULTURE_WEAK")
    assert data.reference_target("culture", weak["DefaultProject"].specs) == "project"
    assert data.reference_target("culture", weak["zIconName"].specs) is None
    assert data.kind_spec("bonus").child("CityName").help == "Rename a City"


@cases("name", MODS)
def test_every_mod_opens_and_undo_gives_the_same_bytes(name, tmp_path):
    mod = writable(OLD_WORLD / "mods" / name, tmp_path)
    before = snapshot(mod)
    workspace = open_workspace(Request(mod, OLD_WORLD_GAME))
    assert workspace.data.problems() == []
    for kind in (kind for kind in workspace.data.kinds() if kind.is_modded):
        for entry in workspace.data.table(kind.name).entries[-2:]:
            assert outline(workspace.data, workspace.baseline, entry)[0].text == entry.id
    strong = Address("effectcity", "EFFECTCITY_CULTURE_STRONG", "aiYieldRatePopulation")
    field_edits.set_value(workspace, Address("culture", "CULTURE_WEAK", "iThreshold"), "123")
    field_edits.move_row(workspace, field_edits.add_row(workspace, strong), -1)
    field_edits.set_value(workspace, Address("text", "TEXT_CULTURE_WEAK", "en-US"), "弱い")
    units = workspace.data.table("unit").entries
    entry_edits.add_entry(workspace, workspace.data.kind("unit"), "UNIT_TWIN", units[3])
    entry_edits.delete_entry(workspace, units[3].address, uses=Uses.REMOVE)
    workspace.save()
    assert snapshot(mod) != before
    while workspace.history.undo():
        pass
    workspace.save()
    assert snapshot(mod) == before
