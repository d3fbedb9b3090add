"""Merges of plain text that git makes without a conflict, with git's results."""

import pytest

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
