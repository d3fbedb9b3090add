"""What a game has to say about its icons."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from modkit.model.address import Address
from modkit.model.tables import Entry, GameData

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class Picture(NamedTuple):
    path: Path
    cell: Box | None = None


class Imported(NamedTuple):
    path: Path
    contents: bytes
    value: str
    """What names it in the icon's field."""


class IconNaming(ABC):
    """Made for one revision of the data, so it may remember what it finds on the disk."""

    import_refusal = ""
    """Why a picture cannot be added to a mod, if that is so."""

    @abstractmethod
    def __init__(self, data: GameData) -> None: ...

    @abstractmethod
    def field_of(self, entry: Entry) -> Address | None:
        """The field that names an entry's icon. It may be omitted, or be another entry's."""

    @abstractmethod
    def pictures(self, value: str) -> Iterator[Picture]:
        """The loose files that such a field's value stands for, the likeliest first."""

    def imported(self, source: Path, contents: bytes) -> Imported:
        """A picture in the form and the place that the game wants, which no other file has."""
        raise NotImplementedError(self.import_refusal)
