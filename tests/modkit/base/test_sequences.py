import pytest
from hypothesis import given
from hypothesis import strategies as st

from modkit.base import sequences
from modkit.base.sequences import hunks, identities, longest_rising, unique_matches

LETTERS = st.text("aabbcdefg", max_size=14)


@given(LETTERS, LETTERS, st.booleans(), st.sampled_from([0, 1000]))
def test_the_hunks_lead_from_the_old_list_to_the_new(monkeypatch, old, new, backwards, most_pairs):
    monkeypatch.setattr(sequences, "_MOST_PAIRS", most_pairs)
    result = old
    for start, end, new_start, new_end in reversed(hunks(old, new, backwards=backwards)):
        assert old[start:end] != new[new_start:new_end]
        result = result[:start] + new[new_start:new_end] + result[end:]
    assert result == new


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("xaay", "xaaay", [(3, 3, 3, 4)]),
        ("aaa", "aa", [(2, 3, 2, 2)]),
        ("abab", "ababab", [(4, 4, 4, 6)]),
        ("aaa", "aXa", [(1, 2, 1, 2)]),
        ("aXa", "aaa", [(1, 2, 1, 2)]),
        ("-a--", "b--", [(0, 2, 0, 1)]),
        ("abcd", "bcda", [(0, 1, 0, 0), (4, 4, 3, 4)]),
        ("x--y", "X--Y", [(0, 1, 0, 1), (3, 4, 3, 4)]),
        ("1--2--3--", "1--3--", [(3, 6, 3, 3)]),
        ("-a-b", "-X-Y-a-b", [(1, 1, 1, 5)]),
    ],
)
def test_a_change_lies_as_low_as_it_can_in_one_piece(old, new, expected, backwards):
    assert hunks(old, new, backwards=backwards) == expected


def test_only_items_that_both_have_once_are_unique_matches():
    assert unique_matches("abbcde", "eddbaX") == {0: 5, 4: 0}


def test_new_items_are_counted_apart_from_old_ones():
    assert identities("aaba", {0: 7}) == [7, ("a", 1), ("b", 1), ("a", 2)]


def test_the_fewest_items_count_as_moved():
    assert (longest_rising([4, 0, 1, 5, 2, 3]), longest_rising([])) == ({0, 1, 2, 3}, set())
