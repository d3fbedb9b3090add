"""Files that are no tables: schemas by element, other text by line, and the rest whole."""

import re

from modkit.merging.conflicts import Conflict, Side, Three
from modkit.merging.dialect import Family
from modkit.merging.documents import Documents
from modkit.merging.fields import FieldMerger, Spot
from modkit.merging.folders import ModFile
from modkit.merging.lines import merge_lines
from modkit.storage.working_copy import Contents
from modkit.xml.comparing.fields import Shape
from parsers.errors import ParseError
from parsers.text import Encoding
from parsers.xml.document import XmlDocument, decode_xml
from parsers.xml.pieces import with_line_ends

_NOT_IN_TEXT = re.compile(r"[\x00-\x08]")
_Text = tuple[str, Encoding]


def merge_plain_file(file: ModFile, merger: FieldMerger) -> Contents:
    contents = file.contents
    if contents.winner:
        return contents.of(contents.winner)
    original, mine, theirs = decoded = contents.each(_as_text)
    side = Three(*map(_regardless_of_saving, contents, decoded)).winner
    if side is not Side.MINE and mine and theirs and (original or contents.original is None):
        if documents := _as_xml(file):
            shape = Shape((merger.dialect.other_files,))
            spot = Spot(file.name, file.name, shape, Family("", is_patch=True))
            root = merger.merge(documents.roots, spot)
            return documents.encoded(root) if root else None
        if encoding := _encoding_for(mine, theirs):
            texts = Three(original[0] if original else "", mine[0], theirs[0])
            return encoding.mark + encoding.encode(merge_lines(file.name, texts, merger.referee))
    sizes = contents.each(lambda data: None if data is None else f"{len(data):,} bytes")
    sources = decoded.each(lambda text: text[0] if text else "")
    conflict = Conflict(file.name, file.name, "", sizes, sources)
    return contents.of(side or merger.referee.ask(conflict))


def _as_text(data: Contents) -> _Text | None:
    try:
        text = None if data is None else decode_xml(data)
    except ParseError:
        return None
    if text is None or _NOT_IN_TEXT.search(text[0]):
        return None
    # Almost any bytes can be read as UTF-16, so a zero byte alone does not make a file that.
    words, encoding = text
    is_guessed = encoding.codec.startswith("utf-16") and not encoding.mark
    return None if is_guessed and not words.startswith("<") else text


def _regardless_of_saving(data: Contents, text: _Text | None) -> object:
    return with_line_ends(text[0], "\n") if text else data


def _as_xml(file: ModFile) -> Documents | None:
    if file.target.suffix.lower() not in (".xml", ".xsd"):
        return None
    try:
        return Documents(file.contents.each(lambda data: XmlDocument(data) if data else None))
    except ParseError:
        return None


def _encoding_for(mine: _Text, theirs: _Text) -> Encoding | None:
    """Mine, if it can hold their text. Plain ASCII does not say which encoding it is meant as."""
    (text, encoding), (their_text, their_encoding) = mine, theirs
    if text.isascii() and not encoding.mark and not their_text.isascii():
        return their_encoding
    try:
        encoding.encode(their_text)
    except UnicodeError:
        return None
    return encoding
