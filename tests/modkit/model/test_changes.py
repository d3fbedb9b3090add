"""Paths into an entry's tree, and the changes made through them."""

import pytest

from modkit import ModkitError
from modkit.model.changes import Move, Remove, setting
from modkit.model.nodes import Node, plain
from modkit.model.paths import locate, path_to
from schemas.fields import FieldSpec, ValueType

NUMBER, GROUP = ValueType.INTEGER, ValueType.GROUP
PAIR = FieldSpec(
    "Pair", GROUP, (FieldSpec("zIndex"), FieldSpec("iValue", NUMBER)), repeats=True, keyed=True
)
UNIT = FieldSpec(
    "Unit",
    GROUP,
    (
        FieldSpec("Type"),
        FieldSpec("iCost", NUMBER),
        FieldSpec("Names", GROUP, (FieldSpec("Name", repeats=True),)),
        FieldSpec("Yields", GROUP, (PAIR,)),
    ),
)
ARCHER = Node(
    "Unit", "", (Node("Type", "ARCHER"), Node("Names", "", (Node("Name", "a"), Node("Name", "b"))))
)


def after_setting(path, text, root=ARCHER):
    return setting(locate(root, UNIT, path), text).applied_to(root)


def test_an_omitted_field_is_added_where_the_schema_puts_it():
    assert [child.tag for child in after_setting("iCost", "25").children] == [
        "Type",
        "iCost",
        "Names",
    ]


def test_rows_count_from_1_and_the_next_number_adds_one():
    assert plain(after_setting("Names/Name[2]", "x"), UNIT)["Names"] == ["a", "x"]
    assert plain(after_setting("Names/Name[3]", "x"), UNIT)["Names"] == ["a", "b", "x"]
    assert path_to(ARCHER, (1, 1)) == "Names/Name[2]"


def test_a_pair_goes_by_its_key():
    added = after_setting("Yields/FOOD", "2")
    assert plain(added, UNIT)["Yields"] == {"FOOD": "2"}
    assert plain(after_setting("Yields/FOOD", "3", added), UNIT)["Yields"] == {"FOOD": "3"}


def test_moving_and_removing_leave_the_old_tree_as_it_was():
    assert plain(Move((1, 0), 1).applied_to(ARCHER), UNIT)["Names"] == ["b", "a"]
    assert plain(Remove((1, 0)).applied_to(ARCHER), UNIT)["Names"] == ["b"]
    assert plain(ARCHER, UNIT)["Names"] == ["a", "b"]


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("iCots", "1", "Did you mean iCost"),
        ("Names/Name[4]", "x", "has 2, counted from 1"),
        ("Names/Name[0]", "x", "has 2, counted from 1"),
        ("Names", "x", "holds other fields"),
        ("iCost", "1.5", "takes a whole number"),
    ],
)
def test_what_does_not_fit_is_refused_with_the_cause(path, text, cause):
    with pytest.raises(ModkitError, match=cause):
        after_setting(path, text)
