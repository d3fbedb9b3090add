"""In-game names, read from only the files that hold them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING

from modkit.base.errors import ModkitError
from modkit.games.oldworld.data.merge import ADDING, ID_FIELD, last_text, mode_of, named_elements
from modkit.model.tables import Entry
from modkit.xml.layers import LayerFile
from parsers.errors import ParseError
from parsers.xml.document import XmlDocument, text_of
from schemas.oldworld.meanings import ENGLISH, TEXT_TABLE

if TYPE_CHECKING:
    from modkit.games.oldworld.data.tables import OldWorldData

_ICON = re.compile(r"icon\([^)]{0,200}\)")
_LONGEST_LINKED = 500
_LINK = re.compile(r"link\((\w++)[^)]{0,200}\)|\{(TEXT_\w+)}")
_KEY_FIELDS = ("Name", "zName", "ScaleSingular")
_GENDERED = "GenderedName"

Wording = dict[str, dict[str, str]]
"""The fields that names are made from, by tag and then by entry."""


def wording_of(data: bytes) -> Wording:
    root = XmlDocument(data).root
    names = {entry: name for name, entry in named_elements(root) if name}
    wording = {ID_FIELD: dict.fromkeys(names.values(), "")}
    for tag in (ENGLISH, _GENDERED, *_KEY_FIELDS):
        # Backwards, since an entry's first field of a name is the one that counts.
        fields = {field.getparent(): field for field in reversed([*root.iter("{*}" + tag)])}
        wording[tag] = {name: text_of(fields[e]) for e, name in names.items() if e in fields}
    return wording


class Naming:
    def __init__(self, data: "OldWorldData") -> None:
        self._data = data
        self._wordings: dict[LayerFile, Wording] = {}
        # Texts may name each other many times over, so each is worked out once, and kept short.
        self._linked = cache(lambda *link: self.of(*link)[:_LONGEST_LINKED])
        self._tables: dict[str, Wording] = {}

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
            self._tables = {TEXT_TABLE: texts}
            if kind != TEXT_TABLE:
                self._tables[kind] = self._whole_table(kind)
            ids = (name for name in self._tables[kind][ID_FIELD] if name not in self._data.removed)
            yield ((name, self.of(kind, name)) for name in ids)

    def defines(self, kind: str, entry_id: str) -> bool:
        if entry_id in self._data.removed:
            return False
        if kind in self._tables:
            return entry_id in self._tables[kind][ID_FIELD]
        return any(
            entry_id in self._written(source, ID_FIELD) and mode_of(source) in ADDING
            for source in self._data.holders(kind, ID_FIELD, entry_id)
        )

    def _whole_table(self, kind: str) -> Wording:
        table: Wording = defaultdict(dict)
        for source in self._data.sources(kind):
            with suppress(ModkitError, ParseError):
                for tag, texts in wording_of(self._data.files.peek(source.path)).items():
                    table[tag] |= texts if tag != ID_FIELD or mode_of(source) in ADDING else {}
        return table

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

    def _gendered_key(self, name: str) -> str:
        gendered = self._data.table("genderedtext").get(name)
        texts = gendered.root.child("Texts") if gendered else None
        return texts.children[0].text_of("zValue") if texts and texts.children else ""

    def _last_text(self, kind: str, entry_id: str, *tags: str) -> str:
        """As `last_text`, for an entry that has not been read."""
        if kind in self._tables:
            return next(filter(None, (self._tables[kind][t].get(entry_id) for t in tags)), "")
        holders = self._data.holders(kind, ID_FIELD, entry_id)
        for tag in tags:
            text = ""
            for source in holders:
                text = self._written(source, tag).get(entry_id, text)
            if text:
                return text
        return ""

    def _written(self, source: LayerFile, tag: str) -> dict[str, str]:
        if source not in self._wordings:
            try:
                self._wordings[source] = self._data.files.parsed(
                    source.path, wording_of, hold=False
                )
            except ModkitError:  # It is reported with its table.
                self._wordings[source] = {}
        return self._wordings[source].get(tag, {})
