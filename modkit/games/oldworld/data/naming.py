"""In-game names, read from only the files that hold them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from modkit.base.errors import ModkitError
from modkit.base.memo import memoized
from modkit.games.oldworld.data.merge import ADDING, ID_FIELD, last_text, mode_of, named_elements
from modkit.model.tables import Entry
from modkit.storage.working_copy import parse_file
from modkit.xml.data import XmlData
from modkit.xml.layers import LayerFile
from parsers.xml.document import XmlDocument, text_of
from schemas.oldworld.meanings import ENGLISH, TEXT_TABLE

_ICON = re.compile(r"icon\([^)]{0,200}\)")
_LONGEST_LINKED = 500
_LINK = re.compile(r"link\((\w++)[^)]{0,200}\)|\{(TEXT_\w+)}")
_KEY_FIELDS = ("Name", "zName", "ScaleSingular")
_GENDERED = "GenderedName"

NameFields = dict[str, dict[str, str]]
"""The fields that names are made from, by tag and then by entry. `zType` has the entries added."""


def _fields_in(data: bytes, code_page: str, adds: bool) -> NameFields:
    root = XmlDocument(data, code_page).root
    names = {entry: name for name, entry in named_elements(root) if name}
    found = {ID_FIELD: dict.fromkeys(names.values() if adds else (), "")}
    for tag in (ENGLISH, _GENDERED, *_KEY_FIELDS):
        # Backwards, since an entry's first field of a name is the one that counts.
        fields = {field.getparent(): field for field in reversed([*root.iter("{*}" + tag)])}
        found[tag] = {name: text_of(fields[e]) for e, name in names.items() if e in fields}
    return found


class Naming:
    """Gives entries their English names, with any links in those followed."""

    def __init__(self, data: XmlData, removed: frozenset[str]) -> None:
        self._data, self._removed = data, removed
        self._whole_tables: dict[str, NameFields] = {}

    def of_entry(self, entry: Entry) -> str:
        return self._name(entry.kind, partial(last_text, entry), 0)

    def of(self, kind: str, entry_id: str, depth: int = 0) -> str:
        if not self.defines(kind, entry_id):
            return ""
        return self._name(kind, partial(self._last_text, kind, entry_id), depth)

    def of_all(self, kinds: Iterable[str]) -> Iterator[Iterable[tuple[str, str]]]:
        """Only the texts and one other table are in memory at a time."""
        texts = self._whole_table(TEXT_TABLE)
        for kind in kinds:
            self._whole_tables = tables = {TEXT_TABLE: texts}
            tables[kind] = texts if kind == TEXT_TABLE else self._whole_table(kind)
            yield ((n, self.of(kind, n)) for n in tables[kind][ID_FIELD] if n not in self._removed)

    def defines(self, kind: str, entry_id: str) -> bool:
        is_added = any(entry_id in file[ID_FIELD] for file in self._files_with(kind, entry_id))
        return is_added and entry_id not in self._removed

    def _name(self, kind: str, text_in: Callable[..., str], depth: int) -> str:
        if kind == TEXT_TABLE:
            words = text_in(ENGLISH)
        else:
            key = text_in(*_KEY_FIELDS) or self._gendered_key(text_in(_GENDERED))
            words = (
                self._last_text(TEXT_TABLE, key, ENGLISH) if self.defines(TEXT_TABLE, key) else ""
            )

        def linked_name(link: re.Match[str]) -> str:
            name = link[1] or link[2]
            kinds = self._data.likely_kinds(name) if depth < 3 else ()
            target = next((kind for kind in kinds if self.defines(kind, name)), None)
            return (self._linked(target, name, depth + 1) if target else "") or link[0]

        return " ".join(_LINK.sub(linked_name, _ICON.sub("", words.partition("~")[0])).split())

    @memoized
    def _linked(self, kind: str, entry_id: str, depth: int) -> str:
        """Texts may name each other many times over, so each is worked out once, and kept short."""
        return self.of(kind, entry_id, depth)[:_LONGEST_LINKED]

    def _gendered_key(self, name: str) -> str:
        gendered = self._data.table("genderedtext").get(name)
        texts = gendered.root.child("Texts") if gendered else None
        return texts.children[0].text_of("zValue") if texts and texts.children else ""

    def _last_text(self, kind: str, entry_id: str, *tags: str) -> str:
        """As `last_text`, for an entry that has not been read."""
        files = self._files_with(kind, entry_id)
        for tag in tags:
            text = ""
            for file in files:
                text = file[tag].get(entry_id, text)
            if text:
                return text
        return ""

    def _files_with(self, kind: str, entry_id: str) -> Sequence[NameFields]:
        if kind in self._whole_tables:
            return (self._whole_tables[kind],)
        return [*map(self._file, self._data.files_defining(kind, ID_FIELD, entry_id))]

    @memoized
    def _file(self, source: LayerFile) -> NameFields:
        files, adds = self._data.files, mode_of(source) in ADDING
        with suppress(ModkitError):  # It is reported with its table.
            return files.parsed(source.path, _fields_in, files.code_page, adds, hold=False)
        return defaultdict(dict)

    def _whole_table(self, kind: str) -> NameFields:
        files, table = self._data.files, defaultdict[str, dict[str, str]](dict)
        for source in self._data.sources(kind):
            path, adds = source.path, mode_of(source) in ADDING
            with suppress(ModkitError):
                fields = parse_file(path, files.peek(path), _fields_in, files.code_page, adds)
                for tag, texts in fields.items():
                    table[tag] |= texts
        return table
