"""What an editor of mods knows beyond single values: text, companions, names and comments."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.edits.xml.editor import Data, XmlEditor
from modkit.edits.xml.texts import Texts
from modkit.model.address import Address
from modkit.model.changes import Change, Remove, SetText
from modkit.model.editor import Editor
from modkit.model.paths import locate
from modkit.model.tables import Entry
from modkit.model.uses import Use, identifier_field
from modkit.xml.entries import XmlEntry, origin_of
from modkit.xml.layers import LayerFile
from modkit.xml.mentions import may_have_word
from parsers.xml import comments
from schemas.content import ContentRules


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
    """Fields that name the model, or else `entry`, in rows of other entries. Each gets a twin."""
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

    @property
    def place(self) -> Place:
        return Place(self.source.path, self.line)


class ModEditor(XmlEditor[Data]):
    content_rules: ContentRules

    @property
    @abstractmethod
    def texts(self) -> Texts[Data]: ...

    @abstractmethod
    def companions(self, model: Entry) -> list[Companion]: ...

    @abstractmethod
    def rename(self, entry: Entry, new_id: str) -> None:
        """Give an entry another identifier, wherever it is defined. Its uses are the caller's."""

    @abstractmethod
    def own_field(self, entry: XmlEntry, at: Sequence[int]) -> None:
        """Make an inherited field's element part of this mod, with the value that it has."""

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
            user = data.entry(use.address)
            target = locate(user.root, data.spec(user), use.address.field).spec.refers_to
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

    def is_reference(self, field: Address, value: str) -> bool:
        """False where a value only happens to be spelt like an identifier."""
        return True

    def unfit_for_comments(self, entry: Entry, at: Sequence[int]) -> str:
        """Why no comment may be added beside a field, if that is so."""
        return ""

    def comment(self, entry: Entry, at: Sequence[int]) -> str:
        """The one comment that `set_comment` would replace."""
        nearest = _nearest_comment(entry, at)
        return nearest.text if nearest else ""

    def objection_to_comment(self, entry: Entry, at: Sequence[int], text: str) -> str:
        is_new = _nearest_comment(entry, at) is None
        return (self.unfit_for_comments(entry, at) if is_new else "") or comments.objection_to(text)

    def set_comment(self, entry: Entry, at: Sequence[int], text: str) -> None:
        """Without any text, remove it."""
        assert isinstance(entry, XmlEntry)
        node = entry.root.at(at)
        if objection := self.objection_to_comment(entry, at, text):
            raise ModkitError(objection, node.place)
        if not origin_of(node).source.is_own:
            self.own_field(entry, at)
        origin = origin_of(self.fresh(entry).root.at(at))
        splice = comments.set_nearest(
            origin.document, origin.element, text, ascii_only=self.writes_ascii
        )
        self.write((self._own_path(origin), splice))


def _nearest_comment(entry: Entry, at: Sequence[int]) -> comments.Comment | None:
    origin = origin_of(entry.root.at(at))
    return comments.nearest(origin.document, origin.element)


AnyModEditor = ModEditor[Any]


def as_mod_editor(editor: Editor[Any]) -> AnyModEditor:
    if not isinstance(editor, ModEditor):
        raise ModkitError("this is for mods, not for saved games", editor.data.place)
    return editor
