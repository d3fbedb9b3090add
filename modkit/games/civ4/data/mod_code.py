"""What the rules need to know of the code that a mod runs on."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, NamedTuple

from modkit.model.tables import GameData

if TYPE_CHECKING:  # Only a mod with C++ needs its parser.
    from modkit.games.civ4.data.dll_source import DllSource


class ModCode(NamedTuple):
    """A DLL of a mod's own."""

    source: "DllSource | None"
    tables: GameData
    """The mod's."""


class RunsOnADll(ABC):
    """A mod's tables, or a scenario that is played with the mod."""

    @property
    @abstractmethod
    def mod_code(self) -> ModCode | None:
        """None if that is the stock DLL."""
