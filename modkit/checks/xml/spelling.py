"""Which known name an unknown one was meant to be."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from modkit.base.errors import closest
from modkit.xml.index import packed, unpacked

_DIGITS = re.compile(r"\d")
_LEAST_LIKENESS = 70
_ROUNDING = 0.001


class Suggestion(NamedTuple):
    """The known name that an unknown one was probably meant to be."""

    name: str
    is_certain: bool
    """Only the letter case is wrong."""


class NearMatch(NamedTuple):
    """How near a name comes to those of a list that lacks it."""

    suggestion: Suggestion | None
    is_typo: bool
    is_miscased: bool


def suggest(written: str, names: Iterable[str]) -> Suggestion | None:
    known = list(names)
    same_letters = [name for name in known if name.lower() == written.lower()]
    name = same_letters[0] if same_letters else _nearest(written, known)
    return None if name in (None, written) else Suggestion(str(name), len(same_letters) == 1)


def _nearest(written: str, names: list[str]) -> str | None:
    """A long shared beginning, such as TXT_KEY_UNIT_, makes no two names alike."""
    name = closest(written, names)
    mine, theirs = written.split("_"), (name or "").split("_")
    while mine[1:] and theirs[1:] and mine[0] == theirs[0]:
        mine, theirs = mine[1:], theirs[1:]
    return name if name and closest("_".join(mine), ["_".join(theirs)]) else None


def is_typo(name: str, known: Collection[str]) -> bool:
    """One letter away from a known name. Another number is a sibling, not a typo."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = [other for other in known if abs(len(other) - len(name)) < 2]
    match = process.extractOne(name, near, scorer=OSA.distance, processor=str.lower, score_cutoff=1)
    return match is not None and (
        name.lower() == match[0].lower() or _DIGITS.sub("", name) != _DIGITS.sub("", match[0])
    )


class SpellChecker:
    """A long list of names, prepared for being asked about many others."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._lowered = packed(["", *self._names]).lower()
        self._by_length: dict[int, tuple[list[str], list[int]]] = defaultdict(lambda: ([], []))
        """The names in lower case, and their positions."""
        for position, word in enumerate(unpacked(self._lowered)[1:]):
            words, positions = self._by_length[len(word)]
            words.append(word)
            positions.append(position)

    def near_match(self, written: str, *, same_length: bool = False) -> NearMatch:
        """`same_length` leaves out the names that are two letters longer or shorter, or more."""
        word = written.lower()
        lengths = sorted(self._by_length, key=lambda length: abs(length - len(word)))
        close = [length for length in lengths if abs(length - len(word)) < 2]
        lengths = close if same_length else lengths
        typos = [*self._within_a_typo(word, close)]
        positions = {*typos, *self._best(word, lengths, typos)}
        # For these few, the answers are the same as for all.
        near = [self._names[position] for position in sorted(positions)]
        return NearMatch(
            suggest(written, near), is_typo(written, near), word in map(str.lower, near)
        )

    def _within_a_typo(self, word: str, lengths: Iterable[int]) -> Iterator[int]:
        """A wrong letter, like two that are swapped, takes one deletion and one insertion."""
        from rapidfuzz import process
        from rapidfuzz.distance import Indel

        for words, positions in map(self._by_length.__getitem__, lengths):
            found = process.extract(word, words, scorer=Indel.distance, score_cutoff=2, limit=None)
            yield from (positions[number] for _, _, number in found)

    def _best(self, word: str, lengths: Sequence[int], typos: Sequence[int]) -> list[int]:
        """What `closest` may choose. A good match rules out the names of most other lengths."""
        from rapidfuzz import fuzz, process

        scores = (fuzz.ratio(word, self._names[position].lower()) for position in typos)
        best, least = [], max(_LEAST_LIKENESS, max(scores, default=0) - _ROUNDING)
        for length in lengths:
            words, positions = self._by_length[length]
            if typos and abs(length - len(word)) < 2:
                continue  # None of these is more alike than a typo.
            if 200 * min(length, len(word)) >= least * (length + len(word)) and (
                match := process.extractOne(word, words, scorer=fuzz.ratio, score_cutoff=least)
            ):
                best.append(positions[match[2]])
                least = match[1] - _ROUNDING
        return best if best or least > _LEAST_LIKENESS else self._first_completion(word, lengths)

    def _first_completion(self, word: str, lengths: Sequence[int]) -> list[int]:
        for match in re.finditer(f"\0{re.escape(word)}[^\0]*", self._lowered):
            if len(match[0]) - 1 in lengths:
                return [self._lowered.count("\0", 0, match.start())]
        return []
