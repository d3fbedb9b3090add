"""In-game names, read from only the files that hold them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from modkit.base.errors import ModkitError
from modkit.games.civ4.data.entries import entry_elements, id_field_for, written_id
from modkit.games.civ4.data.ledgers import Headings, listing_in
from modkit.xml.layers import LayerFile
from parsers.xml.document import Element, XmlDocument, child_named, children_of, tag_of, text_of
from schemas.civ4.languages import INNER_TEXT_TAGS
from schemas.civ4.tables import TEXT

if TYPE_CHECKING:
    from modkit.games.civ4.data.tables import Civ4Data

_MARKUP = re.compile(r"\[[A-Z\\][^\]]{0,200}]")


class Labels(NamedTuple):
    headings: Headings
    keys: list[str]
    """Each element's text key."""


def key_of(entry: Element) -> str:
    return text_of(child_named(entry, "Description"))


def _labels_in(data: bytes, kind: str, merges: bool, code_page: str) -> Labels:
    elements, headings = listing_in(XmlDocument(data, code_page).root, kind, merges)
    return Labels(headings, [*map(key_of, elements)])


def _texts_in(data: bytes, by_name: bool, code_page: str) -> dict[str, str]:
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


class Naming:
    def __init__(self, data: "Civ4Data") -> None:
        self._data = data
        self._by_name = data.assets.family.picks_language_by_name
        self._texts: dict[LayerFile, dict[str, str]] = {}

    def of_text(self, element: Element) -> str:
        return _plain(_words(element, self._by_name))

    def text(self, key: str) -> str | None:
        for source in reversed(self._data.holders(TEXT, id_field_for(TEXT), key)):
            if key in (texts := self._texts_of(source)):
                return _plain(texts[key])
        return None

    def by_keys(self, keys: Sequence[str]) -> str:
        """`keys` has one for each element that is in effect."""
        key = next(filter(None, reversed(keys)), "")
        text = self.text(key) if key else ""
        # The game shows an unknown key as it is written, so literal names work.
        return text if text is not None else "" if key.startswith("TXT_KEY") else key

    def of_all(self, kinds: Iterable[str]) -> Iterator[Iterable[tuple[str, str]]]:
        for kind in kinds:
            if kind == TEXT:
                texts = map(self._texts_of, self._data.sources(TEXT))
                yield {key: _plain(words) for some in texts for key, words in some.items()}.items()
            else:
                yield self._of_kind(kind).items()

    def labels(self, kind: str) -> Iterator[tuple[LayerFile, Labels]]:
        merges, files = self._data.assets.merges(kind), self._data.files
        for source in self._data.sources(kind):
            with suppress(ModkitError):  # It is reported with its table.
                yield (
                    source,
                    files.parsed(
                        source.path, _labels_in, kind, merges, files.code_page, hold=False
                    ),
                )

    def _of_kind(self, kind: str) -> dict[str, str]:
        main = self._data.main_kind(kind)
        ledger, keys = self._data.ledgers[main], dict[str, list[str]]()
        for source, labels in self.labels(main):
            overrides = ledger.overrides(source, with_variants=True)
            for number, (name, key) in enumerate(zip(ledger.ids[source], labels.keys, strict=True)):
                if name and (name in ledger.roster.ids) == (kind == main):
                    keys.setdefault(name, []).append(key if overrides.get(number, name) else "")
        return {name: self.by_keys(written) for name, written in keys.items()}

    def _texts_of(self, source: LayerFile) -> dict[str, str]:
        if source not in self._texts:
            try:
                self._texts[source] = self._data.files.parsed(
                    source.path, _texts_in, self._by_name, self._data.files.code_page, hold=False
                )
            except ModkitError:
                self._texts[source] = {}
        return self._texts[source]
