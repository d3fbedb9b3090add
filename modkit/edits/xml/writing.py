"""What the ways of making an XML edit hand to whoever tries them."""

from pathlib import Path

from parsers.splice import Splice

FileSplice = tuple[Path, Splice]


class NotAchievedError(Exception):
    """This way of making an edit does not give the wanted result. Its text, if any, says why."""


class HeldBackError(Exception):
    """Stops a way at its first write, when a batch only wants to know what that would be."""

    def __init__(self, splices: tuple[FileSplice, ...]) -> None:
        self.splices = list(splices)
