import pytest

from modkit import ModkitError
from tests.corpus import snapshot
from tests.helpers import opened, replace_in

EPIC = "GAMESPEED_EPIC"


@pytest.fixture
def mod(demo):
    return opened(demo.civ4)


def costs(mod):
    return [mod.get(unit, "iCost")["value"] for unit in ("UNIT_WARRIOR", "UNIT_SETTLER")]


def fail_after(mod, *edits):
    with pytest.raises(KeyboardInterrupt), mod.transaction():  # noqa: PT012
        for edit in edits:
            mod.set(*edit)
        raise KeyboardInterrupt


def test_many_edits_are_one_step(mod):
    with mod.transaction() as same:
        same.set("UNIT_WARRIOR", "iCost", 1)
        mod.rename(EPIC, "GAMESPEED_SAGA")
        mod.set("UNIT_SETTLER", "iCost", 2)
        assert costs(mod) == ["1", "2"]
    made = mod.changes()
    assert (mod.undo(), mod.changes(), mod.undo()) == (True, {}, False)
    assert (mod.redo(), mod.changes(), mod.redo()) == (True, made, False)


def test_an_exception_leaves_all_as_it_was_with_the_steps_to_undo_and_redo(mod):
    mod.set("UNIT_WARRIOR", "iCost", 1)
    mod.set("UNIT_WARRIOR", "iCost", 2)
    mod.undo()
    before = mod.changes()
    fail_after(mod, ("UNIT_WARRIOR", "iCost", 3), (EPIC, "iAnarchyPercent", 4))
    assert mod.changes() == before
    assert (mod.redo(), costs(mod)) == (True, ["2", "0"])
    assert (mod.undo(), mod.undo(), mod.changes()) == (True, True, {})


def test_an_inner_block_fails_alone_and_is_otherwise_part_of_the_outer(mod):
    with mod.transaction():
        with mod.transaction():
            mod.set("UNIT_WARRIOR", "iCost", 1)
        fail_after(mod, ("UNIT_WARRIOR", "iCost", 5), ("UNIT_SETTLER", "iCost", 5))
        assert costs(mod) == ["1", "0"]
        mod.set("UNIT_SETTLER", "iCost", 2)
    assert (costs(mod), mod.undo(), mod.changes()) == (["1", "2"], True, {})


def test_a_block_that_ends_where_it_began_is_no_step(mod):
    was = mod.get(EPIC, "iAnarchyPercent")["value"]
    with mod.transaction():
        mod.set(EPIC, "iAnarchyPercent", 1)
        mod.set(EPIC, "iAnarchyPercent", was)
    assert not mod.undo()


@pytest.mark.parametrize("action", ["save", "undo", "redo"])
def test_nothing_is_saved_or_undone_inside(mod, demo, action):
    before = snapshot(demo.folder)
    with mod.transaction():
        mod.set("UNIT_WARRIOR", "iCost", 1)
        with pytest.raises(ModkitError, match=f"cannot {action} inside a transaction"):
            getattr(mod, action)()
    assert (snapshot(demo.folder), costs(mod)) == (before, ["1", "0"])
    assert mod.save()


def test_a_bad_baseline_takes_the_fixes_back(demo, tmp_path):
    speeds = demo.civ4.path / "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
    replace_in(speeds, "<iTrainPercent>67</iTrainPercent>", "<itrainPercent>67</itrainPercent>")
    mod = opened(demo.civ4)
    with pytest.raises(ModkitError, match="no such baseline"):
        mod.check(fix=True, baseline=tmp_path / "absent.json")
    assert mod.changes() == {}


def test_a_refused_edit_passes_nothing_on_to_the_next(demo):
    scenario = opened(demo.civ2)
    scenario.add_event("turn 13", "Hello")
    with pytest.raises(ModkitError):
        scenario.set("scenario", "increment", "often", keep_event_dates=True)
    [warning] = scenario.set("scenario", "increment", -3)
    assert "turn 13" in warning
    assert scenario.rows("event")[-1]["turn"] == 13
