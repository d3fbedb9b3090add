import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.splice import Splice, difference, spliced

alike_bytes = st.text("ab", max_size=12).map(str.encode)


def test_splices_count_in_the_bytes_as_they_were_whatever_their_order():
    splices = [Splice(4, 6, b""), Splice(0, 1, b"first"), Splice(3, 3, b"+")]
    assert spliced(b"abcdefg", splices) == b"firstbc+dg"


def test_insertions_at_one_place_keep_their_order_and_precede_what_is_replaced():
    splices = [Splice(1, 2, b"B"), Splice(1, 1, b"2"), Splice(1, 1, b"1")]
    assert spliced(b"abc", splices) == b"a21Bc"


def test_splices_may_touch_but_not_overlap():
    assert spliced(b"abcd", [Splice(0, 2, b"x"), Splice(2, 4, b"y")]) == b"xy"
    with pytest.raises(ValueError, match="overlap"):
        spliced(b"abcd", [Splice(0, 3, b"x"), Splice(2, 4, b"y")])


@given(alike_bytes, alike_bytes)
def test_a_difference_is_the_shortest_splice_that_leads_from_old_to_new(old, new):
    splice = difference(old, new)
    assert spliced(old, [splice]) == new
    kept = max(
        head + tail
        for head in range(min(len(old), len(new)) + 1)
        for tail in range(min(len(old), len(new)) - head + 1)
        if old.startswith(new[:head]) and old.endswith(new[len(new) - tail :])
    )
    assert len(splice.replacement) == len(new) - kept
