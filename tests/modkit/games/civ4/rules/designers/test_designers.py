import json
from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from modkit.base.errors import ModkitError
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.games.civ4.rules.dates import CalendarType, Dates, Increment
from modkit.games.civ4.rules.designers import calendar, speed
from modkit.games.civ4.rules.designers.steps import Anchor
from modkit.rules.months import SHORT_MONTHS
from modkit.workspace.game import Request
from tests.corpus import CIV4, CIV4_GAME, needs_corpus, snapshot
from tests.helpers import opened

NORMAL = [(480, 75), (300, 60), (240, 25), (120, 50), (60, 60), (24, 50), (12, 120), (6, 60)]
YEARS = st.integers(1, 80).map(lambda years: 12 * years)


def dates_with(steps, start_year=-4000):
    increments = [Increment(*step) for step in steps]
    return Dates(CalendarType.DEFAULT, start_year, increments, SHORT_MONTHS, ["Winter"], 4)


def keys_of(workspace):
    return sorted((finding.key, finding.subject) for finding in workspace.findings())


@pytest.fixture
def empty_mod(tmp_path):
    (tmp_path / "Mod" / "Assets").mkdir(parents=True)
    return open_workspace(Request(tmp_path / "Mod", CIV4_GAME))


@settings(max_examples=300)
@given(
    start=st.integers(-8000, 2000),
    gaps=st.lists(st.tuples(st.integers(1, 900), st.integers(0, 50_000)), min_size=1, max_size=4),
)
def test_any_possible_calendar_lands_exactly(start, gaps):
    anchors, last = [], Anchor(0, 12 * start)
    for turns, spare_months in gaps:
        last = Anchor(last.turn + turns, last.month + turns + spare_months)
        anchors.append(last)
    dates = calendar.redrawn(dates_with(NORMAL, start), anchors)
    assert dates.total_turns == last.turn
    assert [Anchor(turn, dates.months(turn)) for turn, _ in anchors] == anchors
    assert min(min(step) for step in dates.increments) > 0


@settings(max_examples=300)
@given(
    steps=st.lists(
        st.tuples(YEARS | st.sampled_from([1, 2, 3, 4, 6]), st.integers(1, 25)),
        min_size=1,
        max_size=8,
    ),
    start=st.integers(-6000, 1500),
    data=st.data(),
)
def test_where_a_faultless_calendar_exists_the_design_is_faultless(steps, start, data):
    known = dates_with([(months, 12 * n) for months, n in sorted(steps, reverse=True)], start)
    assume(not known.warnings())
    new_years = [t for t in range(1, known.total_turns + 1) if known.months(t) % 12 == 0]
    turns = sorted({*data.draw(st.lists(st.sampled_from(new_years), max_size=3)), new_years[-1]})
    dates = calendar.redrawn(dates_with(NORMAL, start), [Anchor(t, known.months(t)) for t in turns])
    assert [dates.year(turn) for turn in turns] == [known.year(turn) for turn in turns]
    assert dates.warnings() == {}
    assert all(a.months > b.months for a, b in pairwise(dates.increments))
    assert len(dates.increments) <= len(NORMAL) + 3 * len(turns)


def test_a_designed_calendar_is_written_and_shows_its_dates(demo, capsys):
    inputs = "turns=600", "end=2050", "milestones=1 AD at turn 150, turn 450: June 1941"
    words = ["design", str(demo.civ4.path), "--base", str(demo.civ4.base), "calendar", *inputs]
    before = snapshot(demo.folder)
    assert main([*words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["result"]["speed"] == "GAMESPEED_NORMAL"
    assert snapshot(demo.folder) == before
    assert main([*words, "--apply"]) == 0
    labels = [row["date_label"] for row in opened(demo.civ4).calendar()["turns"]]
    assert (len(labels), labels[150], labels[450]) == (601, "1 AD", "Jun 1941")
    assert "2050" in labels[600]


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"turns": 90_000, "end": "2050"}, "too few for 90,000 turns"),
        ({"end": "9000 BC"}, "is not after"),
        ({"end": "200000000"}, "overflow"),
        ({"milestones": "1500 at turn 10, 1400 at turn 20"}, "1400 AD on turn 20 is not after"),
        ({"milestones": "1500 at turn 10, 1600 at turn 10"}, "cannot be both"),
        ({"milestones": "1500 at turn 99999"}, "after the last turn"),
        ({"milestones": "June 300 BC at turn 10"}, "only whole years"),
        ({"milestones": "Jume 1941 at turn 10"}, "not a date"),
        ({"milestones": "1 AD"}, "not a milestone"),
    ],
)
def test_it_says_why_there_is_no_calendar(demo, inputs, reason):
    with pytest.raises(ModkitError, match=reason):
        calendar.CALENDAR.design(open_workspace(demo.civ4).data, inputs)


@needs_corpus
@pytest.mark.parametrize("mod", [CIV4_GAME, CIV4 / "mods" / "AdvCiv"], ids=["stock", "AdvCiv"])
def test_a_speed_of_an_existing_length_has_that_speeds_values(mod):
    data = open_workspace(Request(mod, CIV4_GAME)).data
    for entry in data.table("GameSpeedInfo").entries:
        rows = entry.root.child("GameTurnInfos").children
        steps = [[int(node.text) for node in row.children] for row in rows]
        result = speed.SPEED.design(data, {"turns": sum(turns for _, turns in steps)}).result
        assert [[*step.values()] for step in result["steps"]] == steps
        assert result["values"] == {n.tag: n.text for n in entry.root.children if n.tag[0] == "i"}
        assert result["thresholds"] == {
            level.id: row.children[1].text
            for level in data.table("CultureLevelInfo").entries
            for row in level.root.child("SpeedThresholds").children
            if row.key == entry.id
        }


@needs_corpus
def test_twice_normal_doubles_costs_and_halves_inflation(empty_mod):
    result = speed.SPEED.design(empty_mod.data, {"turns": 1000}).result
    tags = "iResearchPercent", "iHurryPercent", "iInflationPercent", "iInflationOffset"
    assert [result["values"][tag] for tag in tags] == ["200", "50", "15", "-180"]
    assert result["thresholds"]["CULTURELEVEL_LEGENDARY"] == "100000"


@needs_corpus
@pytest.mark.parametrize(
    ("mod", "lengths"), [(None, [60, 1000, 4000]), ("AdvCiv", [1000])], ids=["stock", "AdvCiv"]
)
def test_derived_speeds_bring_no_new_finding(empty_mod, mod, lengths):
    workspace = open_workspace(Request(CIV4 / "mods" / mod, CIV4_GAME)) if mod else empty_mod
    before = keys_of(workspace)
    for turns in lengths:
        workspace.apply(speed.SPEED.design(workspace.data, {"turns": turns}))
    assert keys_of(workspace) == before


def test_a_derived_speed_is_whole_and_one_undo_step(demo):
    workspace = open_workspace(demo.civ4)
    design = speed.SPEED.design(workspace.data, {"turns": 1111, "name": "Saga"})
    added = workspace.apply(design)
    entry = workspace.data.entry(added)
    assert (entry.id, workspace.data.name(entry)) == ("GAMESPEED_SAGA", "Saga")
    assert calendar.dates_of(workspace.data, entry.id).total_turns == 1111
    assert {tag: entry.root.text_of(tag) for tag in design.result["values"]} == (
        design.result["values"]
    )
    preview = workspace.preview(workspace.rule("culture_thresholds"), {"speed": "saga"}, {})
    written = {level: str(value) for level, value in preview.edited.outcome.result.items()}
    assert written == design.result["thresholds"]
    workspace.history.undo()
    assert not workspace.is_modified


def test_a_mods_own_fields_are_derived_too(demo):
    data = open_workspace(demo.civ4).data
    file = demo.civ4.path / "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
    first, *rest = file.read_bytes().split(b"</GameSpeedInfo>")
    for speed_id, after in zip(data.table("GameSpeedInfo").positions, rest, strict=True):
        turns = calendar.dates_of(data, speed_id).total_turns
        first += f"<iOwn>{3 * turns}</iOwn><fOwn>{turns / 100}</fOwn>".encode()
        first += b"</GameSpeedInfo>" + after
    file.write_bytes(first)
    workspace = open_workspace(demo.civ4)
    added = workspace.apply(speed.SPEED.design(workspace.data, {"turns": 610, "name": "Säga"}))
    root = workspace.data.entry(added).root
    assert [*map(root.text_of, ("Type", "iOwn", "fOwn"))] == ["GAMESPEED_SAGA", "1830", "6.1"]
