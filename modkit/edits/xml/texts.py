"""In-game text: which fields of an entry lead to it, and its wording in each language."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from modkit.edits.xml.editor import XmlEditor
from modkit.edits.xml.splicer import Data
from modkit.model.address import Address, first_free
from modkit.model.paths import leaves, top_field
from modkit.model.tables import Entry, GameData
from parsers.xml.document import text_of


class Wording(NamedTuple):
    """What a text says in one language."""

    text: str = ""
    gender: str = ""
    plural: str = ""


class TextSlot(NamedTuple):
    """A field of an entry that leads to an in-game text, or could."""

    address: Address
    """The field that holds the key. For a text's own entry, the entry."""
    key: str
    """Or the words themselves, or nothing if the field is not set."""
    label: str
    is_name: bool = False
    via: Address | None = None
    """The field that names the entry with the key, where that is not the text's owner."""

    @property
    def owner(self) -> Address:
        return (self.via or self.address).without_field


class Texts(ABC, Generic[Data]):
    """A game's text tables. Reading needs no undo step; writing belongs inside one."""

    kinds: Sequence[str]
    """The tables of text. New texts go into the first."""
    key_prefix: str
    name_fields: Sequence[str]
    has_grammar = False
    """Whether a wording can have a gender and a plural."""
    shows_literals = False
    """Whether the game shows a field that names no key as it is written."""
    hint: str

    def __init__(self, editor: XmlEditor[Data]) -> None:
        self.editor = editor

    @property
    def data(self) -> Data:
        return self.editor.data

    @abstractmethod
    def languages(self) -> Sequence[str]:
        """Those that every text should have. The others are translated from the first."""

    @abstractmethod
    def optional_languages(self) -> Sequence[str]: ...

    @abstractmethod
    def read(self, text: Entry) -> dict[str, Wording]: ...

    @abstractmethod
    def write(self, text: Address, language: str, wording: Wording) -> None: ...

    @abstractmethod
    def create(self, key: str, wordings: Mapping[str, Wording]) -> None: ...

    @abstractmethod
    def can_hold_text(self, entry: Entry, tag: str) -> bool:
        """Whether one of an entry's own fields is meant for a key."""

    def name_wordings(self, name: str, model: Mapping[str, Wording]) -> dict[str, Wording]:
        """A new name in every language, given how its model's is worded."""
        return dict.fromkeys(self.languages(), Wording(name))

    def key_ending(self, tag: str) -> str:
        return "" if tag == self.name_fields[0] else f"_{tag.removeprefix('z').upper()}"

    def find(self, key: str, data: GameData | None = None) -> Entry | None:
        """In the mod, unless other data is given."""
        found = ((data or self.data).table(kind).get(key) for kind in self.kinds)
        return next(filter(None, found), None)

    def new_key(self, field: Address, wanted: str = "") -> str:
        """One that is not taken: like the `wanted` one, or else named after the field."""
        words = f"{self.key_prefix}_{field.entry}{self.key_ending(field.field)}"
        usual = re.sub(r"\W+", "_", words).rstrip("_").upper()
        return first_free(wanted or usual, lambda key: self.find(key) is not None)

    def is_key(self, value: str) -> bool:
        return value.startswith(f"{self.key_prefix}_") or self.find(value) is not None

    def slots(self, entry: Entry) -> list[TextSlot]:
        """The name first, then the other texts, then the fields that could have one."""
        if entry.kind in self.kinds:
            return [TextSlot(entry.address, entry.id, "Text")]
        id_field = self.data.kind(entry.kind).id_field
        values = {path: node.text for path, node in leaves(entry.root) if path != id_field}
        plain = [tag for tag in self.data.spec(entry).ranks if not self.is_key(values.get(tag, ""))]
        found = {path: value for path, value in values.items() if self.is_key(value)}
        found |= {tag: values.get(tag, "") for tag in plain if self.can_hold_text(entry, tag)}
        slots = [
            TextSlot(
                entry.address._replace(field=path),
                "" if value == "NONE" else value,
                path,
                path.partition("/")[0] in self.name_fields,
            )
            for path, value in found.items()
        ]
        return sorted(slots, key=lambda slot: not slot.is_name)

    def entries_by_value(self, field: Address) -> dict[str, list[str]]:
        """For each value under a field's tag, the entries of its kind that are written with it."""
        tag, found = top_field(field.field.rpartition("/")[2]), dict[str, list[str]]()
        for entry in self.data.xml_entries(field.kind):
            elements = (e for o in entry.definitions for e in o.element.iter(f"{{*}}{tag}"))
            for value in dict.fromkeys(map(text_of, elements)):
                found.setdefault(value, []).append(entry.id)
        return found


AnyTexts = Texts[Any]
