"""A long file as several trees, so that after an edit only one of them is parsed again."""

from collections.abc import Callable, Hashable, MutableMapping
from functools import cached_property
from typing import TypeVar

from parsers.errors import ParseError
from parsers.text import Encoding
from parsers.xml.document import Element, XmlDocument, child_tags, children_of, tag_of, text_of
from parsers.xml.slices import Slice, cut

T = TypeVar("T")


class IrregularError(Exception):
    """A slice can be read only with the rest of its file."""


class SlicedDocument:
    """A file's bytes, of which any slice can be parsed without the others."""

    def __init__(
        self, data: bytes, code_page: str, trees: MutableMapping[bytes, XmlDocument] | None = None
    ) -> None:
        """`trees` has the slices of the file's other versions, and is given this one's."""
        self.data, self.code_page, self._trees = data, code_page, trees
        self._text = ""

    @cached_property
    def slices(self) -> list[Slice]:
        """A guess, until each has been parsed. A short file has none."""
        return cut(self.data)

    def alone(self, at: Slice) -> XmlDocument:
        """A slice as a file of its own, which stays the same wherever edits move it.

        If all its slices can be read so, a file is well-formed and has just their entries.
        """
        data, trees = at.of(self.data), {} if self._trees is None else self._trees
        return trees.get(data) or trees.setdefault(data, _one_list(data, self.code_page, at.tag))

    def in_place(self, at: Slice) -> "DocumentSlice":
        return DocumentSlice(self, at)

    def text(self, encoding: Encoding) -> str:
        """The encoding is known only from a slice, and is that of all."""
        self._text = self._text or encoding.decode(self.data)
        return self._text


class DocumentSlice(XmlDocument):
    """A document with the bytes, text and places of a file, and the tree of one slice of it.

    Only the entries and what they hold have places: the elements around them are stand-ins.
    """

    def __init__(self, file: SlicedDocument, at: Slice) -> None:
        self._file, self._at, self._alone = file, at, file.alone(at)
        self.data, self.code_page, self.encoding = file.data, file.code_page, self._alone.encoding
        self.root, self.namespace = self._alone.root, self._alone.namespace

    def extract(self, reader: Callable[..., T], *arguments: Hashable) -> T:
        return self._alone.extract(reader, *arguments)

    @property
    def entries(self) -> list[Element]:
        return self.extract(entries_in, self._at.tag)

    @cached_property
    def text(self) -> str:
        return self._file.text(self.encoding)

    @cached_property
    def _known_line(self) -> tuple[int, int]:
        return self._first_character, self._at.lines_before + 1

    @cached_property
    def _first_character(self) -> int:
        return len(self.encoding.decode(self.data[: self._at.start]))

    @cached_property
    def _shift(self) -> int:
        return self._first_character - len(self.encoding.decode(self._at.opening))

    def _start(self, element: Element) -> int:
        return self._alone._start(element) + (0 if element is self.root else self._shift)


def entries_in(root: Element, tag: str) -> list[Element]:
    return [*children_of(list_in(root, tag))]


def list_in(root: Element, tag: str) -> Element:
    """The root, or its only child if that is no entry."""
    first = next(children_of(root), None)
    is_wrapped = first is not None and next(first.itersiblings("*"), None) is None
    return first if first is not None and is_wrapped and tag_of(first) != tag else root


def _one_list(data: bytes, code_page: str, tag: str) -> XmlDocument:
    """It must hold these entries and nothing else, in the encoding that it claims."""
    try:
        document = XmlDocument(data, code_page)
    except ParseError as error:
        raise IrregularError from error
    holder = list_in(document.root, tag)
    has_text = text_of(document.root) or text_of(holder)
    if document.encoding.is_fallback or has_text or child_tags([holder]) != [tag]:
        raise IrregularError
    return document
