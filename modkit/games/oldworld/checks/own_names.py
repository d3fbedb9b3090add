"""Names that the mod itself coined. No other version of the game can explain their absence."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations

from modkit.base.memo import memoized
from modkit.checks.xml.spelling import NearMatch
from modkit.games.oldworld.checks.catalogue import OldWorldCatalogue
from modkit.games.oldworld.data.merge import mode_of
from parsers.oldworld.filenames import Mode
from schemas.oldworld.meanings import TEXT_TABLES

_MOST_WRONG_LETTERS = 2


class OwnNames:
    """The identifiers that the mod adds and the game lacks."""

    def __init__(self, mod: OldWorldCatalogue, stock: OldWorldCatalogue) -> None:
        self._mod, self._stock = mod, stock

    def among(self, missing: Mapping[str, NearMatch]) -> set[str]:
        """The missing names that are nearly one of these, or are built on one."""
        asked = [(name, m.suggestion.name if m.suggestion else "") for name, m in missing.items()]
        answers = self._mod.data.files.remember_each(
            OwnNames.__name__,
            dict.fromkeys(asked, (self._mod.outline, self._stock.outline)),
            lambda new: [self._is_own(*question) for question in new],
        )
        return {name for name, nearest in asked if answers[name, nearest]}

    def _is_own(self, name: str, nearest: str) -> bool:
        from rapidfuzz.distance import OSA

        if OSA.distance(name, nearest) <= _MOST_WRONG_LETTERS and any(
            nearest in self._added(kind) for kind in self._mod.kinds_of(nearest)
        ):
            return True
        return any(part in self._stems and self._is_new(part) for part in _parts(name))

    @memoized
    def _added(self, kind: str) -> set[str]:
        """A file that replaces the game's may be a copy from another version, and is left out."""
        files = (d for source, d in self._mod.top_layer(kind) if mode_of(source) is Mode.ADD)
        return {name for file in files for name in file.ids}.difference(self._stock.index(kind).ids)

    @cached_property
    def _stems(self) -> set[str]:
        """Each whole, and without its table's prefix. A text may be for another version's entry."""
        kinds = (kind for kind in self._mod.kinds if kind not in TEXT_TABLES)
        names = [name for kind in kinds for name in self._added(kind)]
        return {*names, *(name.partition("_")[2] for name in names)}

    def _is_new(self, words: str) -> bool:
        """The game's own names share words such as WARRIOR, and so may those of later versions."""
        return f"_{words}_" not in self._games_words

    @cached_property
    def _games_words(self) -> str:
        names = (name for kind in self._stock.kinds for name in self._stock.index(kind).ids)
        return f"_{'_ _'.join(names)}_"


def _parts(name: str) -> Iterator[str]:
    """Each run of whole words."""
    words = name.split("_")[:30]
    return ("_".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
