"""An XML file: lxml's tree for reading, tied to the original bytes for editing."""

import re
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, TypeAlias, TypeVar, cast

from lxml import etree

from parsers.code_pages import WESTERN
from parsers.errors import ParseError
from parsers.splice import Splice
from parsers.text import Encoding, decode, searchable, wide_codec
from parsers.xml import cyrillic, guards, scanner

Element: TypeAlias = etree._Element
T = TypeVar("T")

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_ENCODING_ATTRIBUTE = re.compile(
    r"""<\?xml\s+version\s*=\s*["'][\d.]*["']\s+(encoding\s*=\s*(["'])[A-Za-z][\w.-]*\2)[\s?]""",
    re.ASCII,
)
_DEFAULT_NAMESPACE = re.compile(r"(?<=\s)xmlns(?=\s*=)")
_HIDDEN_NAMESPACE = "_mlns"
_FIRST_INDENT = re.compile(r"^([ \t]+)<[A-Za-z]", re.MULTILINE)
_STRIDE = 8192
_HEAD = 4096
_LONGEST_LINE = 2000
_POSITION_SUFFIX = re.compile(r",? line \d+, column \d+$")


def tag_of(element: Element) -> str:
    tag = str(element.tag)
    return tag.rpartition("}")[2] if "}" in tag else tag


def children_of(element: Element) -> Iterator[Element]:
    return element.iterchildren("*")


def child_tags(parents: Iterable[Element]) -> list[str]:
    """Each once, in the order of first use."""
    examples = {child.tag: child for parent in parents for child in parent[:]}
    return [*dict.fromkeys(tag_of(e) for tag, e in examples.items() if isinstance(tag, str))]


def child_named(element: Element, tag: str) -> Element | None:
    return next(element.iterchildren("{*}" + tag), None)


def has_children(element: Element) -> bool:
    return len(element) > 0 and next(children_of(element), None) is not None


def text_of(element: Element | None) -> str:
    """An element's own text, trimmed, read across any comments inside it."""
    if element is None:
        return ""
    if len(element) == 0:
        return (element.text or "").strip()
    return "".join([element.text or "", *(child.tail or "" for child in element)]).strip()


def leading_text(element: Element, tag: str) -> str:
    """The text of a child that as a rule is the first, where it is found far more quickly."""
    if len(element) and (first := element[0]).tag == tag:
        return text_of(first)
    return text_of(child_named(element, tag))


def declared_encoding(data: bytes) -> str | None:
    declared = _DECLARED_ENCODING.match(data)
    return declared[1].decode() if declared else None


def decode_xml(data: bytes, code_page: str = WESTERN) -> tuple[str, Encoding]:
    return decode(data, declared_encoding(data), code_page)


def scan_values(data: bytes, tag: str) -> list[str]:
    """The words that follow `<tag>`, found without parsing. Comments can add false ones."""
    pattern = b"<" + tag.encode() + rb"(?:\s[^<>]*)?>\s*+(?:<!--(?s:.*?)(?:-->|\Z)\s*+)*+([^<\s]*)"
    words = b"<".join(re.findall(pattern, searchable(data)))
    return [*set(words.decode("utf-8", "replace").split("<")) - {""}]


def bare_root(data: bytes) -> "XmlDocument":
    """A document of nothing but a file's root tag, for reading its attributes."""
    text = data[:_HEAD].decode("ascii", "replace")
    tag = None if wide_codec(data) else scanner.first_start_tag(text)
    if (
        tag is None
        or not text[slice(*tag)].isascii()
        or "<!" in scanner.COMMENT.sub("", text[: tag[0]])
    ):
        return XmlDocument(data)
    return _childless(text[slice(*tag)])


@lru_cache
def _childless(start_tag: str) -> "XmlDocument":
    return XmlDocument(start_tag.removesuffix(">").removesuffix("/").encode() + b"/>")


class XmlDocument:
    """A parsed file, which knows where in its text each element lies."""

    def __init__(self, data: bytes, code_page: str = WESTERN) -> None:
        self.data, self.code_page = data, code_page
        text, self.encoding = decode_xml(data, code_page)
        self.root = _parse(text)
        cyrillic.restore_letters(self.root, text, code_page)
        self.namespace = self.root.get(_HIDDEN_NAMESPACE, "")
        self._starts: dict[str, dict[Element, int]] = {}
        self._extracts: dict[Hashable, Any] = {}

    def extract(self, reader: Callable[..., T], *arguments: Hashable) -> T:
        """What a reader makes of the root, which is kept for as long as the tree."""
        if (reader, arguments) not in self._extracts:
            self._extracts[reader, arguments] = reader(self.root, *arguments)
        return cast(T, self._extracts[reader, arguments])

    @cached_property
    def text(self) -> str:
        """Decoded again on demand, since most files are only ever read through the tree."""
        return self.encoding.decode(self.data)

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self.data)

    @cached_property
    def newline(self) -> str:
        return scanner.line_end_of(self.text)

    @cached_property
    def indent_unit(self) -> str:
        match = _FIRST_INDENT.search(self.text, self._start(self.root))
        return match[1] if match else "\t"

    def span(self, element: Element) -> scanner.Span:
        return scanner.element_span(self.text, self._start(element))

    def line(self, element: Element) -> int:
        """Counted in the text, as lxml's own line numbers fail past 65,535."""
        return self.position(self._start(element))[0]

    def index(self, element: Element, *, of_value: bool = False) -> int:
        """Where in `text` an element starts, or its value does."""
        return self.span(element).inner_start if of_value else self._start(element)

    def position(self, index: int) -> tuple[int, int]:
        """The line and column of a character of `text`, both from 1."""
        end, (known, line) = self.newline[-1], self._known_line
        line += self.text.count(end, known, index) - self.text.count(end, index, known)
        self._known_line = index, line  # Counting on from here is quicker than from the top.
        return line, index - self.text.rfind(end, 0, index)

    def line_at(self, index: int) -> str:
        """The text of the line that a character is on."""
        start = self.text.rfind(self.newline[-1], 0, index) + 1
        ending = scanner.LINE_END.search(self.text, index, start + _LONGEST_LINE)
        return self.text[start : ending.start() if ending else start + _LONGEST_LINE]

    def indent_at(self, index: int) -> str | None:
        """The space before a character, or None if something else precedes it on its line."""
        before = self.text[self.text.rfind(self.newline[-1], 0, index) + 1 : index]
        return None if before.strip() else before

    def splice(self, start: int, end: int, replacement: str) -> Splice:
        if cyrillic.is_in(replacement) and self._stores_russian_as_codes:
            replacement = cyrillic.as_codes(self.text, self.code_page, start, replacement)
        if not replacement.isascii() and not self.encoding.codec.startswith("utf"):
            replacement = "".join(map(self._storable, replacement))
        encoded = self.encoding.encode(replacement)
        return Splice(self._offset(start), self._offset(end), encoded)

    def _offset(self, index: int) -> int:
        """Of a character's bytes. Known ones on the way keep many splices from being quadratic."""
        known, encode = self._stride_offsets, self.encoding.encode
        while len(known) <= index // _STRIDE:
            end = len(known) * _STRIDE
            known.append(known[-1] + len(encode(self.text[end - _STRIDE : end])))
        return known[index // _STRIDE] + len(encode(self.text[index - index % _STRIDE : index]))

    @cached_property
    def _known_line(self) -> tuple[int, int]:
        """The index of some character, and its line."""
        return 0, 1

    @cached_property
    def _stride_offsets(self) -> list[int]:
        return [len(self.encoding.mark)]

    @cached_property
    def _stores_russian_as_codes(self) -> bool:
        # Bytes in the code page are codes too, so they must not count as Unicode's letters.
        text = self.data.decode("latin-1") if self.encoding.is_fallback else self.text
        return cyrillic.is_stored_as_codes(self.root, text, self.code_page)

    @cached_property
    def _characters(self) -> frozenset[str]:
        return frozenset(self.text)

    def _storable(self, character: str) -> str:
        """A file is read more leniently than it declares, but new text must suit every reader."""
        is_safe = character.isascii() or character in self._characters
        return character if is_safe else f"&#{ord(character)};"

    def _start(self, element: Element) -> int:
        """Only the entries' own tags are looked for in the whole text, which is far quicker."""
        lineage = [*reversed([*element.iterancestors()]), element]
        entry = next((e for e in lineage if _has_twin(e)), element)
        earlier = next(n for n, inner in enumerate(entry.iter("*")) if inner is element)
        starts = scanner.start_tags(self.text, self._starts_of(entry)[entry])
        return next(islice(starts, earlier, None))

    def _starts_of(self, element: Element) -> dict[Element, int]:
        """Where each element with the same tag starts."""
        tag, prefix = tag_of(element), element.prefix
        written = f"{prefix}:{tag}" if prefix else tag
        if element is self.root:
            return {element: next(scanner.start_tags(self.text))}
        if written not in self._starts:
            alike = [e for e in self.root.iter("{*}" + tag) if e.prefix == prefix]
            starts = scanner.starts_of_all(self.text, written, len(alike))
            self._starts[written] = dict(zip(alike, starts, strict=True))
        return self._starts[written]


def _has_twin(element: Element) -> bool:
    before, after = (next(element.itersiblings("*", preceding=way), None) for way in (True, False))
    return any(other is not None and other.tag == element.tag for other in (before, after))


def for_libxml2(text: str) -> bytes:
    """UTF-8 without the declared encoding, which the libxml2 in lxml for Windows would act on."""
    if declared := _ENCODING_ATTRIBUTE.match(text):
        start, end = declared.span(1)
        text = text[:start] + re.sub(r"\S", " ", declared[1]) + text[end:]
    return text.encode("utf-8", "replace")


def _parse(text: str) -> Element:
    guards.require_harmless(text)
    # The root's `xmlns="x-schema:..."` is read as a plain attribute: lxml refuses the ones with
    # a space in them, which the game accepts. The new name is as long, so columns stay true.
    root_tag = scanner.first_start_tag(text)
    if root_tag and _DEFAULT_NAMESPACE.search(text, *root_tag):
        start, end = root_tag
        text = (
            text[:start] + _DEFAULT_NAMESPACE.sub(_HIDDEN_NAMESPACE, text[start:end]) + text[end:]
        )
    # The space between tags would be half of the tree, and the layout is read from the text.
    parser = etree.XMLParser(
        encoding="utf-8",
        remove_blank_text=True,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
    )
    try:
        root = etree.fromstring(for_libxml2(text), parser)
    except etree.XMLSyntaxError as error:
        cause = _POSITION_SUFFIX.sub("", error.msg).strip().partition("\n")[0]
        cause = "a bare & is not allowed" if "EntityRef" in cause else cause
        line, column = (max(1, number or 1) for number in error.position)
        raise ParseError(guards.cause_of(cause), line=line, column=column) from error
    guards.require_shallow(root)
    return root
