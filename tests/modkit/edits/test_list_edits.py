import pytest

from modkit import ModkitError
from modkit.edits import copying_fields, list_edits
from modkit.model.address import Address
from tests.helpers import opened
from tests.list_mod import add_lists

ROME, GAUL = "CIVILIZATION_ROME", "CIVILIZATION_GAUL"
TWO_UNITS = {"UNITCLASS_ARCHER": "2", "UNITCLASS_AXEMAN": "3"}


@pytest.fixture
def project(demo):
    return opened(add_lists(demo.civ4))


def at(entry, field=""):
    return Address("CivilizationInfo", entry, field)


def value(project, entry, field):
    return project.get(entry, field)["value"]


def paste(project, entry, field, text):
    copying_fields.paste(project._workspace, at(entry, field), text)
    return value(project, entry, field)


def is_one_step(project):
    return project.undo() and not project.changes()


def test_rows_are_read_however_they_are_written(project):
    parts = "<UnitClassType>{}</UnitClassType><iFreeUnits>{}</iFreeUnits>"
    row = f"<FreeUnitClass>{parts}</FreeUnitClass>"
    xml = "\n".join("\xa0\xa0" + row.format(*pair) for pair in TWO_UNITS.items())
    for text in (
        "archer 2, Axeman +3",
        "\ufeffUNITCLASS_ARCHER\t2\r\nUNITCLASS_AXEMAN\t3\r\n\r\n",
        "UNITCLASS_ARCHER,2\nUNITCLASS_AXEMAN,3",
        "arch: 2; axe = 3",
        xml,
        f"<FreeUnitClasses><!-- from a forum -->\n{xml}</FreeUnitClasses>",
    ):
        assert paste(project, GAUL, "FreeUnitClasses", text) == TWO_UNITS, text
        assert is_one_step(project)
    copying_fields.paste(project._workspace, at(GAUL), xml)
    assert value(project, GAUL, "FreeUnitClasses") == TWO_UNITS


def test_a_known_key_gets_the_new_value_and_a_new_switch_is_on(project):
    assert paste(project, ROME, "FreeUnitClasses", "settler 4") == {"UNITCLASS_SETTLER": "4"}
    assert paste(project, GAUL, "FreeTechs", "code of laws") == {"TECH_CODE_OF_LAWS": "1"}


def test_a_bad_row_is_named_and_nothing_is_added(project):
    for field, text, cause in (
        ("FreeUnitClasses", "archer 2\nzebra 1", r"row 2 \(zebra 1\): there is no UnitClassInfo"),
        ("FreeUnitClasses", "man 2", "could be UNITCLASS_AXEMAN.* UNITCLASS_SWORDSMAN"),
        ("FreeUnitClasses", "archer many", "takes a whole number"),
        ("FreeUnitClasses", "archer 1 2", "no place for '2'"),
        ("FreeUnitClasses", "<FreeUnitClass>\n<a></FreeUnitClass>", "broken in line 2"),
        ("FreeUnitClasses", "<FreeUnitClass><iFree>1</iFree></FreeUnitClass>", "no field iFree"),
        ("OurYields", "1 2 3 4", "only 3 rows"),
        ("", "archer 2", "select the list"),
    ):
        with pytest.raises(ModkitError, match=cause):
            paste(project, GAUL, field, text)
        assert not project.changes()


def test_rows_that_go_by_place_are_set_by_name_or_in_order(project):
    assert paste(project, GAUL, "OurYields", "commerce 5") == ["0", "0", "5"]
    assert paste(project, GAUL, "OurYields", "1 2") == ["1", "2", "5"]
    assert project.get(GAUL, "OurYields/iYield[2]")["title"] == "Production"
    rows = [at(GAUL, "OurYields/iYield"), at(GAUL, "OurYields/iYield[2]")]
    list_edits.remove_fields(project._workspace, rows)
    assert value(project, GAUL, "OurYields") == ["0", "0", "5"]


def test_a_list_that_needs_a_row_is_cleared_and_filled_again(project):
    workspace = project._workspace
    list_edits.clear_list(workspace, list_edits.list_at(workspace, at(ROME, "Cities/City[2]")))
    assert value(project, ROME, "Cities") == [""]
    names = ["Washington, D.C.", "New York"]
    assert paste(project, ROME, "Cities", "\n".join(names)) == names
    copying_fields.paste(workspace, at(ROME, "Cities/City"), "Boston\nSalem")
    assert value(project, ROME, "Cities") == [names[0], "Boston", "Salem", names[1]]
    project.undo()
    project.undo()
    assert is_one_step(project)


def test_values_and_rows_are_copied_to_another_entry_but_not_its_identifier(project):
    fields = ("Type", "DefaultPlayerColor", "Cities/City[3]", "FreeUnitClasses")
    chosen = [at(ROME, field) for field in (*fields, "FreeUnitClasses/FreeUnitClass")]
    parts = copying_fields.copied(project._workspace, chosen)
    copying_fields.paste_into(project._workspace, [at(GAUL)], parts)
    assert value(project, GAUL, "") == {
        "Type": GAUL,
        "DefaultPlayerColor": "PLAYERCOLOR_RED",
        "Cities": ["Alesia", "Cumae"],
        "FreeUnitClasses": {"UNITCLASS_SETTLER": "1"},
    }
    assert is_one_step(project)


def test_a_free_place_in_a_short_list_is_used(project):
    tech = Address("TechInfo", "TECH_COINAGE", "OrPreReqs")
    list_edits.clear_list(project._workspace, list_edits.list_at(project._workspace, tech))
    copying_fields.paste(project._workspace, tech, "NONE")
    copying_fields.paste(project._workspace, tech, "herding, ritual")
    assert value(project, tech.entry, tech.field) == ["TECH_HERDING", "TECH_RITUAL"]


def test_an_old_world_list_takes_rows(demo):
    project = opened(demo.old_world)
    rates = Address("effectcity", "EFFECTCITY_CULTURE_STRONG", "aiYieldRatePopulation")
    before = value(project, rates.entry, rates.field)
    copying_fields.paste(project._workspace, rates, "iron -30\nstone 5")
    wanted = before | {"YIELD_IRON": "-30", "YIELD_STONE": "5"}
    assert value(project, rates.entry, rates.field) == wanted
    assert is_one_step(project)
