"""An edit to an inherited list hides no other row, and one that is set back leaves nothing."""

import pytest

import modkit
from modkit import ModkitError
from modkit.edits import entry_edits, field_edits, reverting
from modkit.edits.comment_edits import set_comment
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from tests.corpus import snapshot
from tests.helpers import opened, write
from tests.modkit.games.oldworld.writing import (
    RATES,
    STOCK_RATES,
    STRONG,
    entry,
    in_game,
    items,
    packed,
    rates,
)

IRON, WOOD = f"{RATES}/YIELD_IRON", f"{RATES}/YIELD_WOOD"
SUB_PAIRS = (
    "<aaiCultureYield><Pair><zIndex>CULTURE_WEAK</zIndex>"
    "<SubPair><zSubIndex>YIELD_FOOD</zSubIndex><iValue>1</iValue></SubPair>"
    "<SubPair><zSubIndex>YIELD_IRON</zSubIndex><iValue>2</iValue></SubPair>"
    "</Pair></aaiCultureYield>"
)


def at(field):
    return Address("effectcity", STRONG, field)


def test_pairs_go_into_one_append_entry_and_keep_another_mods_rows(mod, spice):
    project = opened(mod)
    project.set(STRONG, IRON, -25)
    project.set(STRONG, WOOD, -5)
    [file] = project.save()
    assert file.name == "effectCity-append.xml"
    assert packed(file).endswith(entry(STRONG, rates(YIELD_IRON=-25, YIELD_WOOD=-5)))
    assert opened(mod, mods=[spice]).get(STRONG, RATES)["value"] == STOCK_RATES | {
        "YIELD_IRON": "-25",
        "YIELD_WOOD": "-5",
        "YIELD_SPICE": "-5",
    }


def test_many_pairs_at_once_are_appended_too(mod):
    workspace = open_workspace(mod)
    field_edits.set_values(workspace, [(at(IRON), "-25"), (at(WOOD), "-5")], "Set")
    [file] = workspace.save()
    assert packed(file).endswith(entry(STRONG, rates(YIELD_IRON=-25, YIELD_WOOD=-5)))


def test_only_the_edited_sub_pairs_are_appended_and_set_back(demo):
    in_game(demo, "bonus.xml", {"BONUS_A": SUB_PAIRS})
    project, path = opened(demo.old_world), "aaiCultureYield/CULTURE_WEAK"
    project.set("BONUS_A", f"{path}/YIELD_IRON", 3)
    project.set("BONUS_A", f"{path}/YIELD_WOOD", 4)
    [file] = project.save()
    assert [packed(file).count(word) for word in ("<Pair>", "<SubPair>", "FOOD")] == [1, 2, 0]
    project.set("BONUS_A", f"{path}/YIELD_IRON", 2)
    project.save()
    assert "IRON" not in packed(file)
    values = project.get("BONUS_A", path)["value"]
    assert [row["iValue"] for row in values["SubPair"]] == ["1", "2", "4"]


def test_an_item_at_the_end_is_appended_but_another_item_needs_a_change(demo):
    in_game(demo, "tech.xml", {"TECH_A": items("aeNames", "A", "B")})
    project = opened(demo.old_world)
    project.set("TECH_A", "aeNames/zValue[3]", "C")
    [append] = project.save()
    assert packed(append).endswith(entry("TECH_A", items("aeNames", "C")))
    project.set("TECH_A", "aeNames/zValue[1]", "Z")
    project.save()
    assert not append.exists()
    change = append.with_name("tech-change.xml")
    assert packed(change).endswith(entry("TECH_A", items("aeNames", "Z", "B", "C")))


def test_a_list_that_a_loaded_mod_changes_is_changed_not_appended_to(mod, spice):
    write(spice / "Infos/effectCity-change.xml", entry(STRONG, rates(YIELD_FOOD=-1)))
    project = opened(mod, mods=[spice])
    project.set(STRONG, WOOD, -5)
    assert [file.name for file in project.save()] == ["effectCity-change.xml"]
    assert project.get(STRONG, RATES)["value"] == {"YIELD_FOOD": "-1", "YIELD_WOOD": "-5"}


def set_to(field, value):
    return lambda workspace: field_edits.set_value(workspace, at(field), value)


def set_many(field, value):
    return lambda workspace: field_edits.set_values(workspace, [(at(field), value)], "Set")


def remove(field):
    return lambda workspace: field_edits.remove_field(workspace, at(field))


def revert(field):
    return lambda workspace: reverting.revert(workspace, [at(field)])


def move(offset, row):
    return lambda workspace: field_edits.move_row(workspace, at(f"{RATES}/Pair[{row}]"), offset)


@pytest.mark.parametrize(
    ("edit", "back"),
    [
        (set_to(IRON, "-25"), set_to(IRON, "-10")),
        (set_to(IRON, "-25"), set_many(IRON, "-10")),
        (set_to(IRON, "-25"), revert(f"{RATES}/Pair[2]")),
        (set_to(IRON, "-25"), revert("")),
        (set_to(WOOD, "-5"), remove(WOOD)),
        (set_to(WOOD, "0"), revert(f"{RATES}/Pair[4]")),
        (remove(IRON), set_to(IRON, "-10")),
        (remove(IRON), revert(RATES)),
        (remove(RATES), remove(RATES)),
        (move(1, 1), move(-1, 2)),
        (set_to("Name", "TEXT_CULTURE_WEAK"), revert("Name")),
    ],
)
def test_a_value_that_is_set_back_leaves_nothing(mod, edit, back):
    before = snapshot(mod.path)
    for step in (edit, back):
        assert (snapshot(mod.path) == before) == (step is edit)
        workspace = open_workspace(mod)
        step(workspace)
        workspace.save()
    assert snapshot(mod.path) == before


def test_a_single_value_that_is_set_back_leaves_nothing(mod):
    project = opened(mod)
    project.set("CULTURE_WEAK", "iThreshold", 7)
    project.set("CULTURE_WEAK", "iThreshold", 100)
    assert project.changes() == {}


def test_setting_one_pair_back_keeps_the_others_as_they_are_written(mod):
    written = rates(YIELD_FOOD=-30, YIELD_IRON=-1, YIELD_WOOD=-5)
    file = write(mod.path / "Infos/effectCity-append.xml", entry(STRONG, written))
    project = opened(mod)
    project.set(STRONG, IRON, -10)
    project.save()
    assert packed(file) == entry(STRONG, rates(YIELD_FOOD=-30, YIELD_WOOD=-5))


def test_a_copied_list_goes_when_it_is_set_back_but_its_comments_stay(mod, spice):
    written = rates(YIELD_FOOD=-30, YIELD_IRON=-1, YIELD_STONE=-10)
    written = written.replace("<Pair>", "<!--cheaper?--><Pair>", 1)
    file = write(mod.path / "Infos/effectCity-change.xml", entry(STRONG, written))
    project = opened(mod)
    project.set(STRONG, IRON, -10)
    project.save()
    assert packed(file) == entry(STRONG, "<!--cheaper?-->")
    assert opened(mod, mods=[spice]).get(STRONG, f"{RATES}/YIELD_SPICE")["value"] == "-5"


def test_a_comment_on_an_inherited_list_never_copies_all_of_it(mod):
    workspace = open_workspace(mod)
    with pytest.raises(ModkitError, match="copy of the whole list"):
        set_comment(workspace, at(RATES), "why")
    set_comment(workspace, at(IRON), "why")
    [file] = modkit.Project(workspace).save()
    assert file.name == "effectCity-append.xml"
    assert ("why" in packed(file), "FOOD" in packed(file)) == (True, False)


def test_a_copy_of_the_games_file_goes_once_the_order_is_the_games_again(mod):
    workspace, strong = open_workspace(mod), Address("culture", "CULTURE_STRONG")
    entry_edits.move_entry(workspace, strong, 0)
    entry_edits.move_entry(workspace, strong, 2)
    assert not workspace.is_modified
    project = modkit.Project(workspace)
    project.add("culture", "CULTURE_MODEST", after="CULTURE_WEAK")
    project.remove("CULTURE_MODEST")
    assert not workspace.is_modified
