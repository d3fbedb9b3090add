"""Bulk edits, the clipboard and reverting, and the batch that makes them."""

import random
from functools import partial

import pytest

from modkit.base.errors import ModkitError
from modkit.edits import entry_edits, field_edits
from modkit.edits.bulk_edits import Operation, Rounding, plan_bulk_edit
from modkit.edits.cell_edits import change_cells
from modkit.edits.reverting import revert
from modkit.edits.xml.editor import XmlEditor
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.model.columns import cells_of
from modkit.model.editor import Editor
from modkit.model.outline import entry_differs
from modkit.spreadsheets.clipboard import Grid, copied, pasted, split_cells
from modkit.spreadsheets.encodings import Dialect
from modkit.workspace.game import Request
from tests.corpus import CIV4, CIV4_GAME, OLD_WORLD, OLD_WORLD_GAME, needs_corpus
from tests.helpers import write

EPIC = Address("GameSpeedInfo", "GAMESPEED_EPIC")
TURNS = EPIC._replace(field="GameTurnInfos")
WEAK, STRONG = (Address("culture", f"CULTURE_{name}", "iThreshold") for name in ("WEAK", "STRONG"))
UPKEEP = Address("effectcity", "EFFECTCITY_CULTURE_DEVELOPING", "aiYieldRatePopulation")
CULTURES = Grid("culture", [WEAK.entry, "CULTURE_DEVELOPING"], ["", "iThreshold", "iVP"])
ADVCIV = Request(CIV4 / "mods" / "AdvCiv", CIV4_GAME)
SPECIALISTS = Request(OLD_WORLD / "mods" / "Specialist-Yields-Tweak", OLD_WORLD_GAME)


def value(workspace, address):
    return workspace.locate(address).node.text


def under(address, path):
    return address._replace(field=f"{address.field}/{path}")


def bulk(workspace, cells, *how):
    return change_cells(workspace, plan_bulk_edit(workspace.data, cells, *how).changes, "Change")


def paste(workspace, grid, selected, text):
    return change_cells(workspace, pasted(workspace.data, grid, selected, text, Dialect()), "Paste")


def differs(workspace, address):
    return entry_differs(workspace.data, workspace.baseline, workspace.data.entry(address))


@pytest.mark.parametrize(
    ("percent", "rounding", "expected"),
    [
        ("125", Rounding.NEAREST, ["125", "-25", "-13"]),
        ("125%", Rounding.TOWARD_ZERO, ["125", "-25", "-12"]),
        ("101", Rounding.AWAY_FROM_ZERO, ["101", "-21", "-11"]),
    ],
)
def test_scaling_rounds_as_stated_and_reaches_into_lists(percent, rounding, expected, demo):
    workspace = open_workspace(demo.old_world)
    bulk(workspace, [WEAK, UPKEEP], Operation.SCALE, percent, rounding)
    cells = [WEAK, under(UPKEEP, "YIELD_FOOD"), under(UPKEEP, "YIELD_IRON")]
    assert [value(workspace, cell) for cell in cells] == expected
    workspace.history.undo()
    assert not workspace.is_modified


def test_adding_starts_from_the_default_and_leaves_text_out(demo):
    cells = [WEAK._replace(field=name) for name in ("", "Name", "iExtraCaptureTurns", "iXP")]
    changes, left_out, *_ = plan_bulk_edit(
        open_workspace(demo.old_world).data, cells, Operation.ADD, "-2"
    )
    assert ([change[1:] for change in changes], left_out) == ([("0", "-2"), ("4", "2")], 2)


@pytest.mark.parametrize(
    ("operation", "typed", "message"),
    [
        (Operation.SET, "many", "iThreshold of CULTURE_WEAK: .* whole number"),
        (Operation.SCALE, "99999999", "iThreshold of CULTURE_STRONG: .* must be from"),
        (Operation.ADD, "1,5", "not a number"),
    ],
)
def test_a_bulk_edit_names_what_does_not_fit(operation, typed, message, demo):
    with pytest.raises(ModkitError, match=message):
        bulk(open_workspace(demo.old_world), [WEAK, STRONG], operation, typed)


def test_a_saved_game_is_changed_and_reverted(demo):
    workspace = open_workspace(demo.civ2)
    cells = [city.address._replace(field="size") for city in workspace.data.table("city").entries]
    before = [int(value(workspace, cell)) for cell in cells]
    assert len(bulk(workspace, cells, Operation.ADD, "2")) > 1
    assert [int(value(workspace, cell)) - 2 for cell in cells] == before
    revert(workspace, [cell._replace(field="") for cell in cells])
    assert not workspace.is_modified


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1\t2\r\n3\t\r\n", [["1", "2"], ["3", ""]]),
        ("1\t", [["1", ""]]),
        ("1\n\n2", [["1"], [""], ["2"]]),
        ('"a\tb\nc ""d"""\te', [['a\tb\nc "d"', "e"]]),
        ('"Veni" he said\t"Vici"\n', [['"Veni" he said', '"Vici"']]),
    ],
)
def test_the_clipboard_is_split_as_spreadsheets_write_it(text, cells):
    assert split_cells(text) == cells


@pytest.mark.parametrize(
    ("selected", "text", "expected"),
    [
        ([(0, 1)], "1,000\t7\r\n2 000\t8\r\n", "1000\t7\n2000\t8\n"),
        ([(0, 1), (0, 2), (1, 1), (1, 2)], "9\n", "9\t9\n9\t9\n"),
        ([(0, 1), (1, 1)], "5\t6", "5\t6\n5\t6\n"),
    ],
)
def test_a_paste_starts_at_the_corner_or_fills_the_selection(selected, text, expected, demo):
    workspace, numbers = open_workspace(demo.old_world), [(0, 1), (0, 2), (1, 1), (1, 2)]
    paste(workspace, CULTURES, selected, text)
    assert copied(workspace.data, CULTURES, numbers, Dialect()) == expected
    workspace.history.undo()
    assert not workspace.is_modified


@pytest.mark.parametrize(
    ("corner", "text", "message"),
    [
        ((0, 1), "1\t2\n3\tfour", "iVP of CULTURE_DEVELOPING: .* not 'four'"),
        ((0, 1), "1\n#REF!", "spreadsheet's error"),
        ((0, 1), "1.500", "may be 1.5 or 1500"),
        ((1, 1), "1\n2", "2 rows, but from here on the table has 1"),
        ((0, 0), "Feeble\t1", "in-game name of CULTURE_WEAK"),
        ((0, 1), "", "no text"),
    ],
)
def test_a_paste_is_refused_as_a_whole(corner, text, message, demo):
    workspace = open_workspace(demo.old_world)
    with pytest.raises(ModkitError, match=message):
        paste(workspace, CULTURES, [corner], text)
    assert not workspace.is_modified


@pytest.mark.parametrize("text", ["=1+1", "+1 food", "'=x", "007", '"Hi"', "a\tb\nc"])
def test_copied_text_stays_text_and_comes_back(text, demo):
    workspace = open_workspace(demo.civ4)
    grid = Grid("TEXT", ["TXT_KEY_GAMESPEED_EPIC", "TXT_KEY_GAMESPEED_QUICK"], ["English"])
    field_edits.set_value(workspace, grid.address(0, 0), text)
    clipboard = copied(workspace.data, grid, [(0, 0)], Dialect())
    assert clipboard[0] in "'\""
    paste(workspace, grid, [(1, 0)], clipboard)
    assert value(workspace, grid.address(1, 0)) == text


def test_identifiers_cannot_be_set_in_bulk_to_one_name(demo):
    workspace = open_workspace(demo.civ4)
    values = [
        (EPIC._replace(field="iTrainPercent"), "1"),
        (EPIC._replace(field="Type"), "GAMESPEED_QUICK"),
    ]
    with pytest.raises(ModkitError, match="Rename changes it"):
        field_edits.set_values(workspace, values, "Set")
    assert not workspace.is_modified


def test_reverting_takes_the_change_out_of_an_old_world_mod(demo):
    workspace = open_workspace(demo.old_world)
    bulk(workspace, [WEAK, UPKEEP], Operation.ADD, "1")
    assert revert(workspace, [WEAK, under(UPKEEP, "Pair[2]/iValue")]) == 2
    assert value(workspace, under(UPKEEP, "YIELD_FOOD")) == "-19"
    revert(workspace, [under(UPKEEP, "Pair/iValue"), STRONG])
    assert value(workspace, STRONG) == "2000"
    written = b"".join(workspace.files.edits.values())
    assert b"iThreshold" not in written
    assert b"EFFECTCITY" not in written
    assert b"Legendary should be rare" in written


def test_reverting_writes_the_games_value_over_another_mods(demo):
    mod = write(demo.folder / "Mine" / "ModInfo.xml", "<ModInfo/>").parent
    workspace = open_workspace(Request(mod, demo.old_world.base, (demo.old_world.path,)))
    field_edits.set_value(workspace, STRONG, "1")
    revert(workspace, [STRONG])
    assert value(workspace, STRONG) == "2000"


def test_a_list_and_a_whole_entry_are_reverted(demo):
    workspace = open_workspace(demo.civ4)
    field_edits.remove_field(workspace, under(TURNS, "GameTurnInfo[2]"))
    field_edits.move_row(workspace, under(TURNS, "GameTurnInfo"), 3)
    field_edits.add_row(workspace, TURNS)
    revert(workspace, [TURNS])
    original = workspace.baseline.entry(EPIC).root.child(TURNS.field)
    assert workspace.locate(TURNS).node == original
    assert differs(workspace, EPIC)
    revert(workspace, [EPIC])
    assert not differs(workspace, EPIC)


def test_a_new_entry_has_nothing_to_revert_to(demo):
    workspace = open_workspace(demo.old_world)
    added = entry_edits.add_entry(workspace, workspace.data.kind("culture"), "CULTURE_NEW")
    with pytest.raises(ModkitError, match="new: CULTURE_NEW"):
        revert(workspace, [added])


@needs_corpus
@pytest.mark.parametrize(("mod", "kind"), [(ADVCIV, "CivicInfo"), (SPECIALISTS, "effectcity")])
def test_a_batch_writes_what_single_edits_would(mod, kind, monkeypatch):
    def edit(is_batched):
        workspace, chance = open_workspace(mod), random.Random(1)
        data = workspace.data
        entries = data.table(kind).entries[:12]
        fields = data.kind_spec(kind).ranks
        cells = [e.address._replace(field=name) for e in entries for name in fields]
        changes = plan_bulk_edit(data, cells, Operation.ADD, "3").changes
        with monkeypatch.context() as patch:
            if is_batched:
                patch.setattr(Editor, "change_fields", partial(pytest.fail, "it fell back"))
            else:
                patch.setattr(XmlEditor, "change_fields", Editor.change_fields)
            change_cells(workspace, chance.sample(changes, 40), "Change")
        data = workspace.data
        lines = [sorted(contents.splitlines()) for contents in workspace.files.edits.values()]
        return [cells_of(data, entry) for entry in data.table(kind).entries], lines

    assert edit(is_batched=True) == edit(is_batched=False)


@needs_corpus
@pytest.mark.parametrize(("mod", "kind"), [(ADVCIV, "TechInfo"), (SPECIALISTS, "effectcity")])
def test_a_real_table_is_reverted_in_one_step(mod, kind):
    workspace = open_workspace(mod)
    entries = [entry.address for entry in workspace.baseline.table(kind).entries]
    assert revert(workspace, entries) > 10
    assert not any(differs(workspace, entry) for entry in entries)
    workspace.history.undo()
    assert not workspace.is_modified
