import pytest

from modkit.merge.conflicts import Side, ThreeWay
from modkit.merge.order import merged_order


def refuse(key, after):
    raise AssertionError(f"asked about {key}")


@pytest.mark.parametrize(
    ("original", "mine", "theirs", "expected"),
    [
        ("abc", "abcM", "Tabc", "TabcM"),
        ("abc", "ac", "abTc", "aTc"),
        ("abcd", "bcda", "abcd", "bcda"),
        ("abcd", "abcd", "bcda", "bcda"),
        ("abcdef", "bcadef", "abcefd", "bcaefd"),
        ("abcd", "bcda", "aTbcd", "Tbcda"),  # What follows an item does not move with it,
        ("abcd", "bcda", "bcdaT", "bcdaT"),  # unless they moved it alike.
        ("abcd", "bcdMa", "bcda", "bcdMa"),
    ],
)
def test_without_a_conflict(original, mine, theirs, expected):
    lists = ThreeWay(original, mine, theirs)
    assert "".join(merged_order(lists, sorted(expected), refuse)) == expected


@pytest.mark.parametrize(("side", "expected"), [(Side.MINE, "bcade"), (Side.THEIRS, "bcdea")])
def test_an_item_that_both_moved_is_asked_about(side, expected):
    def settle(key, after):
        assert (key, after) == ("a", (None, "c", "e"))
        return side

    assert "".join(merged_order(ThreeWay("abcde", "bcade", "bcdea"), "abcde", settle)) == expected


def test_an_item_from_elsewhere_comes_last():
    assert merged_order(ThreeWay("ab", "ab", "ab"), "Xab") == [*"abX"]
