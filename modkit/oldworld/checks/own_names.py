"""Names that the mod itself coined. No other version of the game can explain their absence."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from modkit.oldworld.checks.catalogue import OldWorldCatalogue
from modkit.oldworld.merge import mode_of
from modkit.xml.checking.roster import unpacked
from modkit.xml.checking.spelling import Likeness
from parsers.oldworld.filenames import Mode
from schemas.oldworld.meanings import TEXT_TABLES

_MOST_WRONG_LETTERS = 2


class OwnNames:
    """The identifiers that the mod adds and the game lacks."""

    def __init__(self, mod: OldWorldCatalogue, stock: OldWorldCatalogue) -> None:
        self._mod, self._stock = mod, stock

    def include(self, name: str, likeness: Likeness) -> bool:
        """Whether a missing name is nearly one of these, or is built on one."""
        from rapidfuzz.distance import OSA

        nearest = likeness.suggestion.name if likeness.suggestion else ""
        if nearest in self._kinds and OSA.distance(name, nearest) <= _MOST_WRONG_LETTERS:
            return True
        return any(part in self._stems and self._is_new(part) for part in _parts(name))

    @cached_property
    def _kinds(self) -> dict[str, str]:
        """A file that replaces the game's may be a copy from another version, and is left out."""
        return {
            name: kind
            for kind in self._mod.kinds
            for source, digest in self._mod.top_layer(kind)
            if mode_of(source) is Mode.ADD
            for name in unpacked(digest.ids)
            if name not in self._stock.roster(kind).ids
        }

    @cached_property
    def _stems(self) -> set[str]:
        """Each whole, and without its table's prefix. A text may be for another version's entry."""
        names = [name for name, kind in self._kinds.items() if kind not in TEXT_TABLES]
        return {*names, *(name.partition("_")[2] for name in names)}

    def _is_new(self, words: str) -> bool:
        """The game's own names share words such as WARRIOR, and so may those of later versions."""
        return f"_{words}_" not in self._games_words

    @cached_property
    def _games_words(self) -> str:
        names = (name for kind in self._stock.kinds for name in self._stock.roster(kind).ids)
        return f"_{'_ _'.join(names)}_"


def _parts(name: str) -> Iterator[str]:
    """Each run of whole words."""
    words = name.split("_")[:30]
    return ("_".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
