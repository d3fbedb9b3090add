"""A save or a scenario's map: one XML document, zipped or not.

What is private is blanked before the XML is parsed, so nothing that reads it can pass it on.
"""

import re
from functools import cached_property

from parsers.errors import ParseError
from parsers.oldworld.archive import unpacked
from parsers.oldworld.privacy import public_text
from parsers.xml.document import Element, XmlDocument, children_of, decode_xml, text_of
from parsers.xml.guards import require_harmless

_PARTS = ("Game", "Player", "City", "Tile")


class SaveFile:
    """A save's XML document, unpacked and with what is private blanked."""

    def __init__(self, data: bytes) -> None:
        text = decode_xml(unpacked(data))[0].replace("\r\n", "\n").replace("\r", "\n")
        if (start := text.find("<!DOCTYPE")) >= 0:
            cause = "the XML has a DOCTYPE, which no save has. Its entities are never expanded."
            raise ParseError(cause, line=text.count("\n", 0, start) + 1)
        require_harmless(text)
        try:
            # The byte-order mark overrules whichever encoding the text declares.
            self.document = XmlDocument(public_text(text).encode("utf-8-sig", "replace"))
        except ParseError as error:
            # The parser's own words may quote a secret that the damage kept from being blanked.
            is_whole = "</Root>" in text
            cause = "damaged: it is not well-formed here" if is_whole else "cut short"
            raise ParseError(f"the XML is {cause}", line=error.line, column=error.column) from None
        root = self.document.root
        if root.tag != "Root" or next(root.iterchildren(*_PARTS), None) is None:
            raise ParseError("this is not an Old World save: it has no game, player, city or tile")
        self.root = Record(self, root)

    @cached_property
    def lines(self) -> list[str]:
        return self.document.text.split("\n")


class Record:
    """An element, read by paths such as `Game/Turn` and `@ID`. Anything may be absent."""

    def __init__(self, file: SaveFile, element: Element) -> None:
        self.file = file
        self.element = element

    @property
    def tag(self) -> str:
        return str(self.element.tag)

    def all(self, path: str) -> list["Record"]:
        return [Record(self.file, element) for element in self.element.iterfind(path)]

    def children(self, path: str) -> list["Record"]:
        holder = self._find(path)
        return [] if holder is None else [Record(self.file, e) for e in children_of(holder)]

    def text(self, path: str = "") -> str | None:
        """None if it is absent. A flag that is on is present and empty."""
        route, _, attribute = path.partition("@")
        element = self._find(route)
        if element is None:
            return None
        return element.get(attribute) if attribute else text_of(element)

    def line(self, path: str = "") -> int:
        """For something absent, the record's own line."""
        if self.text(path) is None:
            path = ""
        route, _, attribute = path.partition("@")
        element = self._find(route)
        first = self.file.document.line(self.element if element is None else element)
        if not attribute:
            return first
        lines, named = self.file.lines, re.compile(rf"(?<!\S){attribute}\s*=")
        return next((n for n in range(first, len(lines) + 1) if named.search(lines[n - 1])), first)

    def _find(self, route: str) -> Element | None:
        element: Element | None = self.element
        for tag in filter(None, route.split("/")):
            element = None if element is None else next(element.iterchildren(tag), None)
        return element
