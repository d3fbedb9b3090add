"""A long file as several trees, so that after an edit only one of them is parsed again."""

from collections.abc import Callable
from functools import cache, cached_property, partial

from parsers.errors import ParseError
from parsers.xml import slices
from parsers.xml.document import Element, XmlDocument
from parsers.xml.slices import Slice


class DocumentPart(XmlDocument):
    """Its tree has one run of the file's entries. Its bytes, text and places are the file's.

    Only the entries and what they hold have places: the elements around them are stand-ins.
    """

    def __init__(
        self, data: bytes, text: Callable[[], str], at: Slice, alone: XmlDocument, tag: str
    ) -> None:
        """`alone` is the slice as a document of its own, which outlasts edits to the others."""
        self.data, self.encoding, self.code_page = data, alone.encoding, alone.code_page
        self.root, self.namespace, self._extracts = alone.root, alone.namespace, alone._extracts
        self._last_line = 0, 1
        self._text, self._at, self._alone, self._tag = text, at, alone, tag

    @property
    def entries(self) -> list[Element]:
        return self.extract(slices.entries_in, self._tag)

    @cached_property
    def text(self) -> str:
        return self._text()

    @cached_property
    def _shift(self) -> int:
        before, opening = self.data[: self._at.start], self._at.opening
        return len(self.encoding.decode(before)) - len(self.encoding.decode(opening))

    def _start(self, element: Element) -> int:
        return self._alone._start(element) + (0 if element is self.root else self._shift)


class PartReader:
    """Reads one file's versions, each with the trees that it shares with the one before."""

    def __init__(self) -> None:
        self._known: dict[bytes, XmlDocument] = {}

    def __call__(self, data: bytes, code_page: str) -> list[DocumentPart]:
        """Nothing, if the file is short or anything in it is irregular."""
        tag = slices.repeated_tag(data)
        cuts = slices.cut(data, tag) if tag else []
        if not tag or len(cuts) < 2:
            return []
        documents = []
        for at in cuts:
            if (alone := self._document(at.of(data), tag, code_page)) is None:
                return []
            documents.append(alone)
        self._known = {alone.data: alone for alone in documents}
        text = cache(partial(documents[0].encoding.decode, data))
        return [DocumentPart(data, text, *part, tag) for part in zip(cuts, documents, strict=True)]

    def _document(self, data: bytes, tag: str, code_page: str) -> XmlDocument | None:
        if data in self._known:
            return self._known[data]
        try:
            document = XmlDocument(data, code_page)
        except ParseError:
            return None
        return document if slices.is_plain(document, tag) else None
