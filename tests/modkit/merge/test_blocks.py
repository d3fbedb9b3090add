import pytest

from modkit.merge.blocks import merge_blocks
from modkit.merge.conflicts import Resolver, Side, ThreeWay


def merged(*texts, side=Side.MINE):
    """With a line for each word."""
    lines = ThreeWay(*("".join(f"{word}\n" for word in text.split()) for text in texts))
    text = merge_blocks("f", lines, resolver := Resolver({}, side))
    return " ".join(text.split()), [(c.subject, *c.values) for c in resolver.conflicts]


def unit(*values):
    return f" BeginUnit {' '.join(f'{k}={v}' for k, v in zip('ABCD', values, strict=True))} EndUnit"


def game(settings):
    return f"BeginGame {settings} EndGame"


@pytest.mark.parametrize(
    ("original", "one", "other", "expected"),
    [
        ("a,1,1", "a,2,1", "a,1,3", "a,2,3"),
        ("a,1 b,1", "x,2 b,1", "a,1 y,3", "x,2 y,3"),
        ("a,1,1", "b,2,1", "a,1,3", "b,2,3"),  # However unlike it is, a row goes by its position.
        ("a,1 a,1", "a,2 a,1", "a,1 a,3", "a,2 a,3"),
        ("a,1,1 z", "n,0,0 a,2,1 z", "a,1,3 z", "n,0,0 a,2,3 z"),
        ("a,1 b,1 c,1", "b,1 c,1 a,1", "a,2 b,1 c,1", "b,1 c,1 a,2"),
        ("a b", "a n b", "a n n b", "a n n b"),
        ("a b c", "b c", "a b", "b"),
        (game("A=1 B=1"), game("B=1 A=2"), game("A=1 B=3"), game("B=3 A=2")),
        (game("A=1 x,1"), game("B=1 x,1"), game("A=1 x,2"), game("B=1 x,2")),
        (
            unit(*"1111"),
            unit(*"0000") + unit(*"2111"),
            unit(*"1113"),
            unit(*"0000") + unit(*"2113"),
        ),
        (unit(*"1111"), unit(*"2211"), unit(*"1113"), unit(*"2213")),
    ],
)
def test_both_changes_are_made(original, one, other, expected):
    assert merged(original, one, other) == merged(original, other, one) == (expected.strip(), [])


@pytest.mark.parametrize(
    ("original", "mine", "theirs", "conflict"),
    [
        ("a,1,1", "a,2,1", "a,3,1", ("a column 2", "1", "2", "3")),
        ("a", "b", "c", ("a", "a", "b", "c")),
        ("a,1", "a,2", "a,1,1", ("a", "a,1", "a,2", "a,1,1")),
        ("z a", "z b", "z", ("a", "a", "b", None)),
        (game("A=1"), game("A=2"), game("A=3"), ("Game A", "A=1", "A=2", "A=3")),
        (game("A=1,B=1"), game("A=1,B=2"), game("A=1,B=3"), ("Game B", "B=1", "B=2", "B=3")),
        (game(""), game("A=2"), game("A=3"), ("Game A", None, "A=2", "A=3")),
    ],
)
def test_the_smallest_thing_that_both_changed_is_the_conflict(original, mine, theirs, conflict):
    for side, kept in zip(Side, (mine, theirs), strict=True):
        assert merged(original, mine, theirs, side=side) == (kept, [conflict])


def test_a_unit_that_replaces_another_does_not_get_its_edits():
    text, [(subject, *_, theirs)] = merged(*(unit(*each) for each in ("1111", "2111", "0001")))
    assert (subject, theirs, "A=0 B=0 C=0 D=1" in text) == ("Unit", None, True)


def test_spaces_around_a_cell_are_no_conflict():
    texts, resolver = ThreeWay("a,1,1\n", "a, 1,2\n", "a,3,1\n"), Resolver({}, Side.MINE)
    assert (merge_blocks("f", texts, resolver), resolver.conflicts) == ("a,3,2\n", {})


def test_my_mixed_line_ends_stay():
    texts = ThreeWay("a\nb\nc\n", "a\r\nb\nc\n", "a\nb\nC\n")
    assert merge_blocks("f", texts, Resolver({}, Side.MINE)) == "a\r\nb\nC\r\n"


def test_a_last_line_without_an_end_is_still_a_line():
    texts = ThreeWay("a\nb", "A\nb", "a\nb\nc")
    assert merge_blocks("f", texts, Resolver({}, Side.MINE)) == "A\nb\nc"


def test_a_key_that_a_block_repeats_keeps_all_its_lines():
    versions = "A=1 A=2", "A=1 A=2 A=3", "A=0 A=2", "A=0 A=2 A=3"
    *texts, expected = map(game, versions)
    assert merged(*texts) == (expected, [])


def test_a_row_is_never_taken_for_a_setting_or_for_a_row_that_moved():
    assert merged("a,1 z", "K=1 z", "a,2 z")[1] == [("a", "a,1", None, "a,2")]
    assert merged("K=1 z", "a,1 z", "K=2 z")[1] == [("K", "K=1", None, "K=2")]
    assert merged("a,1 z y b,1", "b,1 z y", "a,2 z y b,1")[1] == [("a", "a,1", None, "a,2")]
    assert merged("a,1 z y", "b,1 z y a,1", "a,2 z y") == ("b,1 z y a,2", [])


def test_one_new_unit_stands_for_one_old_one_at_most():
    old, mine = unit(*"1111") + unit(*"1112"), unit(*"1110")
    text, conflicts = merged(old, mine, unit(*"5111") + unit(*"1112"))
    assert (text, conflicts) == (unit(*"5110").strip(), [])
