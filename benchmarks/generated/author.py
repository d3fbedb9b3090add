"""What making up a mod takes in either game: names, prose, file sizes and mistakes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import TypeVar

T = TypeVar("T")

GAME_SHARE = 0.1
"""Of all the bytes. The rest is the mod's."""
# Caveman2Cosmos has 1,300 files in 90 MB. The largest is 4 MB, and most are a few kilobytes.
_MEAN_FILE = 70_000
_LARGEST_FILE = 4_000_000
_SPREAD = 1.9


class Author(Random):
    """The random choices of a made-up modder, who now and then makes a slip."""

    def __init__(self, seed: int, slip_rate: float) -> None:
        super().__init__(seed)
        self.ids: dict[str, list[str]] = defaultdict(list)
        """Those that a reference may name so far, by table."""
        self.is_careless = False
        self._slip_rate = slip_rate
        self._taken: set[str] = set()
        syllables = [c + v for c in "bcdfghklmnprstvz" for v in "aeiou"]
        self._words = ["".join(self.choices(syllables, k=self.randint(1, 4))) for _ in range(5000)]

    def add_ids(self, table: str, prefix: str, count: float) -> list[str]:
        new: list[str] = []
        while len(new) < max(2, count):
            name = f"{prefix}_{self.prose(self.randint(1, 3)).replace(' ', '_').upper()}"
            if name not in self._taken:
                self._taken.add(name)
                new.append(name)
        self.ids[table] += new
        return new

    def prose(self, words: int) -> str:
        return " ".join(self.choices(self._words, k=words)).capitalize()

    def slips(self, rarity: float = 1) -> bool:
        return self.is_careless and self.random() < self._slip_rate / rarity

    def reference(self, table: str) -> str:
        """A few entries are named very often, and most seldom."""
        if self.slips(4):
            table = self.choice(list(self.ids))
        names = self.ids[table]
        return self.misspelt(names[int(len(names) * self.random() ** 3)])

    def misspelt(self, name: str, rarity: float = 1) -> str:
        if not self.slips(rarity):
            return name
        return self.choice((name[:-1], name + "S", name.swapcase(), f"{name[:5]}_OBSOLETE"))

    def number(self, highest: int) -> str:
        return self.choice(("1.5", "ten", "")) if self.slips(20) else str(self.randint(0, highest))

    def split(self, items: Sequence[T], size: float) -> Iterator[Sequence[T]]:
        """The entries of each file, for a table of that many bytes. The first is the largest."""
        count = max(1, round(size / _MEAN_FILE))
        shares = sorted((self.lognormvariate(0, _SPREAD) for _ in range(count)), reverse=True)
        for _ in range(10):
            limit = sum(shares) * _LARGEST_FILE / size
            shares = [min(share, limit) for share in shares]
        ends = [round(len(items) * sum(shares[:n]) / sum(shares)) for n in range(count + 1)]
        return (items[start:end] for start, end in pairwise(ends) if end > start)

    @staticmethod
    def write(path: Path, content: bytes) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def value(tag: str, text: object) -> list[str]:
    return [f"<{tag}>{text}</{tag}>" if text != "" else f"<{tag}/>"]


def group(tag: str, children: Iterable[list[str]], attributes: str = "") -> list[str]:
    lines = ["\t" + line for child in children for line in child]
    return [f"<{tag}{attributes}>", *lines, f"</{tag}>"] if lines else [f"<{tag}{attributes}/>"]


def document(root: list[str], encoding: str) -> bytes:
    declaration = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>'
    return "\r\n".join([declaration, *root, ""]).encode(encoding)
