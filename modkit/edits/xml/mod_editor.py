"""What an editor of mods knows beyond single values: text, companions, names and comments."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.base.words import listed
from modkit.edits.xml.editor import XmlEditor
from modkit.edits.xml.splicer import Data
from modkit.edits.xml.texts import Texts
from modkit.model.address import Address
from modkit.model.changes import Change, Remove, SetText
from modkit.model.editor import Editor
from modkit.model.tables import Entry, GameData
from modkit.model.uses import Use, identifier_field, uses_in
from modkit.xml.entries import XmlEntry
from modkit.xml.layers import LayerFile
from modkit.xml.mentions import may_have_word
from parsers.splice import Splice
from schemas.content import ContentRules

MOST_NAMED = 20
"""How many entries or places a message lists."""


class Companion(NamedTuple):
    """Something outside an entry that its clone should have too."""

    group: str
    """What it is chosen by on the command line."""
    title: str
    entry: Address | None = None
    """An entry to clone."""
    owner_field: str = ""
    """The field in which that entry names the one that it stands for, whose name it shares."""
    rows: Sequence[Address] = ()
    """Fields that name the model, or else `entry`, in rows of other entries. Each is repeated."""
    keeps_name: bool = False
    """The copy's identifier is that of `entry`, followed by the clone's."""


class FileUse(NamedTuple):
    """A name that the game reads, but that is no field of an entry: one in a scenario, say."""

    source: LayerFile
    field: str
    line: int
    offset: int
    is_needed: bool
    """False where the game passes over a name that it does not know."""
    script: str = ""
    """The module, if it is in one. The field is then the function."""

    @property
    def place(self) -> Place:
        return Place(self.source.path, self.line)


class ModEditor(XmlEditor[Data]):
    """The editor of a mod, as opposed to that of a saved game."""

    content_rules: ContentRules

    @property
    @abstractmethod
    def texts(self) -> Texts[Data]: ...

    @abstractmethod
    def companions(self, model: Entry) -> list[Companion]: ...

    def dependents(self, entry: Entry) -> list[Address]:
        """The entries that no player could get without this one, whoever defines them."""
        return []

    @abstractmethod
    def rename(self, entry: Entry, new_id: str) -> None:
        """Give an entry another identifier, wherever it is defined. Its uses are the caller's."""

    @abstractmethod
    def own_field(self, entry: XmlEntry, at: Sequence[int]) -> None:
        """Make an inherited field's element part of this mod, with the value that it has."""

    @abstractmethod
    def why_not_copied(self, source: LayerFile) -> str:
        """Why the mod cannot have its own version of an inherited file, if that is so."""

    @abstractmethod
    def copy_with(self, source: LayerFile, splices: Sequence[Splice]) -> Path:
        """Give the mod its own version of an inherited file, with these changes."""

    def why_not_editable(self, path: Path) -> str:
        if source := self._inherited(path):
            return self.why_not_copied(source)
        is_own = path.is_relative_to(self.data.mod_folder)
        return "" if is_own else "This file lies outside the mod, so edit it with Open in Editor."

    def is_inherited(self, path: Path) -> bool:
        return self._inherited(path) is not None

    def splice_file(self, path: Path, splices: Sequence[Splice]) -> Path:
        source = self._inherited(path)
        return self.copy_with(source, splices) if source else super().splice_file(path, splices)

    def _inherited(self, path: Path) -> LayerFile | None:
        below = () if path.is_relative_to(self.data.mod_folder) else self.data.layers[-2::-1]
        return next((LayerFile(b, path) for b in below if path.is_relative_to(b.folder)), None)

    def change(self, entry: Entry, change: Change) -> None:
        if isinstance(change, SetText | Remove) and len(change.at) == 1:
            changed = change.applied_to(entry.root)
            field = self.identifier_field(entry)
            if field and changed.text_of(field) != entry.id:
                cause = f"{field} is the identifier of {entry.id}. Rename changes it with its uses"
                raise ModkitError(cause, entry.root.place)
        super().change(entry, change)

    def identifier_field(self, entry: Entry) -> str | None:
        return identifier_field(entry.id, entry.root, self.data.kind(entry.kind).id_field)

    def uses_of(self, entry: Entry) -> list[Use]:
        """The values that name it, and not its namesake in another table."""
        data = self.data

        def means_a_namesake(use: Use) -> bool:
            target = data.reference_target(use.address.kind, self.locate(use.address).specs)
            return bool(target and target != entry.kind and data.table(target).get(entry.id))

        return [use for use in data.uses(entry.id) if not means_a_namesake(use)]

    def references_to(self, entry: Entry) -> list[Use]:
        """The uses that change along with its identifier."""
        return [use for use in self.uses_of(entry) if self.is_reference(use.address, entry.id)]

    def file_uses(self, entry: Entry) -> list[FileUse]:
        """The names that the game reads elsewhere. A few may be among `uses_of` too."""
        return []

    def rename_in_files(self, entry: Entry, new_id: str) -> None:
        """Change its `file_uses`."""

    def require_uses_readable(self, entry: Entry) -> None:
        data = self.data
        for kind in (kind.name for kind in data.kinds() if kind.is_read):
            sources = data.sources(kind)
            holders = [s for s in sources if may_have_word(self.files.require(s.path), entry.id)]
            for problem in data.load_all(holders, kind)[1]:
                cause = f"mend this first, as it may hold uses: {problem.message}"
                raise ModkitError(cause, problem.place)

    def warn_of_mentions(
        self, entry_id: str, before: Sequence[Place], but: Collection[Place | None] = ()
    ) -> None:
        """Of the scripts and comments that name what is gone, as they did `before` the edit."""
        files = {place.file for place in before}  # The edit itself may write the name into others.
        left = [p.short for p in self.data.mentions(entry_id) if p.file in files and p not in but]
        if left:
            self.warnings.append(f"{entry_id} is left unchanged in {listed(left, MOST_NAMED)}.")

    def is_reference(self, field: Address, value: str) -> bool:
        """False where a value only happens to be spelt like an identifier."""
        return True

    def unfit_for_comments(self, entry: Entry, at: Sequence[int]) -> str:
        """Why no comment may be added beside a field, if that is so."""
        return ""


AnyModEditor = ModEditor[Any]


def as_mod_editor(editor: Editor[Any]) -> AnyModEditor:
    if not isinstance(editor, ModEditor):
        raise ModkitError("this is for mods, not for saved games", editor.data.place)
    return editor


def uses_in_table(data: GameData, kind: str, entry_id: str) -> list[Use]:
    entries = data.table(kind).entries
    return [use for entry in entries for use in uses_in(entry.address, entry.root, None, entry_id)]


def used_only_by(owner: Address, users: Mapping[Address, set[Address]]) -> list[Address]:
    """Of some entries, each with its users: those that only the owner leads to."""
    own = {owner, *users}
    while shared := {entry for entry in own & users.keys() if not users[entry] <= own}:
        own -= shared
    return [entry for entry in users if entry in own]
