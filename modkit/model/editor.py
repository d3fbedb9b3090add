"""What a game must be able to do to its files."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.model.changes import Change, setting
from modkit.model.nodes import Node
from modkit.model.paths import Location, locate
from modkit.model.tables import Entry, GameData, Kind
from modkit.storage.working_copy import WorkingCopy
from parsers.splice import Splice, spliced
from schemas.fields import FieldSpec

Data = TypeVar("Data", bound=GameData)


@dataclass(frozen=True)
class FollowUp:
    """A further change that the user may want along with an edit."""

    question: str
    if_declined: str
    """The warning that takes its place."""
    make: Callable[[], None]


class RefusedEditError(ModkitError):
    """The refusal of one edit among many, with that edit's address."""

    def __init__(self, address: Address, error: ModkitError) -> None:
        super().__init__(error.cause, error.place)
        self.address = address


@dataclass(frozen=True)
class FieldEdit:
    """A change that is worked out only when its turn comes, as earlier ones may move its field."""

    address: Address
    make: Callable[[Location], Change | None]
    """It may be asked more than once."""

    @classmethod
    def below(cls, address: Address, change: Change) -> "FieldEdit":
        """For a change whose indexes count from the field or entry at `address`."""
        return cls(address, lambda location: replace(change, at=(*location.indexes, *change.at)))

    @classmethod
    def setting(cls, address: Address, typed: str) -> "FieldEdit":
        return cls(address, lambda location: setting(location, typed))

    def change_for(self, root: Node, spec: FieldSpec) -> Change | None:
        with _blaming(self.address):
            return self.make(locate(root, spec, self.address.field))


@contextmanager
def _blaming(address: Address) -> Iterator[None]:
    try:
        yield
    except ModkitError as error:
        raise RefusedEditError(address, error) from error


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

    def locate(self, address: Address) -> Location:
        entry = self.data.entry(address)
        return locate(entry.root, self.data.spec(entry), address.field)

    def set_field(self, address: Address, typed: str) -> None:
        self.change(self.data.entry(address), setting(self.locate(address), typed))

    def change_field(self, edit: FieldEdit) -> None:
        with _blaming(edit.address):
            entry = self.data.entry(edit.address)
            if change := edit.change_for(entry.root, self.data.spec(entry)):
                self.change(entry, change)

    def change_fields(self, edits: Sequence[FieldEdit]) -> None:
        """Those of one entry are made in their order. A game may have a quicker way than this."""
        for edit in edits:
            self.change_field(edit)

    def withdraw(self, wanted: Mapping[Address, Mapping[str, Node | None]]) -> None:
        """Take the mod's overrides of fields out, in each entry where that gives these values.

        The values go by the tags of the entry's own children. Without layers, this does nothing.
        """

    def why_not_editable(self, path: Path) -> str:
        """Why a file's text cannot be typed in, if that is so."""
        is_own = path == self.data.place.file
        return "" if is_own else "This file is not the scenario's. Open its mod to edit it."

    def is_inherited(self, path: Path) -> bool:
        """Whether an edit to a file goes into a copy of it."""
        return False

    def splice_file(self, path: Path, splices: Sequence[Splice]) -> Path:
        """Change a file's bytes, whatever comes of them. Returns the file, or its new copy."""
        self.files.write(path, spliced(self.files.require(path), splices))
        return path

    def follow_up(self) -> FollowUp | None:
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
