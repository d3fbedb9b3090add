"""Changes to decoded text, as a person types them."""

from collections.abc import Sequence
from typing import NamedTuple

from parsers.splice import difference

_WIDE, _WIDTH = "utf-32-le", 4


class TextChange(NamedTuple):
    """A span of characters, and what takes its place."""

    start: int
    end: int
    text: str

    @property
    def growth(self) -> int:
        return len(self.text) - (self.end - self.start)


def change_between(old: str, new: str) -> TextChange:
    """The shortest single change that turns `old` into `new`."""
    before, after = (text.encode(_WIDE, "surrogatepass") for text in (old, new))
    splice = difference(before, after)
    head, tail = splice.start // _WIDTH, (len(before) - splice.end) // _WIDTH
    return TextChange(head, len(old) - tail, new[head : len(new) - tail])


def followed_by(changes: Sequence[TextChange], latest: TextChange, now: str) -> list[TextChange]:
    """Changes to one text, in its order, with another made after them that has given `now`.

    Only those that touch are joined, so what lies between two is never written again.
    """
    earlier, later = list[TextChange](), list[TextChange]()
    start, end = latest.start, latest.end
    shift = shift_before = shift_through = 0
    for change in changes:
        first = change.start + shift
        last, shift = first + len(change.text), shift + change.growth
        if last < latest.start:
            earlier.append(change)
            shift_before = shift_through = shift
        elif first > latest.end:
            later.append(change)
        else:
            start, end, shift_through = min(start, first), max(end, last), shift
    joined = TextChange(start - shift_before, end - shift_through, now[start : end + latest.growth])
    return [*earlier, joined, *later]
