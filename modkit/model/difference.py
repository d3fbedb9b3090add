from typing import NamedTuple


class Difference(NamedTuple):
    """One thing that is not the same in two versions. None stands for what does not exist."""

    entry: str
    field: str
    old: str | None
    new: str | None
    text: str
    """The same, in the game's terms."""
