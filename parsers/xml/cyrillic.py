"""Civilization IV's Russian, stored as references to Windows-1251 codes: `&#223;` for U+042F.

It is put right in the tree and wrong again in each splice, so that no other code need know.
"""

import re

from lxml import etree

from parsers.code_pages import CYRILLIC

_HIGH = bytes(range(0x80, 0x100)).replace(b"\x98", b"")
_LETTERS = dict(zip(_HIGH, _HIGH.decode(CYRILLIC), strict=True))
_CODES = {ord(letter): code for code, letter in _LETTERS.items()}
_CYRILLIC_LETTER = re.compile("[\u0400-\u04ff]")
# Western text stands in for a missing translation, and there accents go with plain letters.
_CODED_WORD = re.compile(
    "(?<![A-Za-z\xc0-\xff])(?!\xe0\\b)[\xa8\xb8\xc0-\xff]+(?![A-Za-z\xc0-\xff])"
)
_CYRILLIC_REFERENCE = re.compile("&#1[0-2][0-9][0-9];|[\u0400-\u04ff]")
_CODE_REFERENCE = re.compile("&#2[2-5][0-9];&#2[2-5][0-9];|[\xe0-\xff]{2}")
_REFERENCE = re.compile("&#([0-9]{3,5});")
_RUSSIAN = re.compile(r"<Russian>(?:[^<]++|<(?!/Russian))*+")
_VALUE = re.compile("[^<>]+")
_OPENING, _CLOSING = "<Russian", "</Russian"
_TEXT_FILE = "Civ4GameText"


def restore_letters(root: etree._Element, text: str, code_page: str) -> None:
    """On a Cyrillic Windows, Russian may stand in any language's place."""
    if root.tag != _TEXT_FILE or not (code_page == CYRILLIC or _OPENING in text):
        return
    for language in root if code_page == CYRILLIC else root.iter("Russian"):
        for element in language.iter("*"):
            if element.text and not element.text.isascii():
                element.text = _read(element.text)


def is_in(markup: str) -> bool:
    return _CYRILLIC_REFERENCE.search(markup) is not None


def is_stored_as_codes(root: etree._Element, text: str, code_page: str) -> bool:
    """A text file with no Russian yet gets codes, which the game's font is thought to need."""
    if root.tag != _TEXT_FILE:
        return False
    russian = text if code_page == CYRILLIC else "".join(_RUSSIAN.findall(text))
    return len(_CYRILLIC_REFERENCE.findall(russian)) <= len(_CODE_REFERENCE.findall(russian))


def as_codes(text: str, code_page: str, start: int, markup: str, *, is_part: bool = False) -> str:
    """Markup for that place in a file's text, with its Russian as codes.

    What `is_part` of a value, such as one typed letter, need not read back by itself.
    """
    starts_inside = text.rfind(_OPENING, 0, start) > text.rfind(_CLOSING, 0, start)

    def stored(value: re.Match[str]) -> str:
        opened, closed = (markup.rfind(tag, 0, value.start()) for tag in (_OPENING, _CLOSING))
        is_russian = starts_inside if opened == closed else opened > closed
        return _coded(value[0], is_part) if is_russian or code_page == CYRILLIC else value[0]

    return _VALUE.sub(stored, markup)


def _read(value: str) -> str:
    is_coded = _CODED_WORD.search(value) and not _CYRILLIC_LETTER.search(value)
    return value.translate(_LETTERS) if is_coded else value


def _coded(escaped: str, is_part: bool) -> str:
    """Unchanged if the codes would be read back as other letters."""
    value = _REFERENCE.sub(lambda reference: chr(int(reference[1])), escaped)
    coded = value.translate(_CODES)
    if not _CYRILLIC_LETTER.search(value) or not (is_part or _read(coded) == value):
        return escaped
    return coded.encode("ascii", "xmlcharrefreplace").decode()
