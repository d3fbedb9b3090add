import codecs

import pytest

import modkit
from modkit import ModkitError
from modkit.edits import entry_edits, field_edits
from modkit.edits.field_edits import remove_field
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.workspace.workspace import DeclinedError
from tests.corpus import snapshot
from tests.helpers import changed_lines, opened, write
from tests.modkit.games.oldworld.writing import RATES, STOCK_RATES, STRONG, entry, rates


def test_an_inherited_value_makes_a_change_entry_with_that_value_alone(mod):
    file = mod.path / "Infos/culture-change.xml"
    before, project = file.read_bytes(), opened(mod)
    project.set("CULTURE_WEAK", "iThreshold", 120)
    assert project.save() == [file]
    added = "".join(line[1:].strip() for line in changed_lines(before, file.read_bytes()))
    assert added == "<Entry><zType>CULTURE_WEAK</zType><iThreshold>120</iThreshold></Entry>"


def test_an_existing_change_entry_is_reused_in_the_templates_order(mod):
    project = opened(mod)
    project.set("CULTURE_STRONG", "iXP", 9)
    project.set("CULTURE_STRONG", "iVP", 5)
    project.set("CULTURE_STRONG", "iThreshold", 2500)
    text = "".join(project.save()[0].read_text().split())
    assert text.count("<Entry>") == 1
    assert "--><iThreshold>2500</iThreshold><iVP>5</iVP><iXP>9</iXP>" in text


@pytest.mark.parametrize(
    ("edit", "wanted"),
    [
        (lambda p: p.set(STRONG, f"{RATES}/YIELD_IRON", -25), STOCK_RATES | {"YIELD_IRON": "-25"}),
        (lambda p: p.set(STRONG, f"{RATES}/YIELD_WOOD", -5), STOCK_RATES | {"YIELD_WOOD": "-5"}),
        (
            lambda p: p.remove(STRONG, f"{RATES}/YIELD_FOOD"),
            {"YIELD_IRON": "-10", "YIELD_STONE": "-10"},
        ),
        (lambda p: p.remove(STRONG, RATES), ""),
    ],
)
def test_editing_one_pair_keeps_the_rest_of_its_list(mod, edit, wanted):
    project = opened(mod)
    assert edit(project) == []
    assert len(project.save()) == 1
    assert opened(mod).get(STRONG, RATES)["value"] == wanted


def test_an_omitted_list_of_sub_pairs_is_built_from_its_keys(mod):
    write(mod.path / "Infos/effectCity-add.xml", entry("", "<aaiCultureYield/>"))
    project = opened(mod)
    for key, value in (("YIELD_FOOD", 1), ("YIELD_IRON", 2)):
        project.set(STRONG, f"aaiCultureYield/CULTURE_WEAK/{key}", value)
    project.save()
    found = opened(mod).get(STRONG, "aaiCultureYield")["value"]
    assert found == {"CULTURE_WEAK": {"YIELD_FOOD": "1", "YIELD_IRON": "2"}}


def test_an_own_append_is_edited_in_place_but_cannot_hide_the_games_pair(mod):
    append = write(mod.path / "Infos/effectCity-append.xml", entry(STRONG, rates(YIELD_IRON=-1)))
    project = opened(mod)
    project.set(STRONG, f"{RATES}/YIELD_IRON", -2)
    assert project.save() == [append]
    project.remove(STRONG, f"{RATES}/YIELD_IRON")
    project.save()
    assert opened(mod).get(STRONG, RATES)["value"] == {"YIELD_FOOD": "-30", "YIELD_STONE": "-10"}


def test_a_change_wipes_out_appends_whatever_the_load_order(mod, spice):
    write(mod.path / "Infos/effectCity-change.xml", entry(STRONG, rates(YIELD_FOOD=0)))
    later = modkit.open(spice, base=mod.base, mods=[mod.path])
    assert later.get(STRONG, RATES)["value"] == {"YIELD_FOOD": "0"}


def test_copying_another_mods_identifier_is_warned_of_and_can_be_declined(mod, spice):
    project = opened(mod, mods=[spice])
    [warning] = project.remove(STRONG, f"{RATES}/YIELD_FOOD")
    assert "YIELD_SPICE from the mod Spice" in warning
    assert project.get(STRONG, RATES)["value"] == {
        "YIELD_IRON": "-10",
        "YIELD_STONE": "-10",
        "YIELD_SPICE": "-5",
    }
    project.undo()
    project._workspace.confirm = lambda warnings: False
    with pytest.raises(DeclinedError):
        remove_field(project._workspace, project._address(STRONG, f"{RATES}/YIELD_FOOD"))
    assert project.changes() == {}


def test_a_clone_holds_the_merged_values_and_goes_last(mod):
    project = opened(mod)
    assert project.add("culture", "CULTURE_MYTHIC", clone="CULTURE_STRONG") == []
    assert project.save() == [mod.path / "Infos/culture-add.xml"]
    assert list(opened(mod).preview("culture_thresholds")["result"].items())[-1] == (
        "CULTURE_MYTHIC",
        3000,
    )


def test_a_place_among_the_games_entries_needs_a_copy_of_its_file(mod):
    workspace = open_workspace(mod)
    project = modkit.Project(workspace)
    [warning] = project.add("culture", "CULTURE_MODEST", clone="CULTURE_WEAK", after="CULTURE_WEAK")
    assert "whole copy of culture.xml" in warning
    entry_edits.move_entry(workspace, Address("culture", "CULTURE_STRONG"), 0)
    assert project.save() == [mod.path / "Infos/culture.xml"]
    thresholds = opened(mod).preview("culture_thresholds")["result"]
    assert list(thresholds.values()) == [3000, 100, 100, 500, 5000]


def test_deleting_an_inherited_entry_lists_it_in_the_removal_file(mod):
    project = opened(mod)
    project.remove("YIELD_IRON")
    assert project.save() == [mod.path / "Infos/remove.xml"]
    again = opened(mod)
    assert list(again.get(STRONG, RATES)["value"]) == ["YIELD_FOOD", "YIELD_STONE"]
    with pytest.raises(ModkitError, match="never loads"):
        again.add("yield", "YIELD_IRON")


def test_a_new_text_file_has_a_byte_order_mark_and_plain_letters(mod):
    project = opened(mod)
    project.set("TEXT_CULTURE_WEAK", "en-US", "弱い")
    data = project.save()[0].read_bytes()
    assert data.startswith(codecs.BOM_UTF8)
    assert "<en-US>弱い</en-US>".encode() in data


def test_removing_the_mods_own_value_brings_back_the_games(mod):
    before, project = snapshot(mod.path), opened(mod)
    project.set("CULTURE_WEAK", "iThreshold", 7)
    project.remove("CULTURE_WEAK", "iThreshold")
    assert project.get("CULTURE_WEAK", "iThreshold")["value"] == "100"
    assert (project.save(), snapshot(mod.path)) == ([], before)


def test_copies_keep_attributes_and_comments(mod):
    subjects = '<Subjects><!-- who --><Subject alias="Heir"><Type>A</Type></Subject></Subjects>'
    write(mod.path / "Infos/eventStory-add.xml", entry("EVENT_A", subjects))
    write(mod.path / "Infos/eventStory-change.xml", entry("EVENT_A", "<iWeight>2</iWeight>"))
    workspace = open_workspace(mod)
    modkit.Project(workspace).add("eventstory", "EVENT_B", clone="EVENT_A")
    field_edits.add_row(workspace, Address("eventstory", "EVENT_B", "Subjects"))
    text = workspace.save()[0].read_text()
    assert (text.count('alias="Heir"'), text.count("<!-- who -->"), text.count("iWeight>2")) == (
        2,
        2,
        1,
    )


def test_an_own_entry_is_renamed_in_all_its_files(mod):
    write(mod.path / "Infos/unit-add.xml", entry("UNIT_A"))
    write(mod.path / "Infos/unit-change.xml", entry("UNIT_A", "<iCost>2</iCost>"))
    project = opened(mod)
    project.set("UNIT_A", "zType", "UNIT_B")
    assert (len(project.save()), opened(mod).get("UNIT_B", "iCost")["value"]) == (2, "2")


def test_writing_a_list_past_a_broken_append_is_refused(mod):
    write(mod.path / "Infos/effectCity-append.xml", entry(STRONG, rates(YIELD_WOOD=-5))[:-2])
    with pytest.raises(ModkitError, match=r"effectCity-append\.xml:1: .*Mend that first"):
        opened(mod).remove(STRONG, f"{RATES}/YIELD_FOOD")


def test_a_dry_run_does_not_take_another_mods_change_file_for_its_own(mod, spice):
    project = modkit.open(spice, base=mod.base, mods=[mod.path])
    project.set("CULTURE_WEAK", "iVP", 3)
    [change] = project.changes().values()
    assert change.startswith("--- (no file)")


def test_a_broken_change_file_is_never_written_over(mod):
    file = write(mod.path / "Infos/culture-change.xml", "<Root>\n<!-- a -- b -->\n</Root>")
    project = opened(mod)
    assert project.get("CULTURE_STRONG", "iThreshold")["value"] == "2000"
    with pytest.raises(ModkitError, match=r"culture-change\.xml:2: not well-formed"):
        project.set("CULTURE_STRONG", "iThreshold", 1)
    assert (project.save(), file.read_text()) == ([], "<Root>\n<!-- a -- b -->\n</Root>")
