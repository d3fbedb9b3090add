"""Merges of plain text. `CASES` are those that git makes without a conflict, with its results."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modkit.merge.blocks import merge_blocks
from modkit.merge.conflicts import Resolver, Side, ThreeWay
from modkit.merge.lines import merge_lines

COMMON = "}{" * 150
CASES = {
    "lines so common that a quick matcher ignores them": (
        f"a{COMMON}z",
        f"A{COMMON}Z",
        f"a{COMMON[:150]}x{COMMON[150:]}z",
        f"A{COMMON[:150]}x{COMMON[150:]}Z",
    ),
    "both drop one of two equal lines": ("abccde", "Xbcde", "abcdY", "XbcdY"),
    "a replacement that ends like what follows": ("ab-c-d", "aX-Y-c-d", "ab-c-D", "aX-Y-c-D"),
}


@pytest.mark.parametrize("case", CASES)
def test_no_conflict(case):
    *versions, expected = ("".join(f"{letter}\n" for letter in text) for text in CASES[case])
    resolver = Resolver({}, Side.MINE)
    assert (merge_lines("a.py", ThreeWay(*versions), resolver), resolver.conflicts) == (
        expected,
        {},
    )


@pytest.mark.parametrize("merge", [merge_lines, merge_blocks])
@pytest.mark.parametrize("end", ["\r\r\n", "\r\n", "\r"])
def test_my_line_ends_stay(merge, end):
    texts = ThreeWay("a,1\nb,2\nc,3", end.join(["a,9", "b,2", "c,3"]), "a,1\r\r\nb,8\r\r\nc,3")
    assert merge("a.txt", texts, Resolver({}, Side.MINE)) == end.join(["a,9", "b,8", "c,3"])


def merged(original, mine, theirs, side=Side.MINE):
    """With a line for each letter. Gives the letters, and each conflict's place and three texts."""
    texts = ThreeWay(original, mine, theirs).each(lambda text: "".join(f"{c}\n" for c in text))
    text = merge_lines("a.py", texts, resolver := Resolver({}, side))
    found = [(c.field, *("".join(s.split()) for s in c.sources)) for c in resolver.conflicts]
    return text.replace("\n", ""), found


@pytest.mark.parametrize(
    ("original", "one", "other", "expected"),
    [
        ("abcd", "aBcd", "abCd", "aBCd"),  # Neighbours, which git would refuse.
        ("abcd", "acd", "abCd", "aCd"),
        ("abcd", "acd", "abd", "ad"),
        ("abcd", "aXbcd", "abCd", "aXbCd"),
        ("abcd", "aBcd", "abcXd", "aBcXd"),
        ("abcd", "Xabcd", "abcdY", "XabcdY"),
        ("abcd", "aXbcd", "aXbcD", "aXbcD"),
        ("abcdef", "XYabcdef", "abcdEf", "XYabcdEf"),
        ("--ab", "-ab", "--ba-", "-ba-"),  # Of the shortest diffs, only some keep these apart.
        ("-aaa", "a--aa", "-aaa-", "a--aa-"),
        ("", "", "X", "X"),
        ("ab", "", "ab", ""),
    ],
)
def test_changes_that_do_not_touch_are_both_made(original, one, other, expected):
    assert merged(original, one, other) == merged(original, other, one) == (expected, [])


@pytest.mark.parametrize(
    ("one", "other", "line", "parts"),
    [
        ("aXcd", "aYcd", 2, ("b", "X", "Y")),
        ("aXd", "abYd", 2, ("bc", "X", "bY")),
        ("aXd", "aYcd", 2, ("bc", "X", "Yc")),
        ("acd", "aYcd", 2, ("b", "", "Y")),
        ("abXcd", "abYcd", 3, ("", "X", "Y")),
        ("aXbcd", "aYcd", 2, ("b", "Xb", "Y")),  # Put in just before a change,
        ("abXcd", "aYcd", 2, ("b", "bX", "Y")),  # just after one,
        ("abXcd", "aYd", 2, ("bc", "bXc", "Y")),  # and within one.
        ("X", "YbcZ", 1, ("abcd", "X", "YbcZ")),
    ],
)
@pytest.mark.parametrize("side", Side)
def test_changes_that_touch_are_one_conflict(one, other, line, parts, side):
    was, first, second = parts
    for mine, theirs, own in ((one, other, parts), (other, one, (was, second, first))):
        kept = mine if side is Side.MINE else theirs
        assert merged("abcd", mine, theirs, side) == (kept, [(f"line {line}", *own)])


def test_a_conflict_is_placed_by_my_lines_and_the_rest_is_merged():
    assert merged("abcde", "XYabMde", "abTdE") == ("XYabMdE", [("line 5", "c", "M", "T")])


def test_a_last_line_gets_an_end_only_if_one_follows():
    texts = ThreeWay("a\nb", "A\nb", "a\nb\nc")
    assert merge_lines("a.py", texts, Resolver({}, Side.MINE)) == "A\nb\nc"


@given(*[st.text("ab}", max_size=9)] * 2)
def test_a_change_by_one_side_or_by_both_alike_is_taken_as_it_is(original, new):
    for sides in ((original, new), (new, original), (new, new)):
        assert merged(original, *sides) == (new, [])
