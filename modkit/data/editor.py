"""What a game must be able to do to its files."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from modkit.data.changes import Change
from modkit.data.tables import Entry, GameData, Kind
from modkit.errors import ModkitError
from modkit.storage.working_copy import WorkingCopy

Data = TypeVar("Data", bound=GameData)


@dataclass(frozen=True)
class Offer:
    """A further change that the user may want along with an edit."""

    question: str
    if_declined: str
    """The warning that takes its place."""
    make: Callable[[], None]


class Editor(ABC, Generic[Data]):
    """Turns one intent into writes to the working copy. The caller makes them one undo step."""

    def __init__(self, files: WorkingCopy, current_data: Callable[[], Data]) -> None:
        self.files = files
        self.warnings: list[str] = []
        """What the user should know before agreeing to the edit."""
        self._current_data = current_data

    @property
    def data(self) -> Data:
        """The data with every write so far. Entries from before a write are out of date."""
        return self._current_data()

    @abstractmethod
    def change(self, entry: Entry, change: Change) -> None: ...

    def offer(self) -> Offer | None:
        """Asked once, after all the changes of a step."""
        return None

    def add(self, kind: Kind, entry_id: str, model: Entry | None, position: int | None) -> None:
        """Without a position, the entry goes where the game's mods usually put new ones."""
        raise self.fixed(kind.name)

    def move(self, entry: Entry, position: int) -> None:
        raise self.fixed(entry.kind)

    def delete(self, entry: Entry) -> None:
        raise self.fixed(entry.kind)

    def fixed(self, kind: str) -> ModkitError:
        return ModkitError(f"{kind} entries cannot be added, moved or deleted", self.data.place)
