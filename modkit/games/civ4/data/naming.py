"""In-game names, read from only the files that hold them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from modkit.base.errors import ModkitError
from modkit.base.memo import memoized
from modkit.games.civ4.data.entries import entry_elements, id_field_for, written_id
from modkit.games.civ4.data.indexing import listing_in
from modkit.storage.working_copy import parse_file
from modkit.xml.data import XmlData
from modkit.xml.index import WrittenIds, packed
from modkit.xml.layers import LayerFile
from parsers.xml.document import Element, XmlDocument, child_named, children_of, tag_of, text_of
from schemas.civ4.languages import INNER_TEXT_TAGS
from schemas.civ4.tables import TEXT

_MARKUP = re.compile(r"\[[A-Z\\][^\]]{0,200}]")


class TextKeys(NamedTuple):
    """The identifier and the text key of each entry element in a file."""

    written: WrittenIds
    packed: str


def key_of(entry: Element) -> str:
    return text_of(child_named(entry, "Description"))


def text_keys_in(data: bytes, code_page: str, kind: str, merges: bool) -> TextKeys:
    elements, written = listing_in(XmlDocument(data, code_page).root, kind, merges)
    return TextKeys(written, packed(map(key_of, elements)))


def name_by_keys(keys: Sequence[str], text_for: Callable[[str], str | None]) -> str:
    """`keys` has one for each of an entry's elements that is in effect."""
    key = next(filter(None, reversed(keys)), "")
    text = text_for(key) if key else ""
    # The game shows an unknown key as it is written, so literal names work.
    return text if text is not None else "" if key.startswith("TXT_KEY") else key


class Texts:
    """The English of the game's texts, without its markup."""

    def __init__(self, data: XmlData, by_name: bool) -> None:
        """`by_name` says that a language is found by its tag, and not by its position."""
        self._data, self._by_name = data, by_name

    def of_element(self, element: Element) -> str:
        return _plain(_words(element, self._by_name))

    def get(self, key: str) -> str | None:
        words = self.as_written(key)
        return words and _plain(words)

    def as_written(self, key: str) -> str | None:
        for source in reversed(self._data.files_defining(TEXT, id_field_for(TEXT), key)):
            if key in (texts := self._in_file(source)):
                return texts[key]
        return None

    def read_all(self) -> dict[str, str]:
        """They take too much room to be remembered."""
        files, texts = self._data.files, dict[str, str]()
        for path in (source.path for source in self._data.sources(TEXT)):
            with suppress(ModkitError):  # It is reported with its table.
                found = parse_file(
                    path, files.peek(path), _texts_in, files.code_page, self._by_name
                )
                texts.update(zip(found, map(_plain, found.values()), strict=True))
        return texts

    @memoized
    def _in_file(self, source: LayerFile) -> dict[str, str]:
        files = self._data.files
        with suppress(ModkitError):
            return files.parsed(source.path, _texts_in, files.code_page, self._by_name, hold=False)
        return {}


def _texts_in(data: bytes, code_page: str, by_name: bool) -> dict[str, str]:
    elements = entry_elements(TEXT, XmlDocument(data, code_page).root)
    return {key: _words(text, by_name) for text in elements if (key := written_id(TEXT, text))}


def _words(text: Element, by_name: bool) -> str:
    """The first language, without its other grammatical forms."""
    language = (
        child_named(text, "English") if by_name else next(islice(children_of(text), 1, 2), None)
    )
    if language is None:
        return ""
    inner = (part for part in children_of(language) if tag_of(part) in INNER_TEXT_TAGS)
    return text_of(language) or text_of(next(inner, None)).partition(":")[0]


def _plain(words: str) -> str:
    return " ".join(_MARKUP.sub(" ", words).split())
