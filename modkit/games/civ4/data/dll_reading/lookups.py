"""The fields whose values a mod's code looks up as names."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Lookup(NamedTuple):
    """How the code takes the name in a tag."""

    kind: str | None
    """The table that it points into, if the code shows that."""
    is_list: bool
    """The tag may hold rows, each of which is a name or starts with one."""


Lookups = Mapping[tuple[str, str], Lookup]
"""By the entry's field that a tag is or lies in, and the tag."""
IN_A_PART = ""
"""Stands for the field, where a sub-object reads the tag."""


def lookup_at(lookups: Lookups, path: Sequence[str], *, is_first: bool) -> Lookup | None:
    """For the tags from an entry to a value, which may be the first in its parent."""
    for field in (path[0], IN_A_PART) if path[1:] else path:
        if own := lookups.get((field, path[-1])):
            return own
        for holder in reversed(path[-3:-1] if is_first else ()):
            if (found := lookups.get((field, holder))) and found.is_list:
                return found
    return None
