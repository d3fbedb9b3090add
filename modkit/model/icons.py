"""What a game has to say about its icons."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from modkit.model.address import Address
from modkit.model.tables import Entry, GameData

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class PackedFile(NamedTuple):
    """A file within an archive."""

    name: str
    offset: int
    size: int


class Picture(NamedTuple):
    """A picture file, or one cell of an atlas."""

    path: Path
    cell: Box | None = None
    packed: PackedFile | None = None
    """With this, the path is that of an archive."""


class ImportedIcon(NamedTuple):
    """A picture that is ready to be added to a mod."""

    path: Path
    contents: bytes
    value: str
    """What names it in the icon's field."""


class IconNaming(ABC):
    """How a game's entries name their icons. It lasts for one revision of the data."""

    import_refusal = ""
    """Why a picture cannot be added to a mod, if that is so."""

    @abstractmethod
    def __init__(self, data: GameData) -> None: ...

    @abstractmethod
    def field_of(self, entry: Entry) -> Address | None:
        """The field that names an entry's icon. It may be omitted, or be another entry's."""

    @abstractmethod
    def pictures(self, value: str) -> Iterator[Picture]:
        """The files that such a field's value stands for, the likeliest first."""


class IconImporting(IconNaming):
    """The icons of a game that takes loose pictures, so that one can be added to a mod."""

    @abstractmethod
    def imported(self, source: Path, contents: bytes) -> ImportedIcon:
        """A picture in the form and the place that the game wants, which no other file has."""
