"""One element at a time, with no game. `test_merge_cases` merges whole mods."""

import re

import pytest

from modkit.merge.conflicts import Resolver, Side, ThreeWay
from modkit.merge.fields import FieldContext, FieldMerger
from modkit.merge.rows import Role
from modkit.merge.rules import FileGroup, MergeRules
from modkit.xml.comparing.fields import Shape
from parsers.xml.raw_elements import RawElement
from schemas.fields import FieldSpec, ValueType


def number(name, **options):
    return FieldSpec(name, ValueType.INTEGER, **options)


def group(name, *children, **options):
    return FieldSpec(name, ValueType.GROUP, children, **options)


ROWS = {"repeats": True}
SPEC = group(
    "E",
    *map(number, "abc"),
    group("N", number("n", **ROWS)),
    group("P", group("p", FieldSpec("k"), number("v"), keyed=True, **ROWS)),
    group("K", group("q", FieldSpec("k"), number("v"), number("w"), keyed=True, **ROWS)),
    group("R", group("r", number("v"), number("w"), **ROWS)),
    group("S", FieldSpec("s", **ROWS)),
)
PATCH = FileGroup("", is_patch=True)


def xml(short):
    """`a1` is `<a>1</a>`, `N(...)` is `<N>...</N>`, and `#x` is a comment."""
    text = re.sub(
        r"#(\w+)", r"<!--\1-->", re.sub(r"(?<![#<=\w])([a-z])(\w+)", r"<\1>\2</\1>", short)
    )
    while "(" in text:
        text = re.sub(r"(\w)\(([^()]*)\)", r"<\1>\2</\1>", text)
    return f"<E>{text}</E>"


def merged(*versions, side=Side.MINE, file_group=None):
    elements = ThreeWay(*(None if v is None else RawElement("", xml(v)) for v in versions))
    resolver = Resolver({}, side)
    context = FieldContext("f", "E", Shape((SPEC,)), file_group or FileGroup(""), Role.ENTRY)
    element = FieldMerger(MergeRules(None, None), resolver).merge(elements, context)
    found = [(conflict.field, *conflict.values) for conflict in resolver.conflicts]
    return element and element.text.replace(" ", ""), found


def plain(short):
    return None if short is None else xml(short).replace(" ", "")


@pytest.mark.parametrize(
    ("original", "one", "other", "expected"),
    [
        ("a1", "a1 b2", "a1 c3", "a1 b2 c3"),
        ("a1 b1", "a01 b2", "a3 b1", "a3 b2"),
        ("a1 b0", "a2", "a1 b3", "a2 b3"),  # Leaving a default out is no change.
        ("a1 b1", "b1", "a1", ""),
        ("a1 b1", "a2 b1", "a1 b1 #x", "a2 b1 #x"),
        ("a1 b1", "#x a1 b2", "a2 b1", "#x a2 b2"),
        ("a1", "a1 b1 #x", "a1 b1 c1", "a1 b1 #x c1"),
        ("a1 N(n1 n1)", "a1 N(n2 n1)", "a1 N(n1 n1 n3)", "a1 N(n2 n1 n3)"),
        ("a1 N(n1 n0)", "a1 N(n1)", "a1 N(n1 n2)", "a1 N(n1 n2)"),
        ("a1 S(sA)", "a1", "a1 S(sA sB)", "a1 S(sB)"),
        ("a1 S(sA sB)", "a1 S(sA)", "a1 S(sB)", "a1 S()"),
        ("a1 S(sA)", "a1", "a1 S()", "a1"),
        ("a1 S(sA)", "a1 S(sA sB)", "a1 S(sA sB sB)", "a1 S(sA sB sB)"),
        ("S(sA sB sC)", "S(sB sC sA)", "S(sB sC)", "S(sB sC)"),
        ("R(r(v1 w1))", "R(r(v9 w9) r(v2 w1))", "R(r(v1 w3))", "R(r(v9 w9) r(v2 w3))"),
        ("P(p(kA v1) p(kB v1))", "P(p(kB v1))", "P(p(kA v1) p(kB v2))", "P(p(kB v2))"),
        ("P(p(kA v0) p(kB v1))", "P(p(kB v1))", "P(p(kA v2) p(kB v1))", "P(p(kA v2) p(kB v1))"),
        ("P(p(kA v1) p(kA v2))", "P(p(kA v2))", "P(p(kA v1) p(kA v3))", "P(p(kA v3))"),
        ("K(q(kA v1 w1))", "K(q(kA v2 w1))", "K(q(kA v1 w3))", "K(q(kA v2 w3))"),
    ],
)
def test_both_changes_are_made(original, one, other, expected):
    assert merged(original, one, other) == merged(original, other, one) == (plain(expected), [])


@pytest.mark.parametrize(
    ("original", "mine", "theirs", "conflict"),
    [
        ("a1 b1", "a2 b1", "b1", ("a", "1", "2", None)),
        ("N(n1 n1)", "N(n1 n2)", "N(n1 n3)", ("N/n[2]", "1", "2", "3")),
        ("P(p(kA v1))", "P(p(kA v2))", "P(p(kA v3))", ("P/A", "1", "2", "3")),
        ("a1 P(p(kA v1))", "a1 P(p(kA v2))", "a1", ("P/A", "1", "2", None)),
        ("K(q(kA v1))", "K(q(kA v2))", "K(q(kA v3))", ("K/A/v", "1", "2", "3")),
        ("a1 b1", "a2 b1", None, ("", "a 1", "a 2", None)),
        (None, "a1 b1", "a1 c1", ("", None, "c (none); b 1", "c 1; b (none)")),
    ],
)
def test_a_conflict_names_the_field_and_its_values(original, mine, theirs, conflict):
    for side, kept in zip(Side, (mine, theirs), strict=True):
        assert merged(original, mine, theirs, side=side) == (plain(kept), [conflict])


@pytest.mark.parametrize(
    ("original", "mine", "theirs", "field"),
    [
        ("S(sA)", "S(sA sB)", "S(Text)", "S"),
        ("R(r(v1 w1))", "R(r(v2 w1))", "R()", "R/r"),
        ("R(r(v1) r(v5))", "R(r(v2) r(v5))", "R(r(v5))", "R/r"),
        ("a1 G(v1 w1)", "a1 G(v2 w1)", "a1", "G"),
        ("<S x='' y='1'>sA</S>", "<S x='' y='2'>sA</S>", "<S x='' y='3'>sA sB</S>", "S"),
    ],
)
def test_what_would_not_be_whole_in_parts_is_one_conflict(original, mine, theirs, field):
    text, conflicts = merged(original, mine, theirs)
    assert (text, [conflict[0] for conflict in conflicts]) == (plain(mine), [field])


def test_a_changed_attribute_is_merged_with_changed_children():
    versions = "<S x='' y='1'>sA</S>", "<S x='' y='1'>sA sB</S>", "<S x='' y='2'>sA</S>"
    assert merged(*versions) == (plain("<S x='' y='2'>sA sB</S>"), [])


def test_my_own_order_of_fields_stays():
    assert merged("b1 a1", "b2 a1", "b1 a3") == (plain("b2 a3"), [])


def test_my_comment_on_a_last_field_that_goes_stays():
    assert merged("a1 b1 #old", "a2 b1 #old #mine", "a1") == (plain("a2 #mine"), [])


def test_in_a_patch_a_default_is_a_value():
    assert merged("a1", "a1 b0", "a1 b2", file_group=PATCH)[1] == [("b", None, "0", "2")]
    assert merged(None, "a1", "b2", file_group=PATCH) == (plain("a1 b2"), [])


def test_comments_that_differ_only_in_their_spaces_are_no_change():
    assert merged("a1 #x b1", "a2  #x b1", "a1 b1") == (plain("a2 b1"), [])


def test_a_number_that_goes_leaves_a_zero_before_a_later_one():
    assert merged("a1 N(n1)", "a1 N(n1 n2)", "a1 N()") == (plain("a1 N(n0 n2)"), [])


def test_a_list_that_ends_empty_is_written_as_the_side_that_emptied_it_did():
    assert merged("S(sA sB)", "<S/>", "S(sB)") == (plain("<S/>"), [])
    assert merged("S(sA sB)", "S(sA sB #x)", "<S/>") == (plain("S(#x)"), [])


def test_a_row_of_defaults_is_still_a_row():
    assert merged("K(q(kA v1))", "K(q(kA v1) q(kB))", "K(q(kA v2))")[0] == plain(
        "K(q(kA v2) q(kB))"
    )
    assert merged("a0", "a00", None) == (None, [])
    assert merged("S(sA <s/>)", "S(sA <s></s>)", "S(sA)") == (plain("S(sA)"), [])


def test_a_list_that_replaces_the_games_is_divided_only_if_all_have_it():
    group = FileGroup("", is_patch=True, replaces_lists=True)
    assert merged("S(sA)", "S(sM sA)", "S(sA sT)", file_group=group) == (plain("S(sM sA sT)"), [])
    assert merged("a1", "a1 S(sM)", "a1 S(sT)", file_group=group)[1] == [("S", None, "M", "T")]


def test_a_field_that_the_schema_lacks_may_repeat():
    assert merged("uA uB", "uM uA uB", "uA uT") == (plain("uM uA uT"), [])


def test_a_keyed_row_is_followed_however_it_changes():
    versions = "K(q(kA v1 w1) q(kB v1 w1))", "K(q(kB v2 w1))", "K(q(kA v1 w1) q(kB v1 w3))"
    assert merged(*versions) == (plain("K(q(kB v2 w3))"), [])


@pytest.mark.parametrize("theirs", ["#new", ""])
def test_a_comment_that_only_they_changed_is_theirs(theirs):
    assert merged("a1 b1 #old", "a2 b1 #old", f"a1 b1 {theirs}") == (plain(f"a2 b1 {theirs}"), [])


def test_a_group_that_both_add_is_merged_by_field():
    assert merged("a1", "a1 G(v1)", "a1 G(w2)") == (plain("a1 G(w2 v1)"), [])


def test_of_a_repeated_key_the_last_goes_by_the_plain_name():
    versions = (f"P(p(kA v1) p(kA v{n}))" for n in (2, 3, 4))
    assert merged(*versions)[1] == [("P/A", "2", "3", "4")]


@pytest.mark.parametrize(
    ("rows", "field"),
    [
        ("<d n='x' v='0'/><d n='y' v='{}'/>", "y"),
        ("<d n='y' v='0'/><d n='y' v='{}'/>", "d[2]"),
        ("<d n='x'>0</d><d n='y'>{}</d>", "d[2]"),
    ],
)
def test_declarations_go_by_their_first_attribute_if_that_tells_them_apart(rows, field):
    assert [conflict[0] for conflict in merged(*map(rows.format, "123"))[1]] == [field]


def test_a_row_that_moved_is_not_also_the_one_in_its_old_place():
    assert merged("S(sA sB sC)", "S(sX sB sC sA)", "S(sB sC)") == (plain("S(sX sB sC)"), [])
