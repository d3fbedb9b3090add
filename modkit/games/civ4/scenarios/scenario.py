"""What one revision of a scenario holds, whatever XML it is read against."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from modkit.base.errors import Place
from modkit.base.memo import memoized
from modkit.games.civ4.data.folders import EXPANSION
from modkit.games.civ4.scenarios.entries import BlockEntry
from parsers.civ4.worldbuilder import Block, ScenarioFile
from schemas.civ4.editions import SCENARIO_SUFFIXES
from schemas.civ4.worldbuilder import BARBARIAN_OWNER, BARBARIANS, STOCK_SLOTS
from schemas.fields import read_integer

Texts = Mapping[str, str]


def number_in(texts: Texts, key: str, default: int = -1) -> int:
    number = read_integer(texts.get(key, "").strip())
    return default if number is None else number


class Scenario:
    """A scenario's file, with its blocks as entries and their values by key."""

    def __init__(self, path: Path, file: ScenarioFile) -> None:
        self.path, self.file = path, file
        self.game = self.texts(file.blocks["Game"][0])
        self.map = next(map(self.texts, file.blocks["Map"]), None)

    @memoized
    def texts(self, block: Block) -> Texts:
        return self.file.texts(block)

    @memoized
    def entries(self, kind: str) -> Sequence[BlockEntry]:
        blocks = self.file.blocks[kind.capitalize()]
        if kind in ("game", "map"):
            ids = [kind]
        elif kind == "plot":
            ids = ["plot:{},{}".format(*self.position(block)) for block in blocks]
        else:
            ids = [f"{kind}:{number}" for number in range(len(blocks))]
        return [
            BlockEntry(kind, *pair, self.path, self.file) for pair in zip(ids, blocks, strict=False)
        ]

    def place(self, offset: int) -> Place:
        return Place(self.path, self.file.line_number(offset))

    def position(self, block: Block) -> tuple[int, int]:
        """Where a plot is, or a unit or city on it."""
        texts = self.texts(block.plot or block)
        return number_in(texts, "x"), number_in(texts, "y")

    def owner(self, block: Block) -> int:
        """Of a city or unit."""
        texts, key = self.texts(block), f"{block.name}Owner"
        return self.slots if texts.get(key) == BARBARIAN_OWNER else number_in(texts, key)

    @property
    def edition(self) -> str | None:
        """Only the file's name tells it."""
        return SCENARIO_SUFFIXES.get(self.path.suffix.lower())

    @property
    def is_older_edition(self) -> bool:
        return self.edition not in (None, EXPANSION)

    @property
    def mod_name(self) -> str:
        """`ModPath` comes with either slash, and with or without a last one."""
        steps = [step.strip() for step in re.split(r"[\\/]", self.game.get("ModPath", ""))]
        return next(filter(None, reversed(steps)), "")

    @property
    def size(self) -> tuple[int, int]:
        texts = self.map or {}
        return number_in(texts, "grid width", 0), number_in(texts, "grid height", 0)

    def is_on_map(self, position: tuple[int, int]) -> bool:
        return all(0 <= part < length for part, length in zip(position, self.size, strict=True))

    @cached_property
    def players(self) -> dict[int, Block]:
        """The slots in use, without the barbarians'."""
        return {
            slot: block
            for slot, block in enumerate(self.file.blocks["Player"])
            if self.texts(block).get("CivType", "NONE") not in ("NONE", BARBARIANS)
        }

    @cached_property
    def slots(self) -> int:
        """How many the scenario was written for. Some editors add a block for the barbarians."""
        blocks = self.file.blocks["Player"]
        ends_in_barbarians = bool(blocks) and self.texts(blocks[-1]).get("CivType") == BARBARIANS
        return max(STOCK_SLOTS, len(blocks) - ends_in_barbarians)

    @property
    def barbarians(self) -> set[int]:
        """They follow the last slot, which is the stock game's unless a DLL has more."""
        return {self.slots, STOCK_SLOTS} - self.players.keys()
