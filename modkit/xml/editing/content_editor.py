"""What an editor of mods knows beyond single values: text, companions, names and comments."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from modkit.data.address import Address
from modkit.data.editor import Editor
from modkit.data.tables import Entry
from modkit.errors import ModkitError
from modkit.xml.editing.editor import Data, XmlEditor
from modkit.xml.editing.texts import Texts
from modkit.xml.entries import XmlEntry, origin_of
from parsers.xml import comments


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
    """Fields that name the model, in rows of other entries. Each row gets a twin."""


class ContentEditor(XmlEditor[Data]):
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


AnyContentEditor = ContentEditor[Any]


def for_content(editor: Editor[Any]) -> AnyContentEditor:
    if not isinstance(editor, ContentEditor):
        raise ModkitError("this is for mods, not for saved games", editor.data.place)
    return editor
