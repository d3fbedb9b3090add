"""The three versions of an XML file as elements, and the merged text as bytes again."""

import re
from dataclasses import replace
from typing import NamedTuple

from modkit.merge.conflicts import ThreeWay, each_present
from parsers.text import Encoding
from parsers.xml.document import XmlDocument
from parsers.xml.edits import Markup
from parsers.xml.raw_elements import RawElement, with_line_ends

_DECLARATION = re.compile(r"<\?xml\s.*?\?>", re.DOTALL)


class XmlText(NamedTuple):
    """A well-formed file without its tree, which takes ten times the room."""

    text: str
    encoding: Encoding
    newline: str
    indent_unit: str

    @classmethod
    def of(cls, data: bytes, code_page: str) -> "XmlText":
        document = XmlDocument(data, code_page)
        return cls(document.text, document.encoding, document.newline, document.indent_unit)


class Documents:
    """An XML file's three roots, laid out like my version, or like upstream's if I have none."""

    def __init__(self, documents: ThreeWay[XmlText | None]) -> None:
        model = documents.mine or documents.theirs or documents.original
        assert model
        self.model = model
        self.roots = each_present(documents, self._root)

    def encoded(self, root: RawElement) -> bytes:
        model = self.model
        text = _declaration(model.text) + str(root)
        if not model.encoding.codec.startswith("utf") and not text.isascii():
            # A file is read more leniently than it declares, but new text must suit every reader.
            new = (character for character in set(text) - set(model.text) if ord(character) > 127)
            text = text.translate({ord(character): f"&#{ord(character)};" for character in new})
        return model.encoding.mark + model.encoding.encode(text)

    def _root(self, document: XmlText) -> RawElement:
        text, model = document.text, self.model
        if document is not model:
            markup = Markup(with_line_ends(text, "\n"), "", document.indent_unit)
            text = with_line_ends(markup.reindented("", model.indent_unit, "\n"), model.newline)
        root = RawElement.root_of(text)
        return replace(root, lead=root.lead.removeprefix(_declaration(root.lead)))


def _declaration(text: str) -> str:
    return match[0] if (match := _DECLARATION.match(text)) else ""
