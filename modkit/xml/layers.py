"""The stack of folders that a mod is loaded over."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path


class Owner(Enum):
    GAME = auto()
    OTHER_MOD = auto()
    THIS_MOD = auto()


@dataclass(frozen=True)
class Layer:
    name: str
    folder: Path
    owner: Owner

    @property
    def mod_folder(self) -> Path:
        """The layer is the folder of the data, which as a rule lies within the mod's."""
        is_inner = self.folder.name.lower() in ("assets", "infos")
        return self.folder.parent if is_inner else self.folder


@dataclass(frozen=True)
class LayerFile:
    layer: Layer
    path: Path

    def __hash__(self) -> int:
        return hash(self.path)

    def __repr__(self) -> str:
        return f"<{self.path} in {self.layer.folder}, {self.layer.name}, {self.layer.owner.name}>"

    @property
    def is_own(self) -> bool:
        return self.layer.owner is Owner.THIS_MOD
