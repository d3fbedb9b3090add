"""The stock DLL's second reading of a file, which gives prerequisites to the wrong entries.

Entries that name their own kind, such as technologies, are read twice. The second pass of
`CvXMLLoadUtility::SetGlobalClassInfo` pairs the file's nth entry with the table's nth. That is the
same entry only in the table's first file, and only up to a repeated Type.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class SecondRead(NamedTuple):
    """An element from which the second pass reads an entry's prerequisites."""

    entry: str
    """The one that the element defines."""
    definition: int
    """Which of that entry's definitions it is, from 0."""
    loaded: int
    """The table's length at the time. A Type beyond that is not known yet, and is dropped."""


def second_reads(files: Iterable[Sequence[str]]) -> dict[str, list[SecondRead]]:
    """For each entry in the table's order, the elements read for it. A later one wins.

    `files` has the Types of each file's entries, in reading order.
    """
    table: dict[str, list[SecondRead]] = {}
    defined: Counter[str] = Counter()
    for names in files:
        table |= {name: [] for name in names}  # A repeated Type keeps its place and nothing else.
        recipients = iter(table.values())
        for name in names:
            next(recipients, []).append(SecondRead(name, defined[name], len(table)))
            defined[name] += 1
    return table
