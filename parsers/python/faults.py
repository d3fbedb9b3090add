"""Why Python 2.4 refuses a file."""

from typing import NamedTuple

from parsers.splice import Splice


class Fault(NamedTuple):
    """One reason for which the whole file is refused, at an offset in its bytes."""

    offset: int
    cause: str
    advice: str = ""
    mend: Splice | None = None
    """Given where only one thing can be meant."""
    is_too_new: bool = False
    """A later Python accepts it."""

    def moved(self, distance: int) -> "Fault":
        mend = self.mend and Splice(
            self.mend.start + distance, self.mend.end + distance, self.mend.replacement
        )
        return self._replace(offset=self.offset + distance, mend=mend)


def too_new(offset: int, what: str, advice: str, mend: Splice | None = None) -> Fault:
    return Fault(offset, what, advice, mend, is_too_new=True)
