import pytest

from schemas.civ4.field_help import EXPLAINED_TABLES, help_in
from schemas.civ4.meanings import describe_field
from schemas.fields import FieldSpec, ValueType, label_of_tag


@pytest.mark.parametrize(
    ("tag", "label"),
    [
        ("iCityAttackMod", "City attack modifier"),
        ("bNoAIRaze", "No AI raze"),
        ("AndPreReqs", "And prerequisites"),
        ("aaiTerrainYieldModifier", "Terrain yield modifier"),
        ("stored_date", "Stored date"),
        ("@alias", "Alias"),
        ("zh-CN", "zh-CN"),
        ("12", "12"),
    ],
)
def test_any_tag_has_a_readable_label(tag, label):
    assert label_of_tag(tag) == label


@pytest.mark.parametrize("table", EXPLAINED_TABLES)
def test_each_line_of_help_is_whole_and_its_label_is_the_only_one(table):
    lines = help_in(table).values()
    assert all(line.label and line.section and line.text.endswith(".") for line in lines)
    assert len({(line.section, line.label) for line in lines}) == len(lines)


def test_a_lists_unit_goes_to_its_numbers_and_a_namesake_in_a_row_gets_nothing():
    row = FieldSpec("iCommerce", ValueType.INTEGER, repeats=True)
    row = describe_field(row, "BuildingInfo", "CommerceModifiers")
    whole = FieldSpec("CommerceModifiers", ValueType.GROUP, (row,))
    whole = describe_field(whole, "BuildingInfo", "BuildingInfo")
    assert (whole.label, whole.row.unit.label) == ("Commerce bonus", "%")
    assert whole.row.named_by == "CommerceInfo"
    inner = FieldSpec("iExperience", ValueType.INTEGER)
    assert not describe_field(inner, "BuildingInfo", "DomainFreeExperience").help
