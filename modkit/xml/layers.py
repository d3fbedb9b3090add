"""The stack of folders that a mod is loaded over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path


class Owner(Enum):
    """Whose files a layer has."""

    GAME = auto()
    OTHER_MOD = auto()
    THIS_MOD = auto()


@dataclass(frozen=True)
class Layer:
    """The game's or one mod's folder of data, which loads over those below."""

    name: str
    folder: Path
    owner: Owner
    source: Path | None = None
    """The folder of its C++, if the user has named one."""

    @property
    def mod_folder(self) -> Path:
        """The layer is the folder of the data, which as a rule lies within the mod's."""
        is_inner = self.folder.name.lower() in ("assets", "infos")
        return self.folder.parent if is_inner else self.folder


@dataclass(frozen=True)
class LayerFile:
    """A file, with the layer that it lies in."""

    layer: Layer
    path: Path

    def __hash__(self) -> int:
        return hash(self.path)

    def __repr__(self) -> str:
        return f"<{self.path} in {self.layer.folder}, {self.layer.name}, {self.layer.owner.name}>"

    @property
    def is_own(self) -> bool:
        return self.layer.owner is Owner.THIS_MOD


def enclosing_folders(path: Path, inner_names: Sequence[str]) -> Iterator[Path]:
    """The folders that a path may stand for, innermost first.

    An XML file, or a folder in one of the `inner_names`, stands for the mod that holds it.
    """
    if path.is_file():
        if path.suffix.lower() not in (".xml", ".ini"):
            return
        path = path.parent
    yield path
    yield from (
        inner.parent for inner in (path, *path.parents) if inner.name.lower() in inner_names
    )
