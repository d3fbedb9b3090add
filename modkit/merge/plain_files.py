"""Files that are no tables: schemas by element, other text by line, and the rest whole."""

import re

from modkit.merge.blocks import merge_blocks
from modkit.merge.conflicts import Conflict, Resolver, Side, ThreeWay, each_present
from modkit.merge.documents import Documents, XmlText
from modkit.merge.fields import FieldContext, FieldMerger
from modkit.merge.folders import ModFile
from modkit.merge.lines import merge_lines
from modkit.merge.rules import FileGroup
from modkit.storage.contents import Contents, DiskFile, Stored, sha256_of_stored
from modkit.storage.mod_folders import is_binary
from modkit.xml.comparing.fields import Shape
from modkit.xml.mentions import SCENARIOS
from parsers.civ4.worldbuilder_privacy import without_secrets
from parsers.errors import ParseError
from parsers.text import Encoding
from parsers.xml.document import decode_xml
from parsers.xml.raw_elements import with_line_ends

_NOT_IN_TEXT = re.compile(r"[\x00-\x08]")
_UNSHOWN = ThreeWay("", "", "")
_Text = tuple[str, Encoding]


def merge_plain_file(file: ModFile, merger: FieldMerger, code_page: str) -> Stored:
    contents, name = file.in_memory, file.name
    if contents is None or contents.winner:
        return merge_whole(name, file.contents, merger.resolver)
    is_xml = file.target.suffix.lower() in (".xml", ".xsd")
    if is_xml and contents.mine and contents.theirs and (documents := _as_xml(contents, code_page)):
        if documents.roots.each(str).winner is Side.MINE:
            return contents.mine
        context = FieldContext(
            name, name, Shape((merger.rules.other_files,)), FileGroup("", is_patch=True)
        )
        root = merger.merge(documents.roots, context)
        return documents.encoded(root) if root else None
    is_scenario = name.lower().endswith(SCENARIOS)
    return merge_text(name, contents, merger.resolver, code_page, in_blocks=is_scenario)


def merge_text(
    name: str, contents: ThreeWay[Contents], resolver: Resolver, code_page: str, *, in_blocks: bool
) -> Stored:
    """What is no text in one of the versions is merged whole."""
    original, mine, theirs = decoded = contents.each(lambda data: _as_text(data, code_page))
    side = ThreeWay(*map(_regardless_of_saving, contents, decoded)).winner
    can_merge = side is not Side.MINE and (original or contents.original is None)
    if can_merge and mine and theirs and (encoding := _encoding_for(mine, theirs)):
        texts = ThreeWay(original[0] if original else "", mine[0], theirs[0])
        merge = merge_blocks if in_blocks and original else merge_lines
        return encoding.mark + encoding.encode(merge(name, texts, resolver))
    sources = decoded.each(lambda text: without_secrets(text[0]) if text else "")
    return contents.of(side) if side else merge_whole(name, contents, resolver, sources)


def merge_whole(
    name: str, contents: ThreeWay[Stored], resolver: Resolver, sources: ThreeWay[str] = _UNSHOWN
) -> Stored:
    side = contents.each(sha256_of_stored).winner
    sizes = each_present(
        contents, lambda d: f"{d.size if isinstance(d, DiskFile) else len(d):,} bytes"
    )
    return contents.of(side or resolver.resolve(Conflict(name, name, "", sizes, sources)))


def _as_text(data: Contents, code_page: str) -> _Text | None:
    try:
        text = None if data is None or is_binary(data) else decode_xml(data, code_page)
    except ParseError:
        return None
    return None if text is None or _NOT_IN_TEXT.search(text[0]) else text


def _regardless_of_saving(data: Contents, text: _Text | None) -> object:
    return with_line_ends(text[0], "\n") if text else data


def _as_xml(contents: ThreeWay[Contents], code_page: str) -> Documents | None:
    try:
        return Documents(contents.each(lambda data: XmlText.of(data, code_page) if data else None))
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
