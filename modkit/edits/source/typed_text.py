"""Typed text as splices of a file's bytes, in that file's encoding and with its line ends."""

from collections.abc import Sequence
from dataclasses import replace

from modkit.edits.source.text_changes import TextChange
from parsers.errors import ParseError
from parsers.splice import Splice
from parsers.text import LINE_END
from parsers.xml import cyrillic
from parsers.xml.document import bare_root, decode_xml

_CDATA = "<![CDATA["


class TypedFile:
    """A file that is shown with plain line feeds, whatever its own line ends are."""

    def __init__(self, data: bytes, code_page: str, *, is_xml: bool, ascii_only: bool) -> None:
        """With `ascii_only`, XML gets every other letter as a numeric reference."""
        self.data, self._code_page = data, code_page
        self._is_xml, self._ascii_only = is_xml, ascii_only
        self.text, self.encoding = decode_xml(data, code_page)
        if not is_xml and data.isascii() and self.encoding.codec == "utf-8":
            self.encoding = replace(self.encoding, codec=code_page)  # As the games will read it.

    @property
    def is_reversible(self) -> bool:
        """Whether it is text, and a place in that text can be told in its bytes."""
        try:
            encoded = self.encoding.mark + self.encoding.encode(self.text)
        except UnicodeError:
            return False
        return encoded == self.data and "\0" not in self.text

    def require_storable(self, typed: str) -> None:
        """Raises ValueError, naming the letter, where the format has no way to escape it."""
        if not self._is_xml:
            self.encoding.encode_for_game(typed)

    def splices(self, changes: Sequence[TextChange]) -> list[Splice]:
        found = []
        for change in changes:
            start, end = self._index(change.start), self._index(change.end)
            near = LINE_END.search(self.text, start) or LINE_END.search(self.text)
            typed = self._escaped(change.text, start) if self._is_xml else change.text
            stored = self.encoding.encode_for_game(typed.replace("\n", near[0] if near else "\r\n"))
            found.append(self.encoding.splice(self.text, start, end, stored))
        return found

    def _index(self, shown: int) -> int:
        """Where a character of the shown text lies in the file's own."""
        text = self.text
        if "\r" not in text:
            return shown
        if text.count("\r\n") == text.count("\r") == text.count("\n"):  # Quick, and usual.
            return shown + text.replace("\r", "").count("\n", 0, shown)
        for end in LINE_END.finditer(text):
            if end.start() >= shown:
                break
            shown += len(end[0]) - 1
        return shown

    def _escaped(self, typed: str, start: int) -> str:
        if typed.isascii():
            return typed
        if cyrillic.is_in(typed) and self._stores_russian_as_codes():
            typed = cyrillic.as_codes(self.text, self._code_page, start, typed, is_part=True)
        before = self.text[:start] + typed
        # There, a reference would be read as it is written.
        is_literal = _CDATA in typed or before.rfind(_CDATA) > before.rfind("]]>")
        if self._ascii_only and not is_literal:
            return typed.encode("ascii", "xmlcharrefreplace").decode()
        if self.encoding.codec.startswith("utf"):
            return typed
        lacking = {c for c in set(typed) if not c.isascii() and c not in self.text}
        return typed.translate({ord(letter): f"&#{ord(letter)};" for letter in lacking})

    def _stores_russian_as_codes(self) -> bool:
        try:
            root = bare_root(self.data).root
        except ParseError:
            return False
        text = self.data.decode("latin-1") if self.encoding.is_fallback else self.text
        return cyrillic.is_stored_as_codes(root, text, self._code_page)
