"""Letters that were mangled on their way into a file, and markup that has lost a bracket."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from modkit.base.grouping import grouped_by
from modkit.base.words import counted
from modkit.checks.xml.element_findings import ElementPlace, flag, place_at, splice_fix
from modkit.games.civ4.checks.schema_fixes import as_one
from modkit.games.civ4.data.assets import relative_path
from modkit.model.findings import Finding, FindingType, Fix, note, warning
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.layers import LayerFile
from parsers.splice import Splice
from parsers.xml import edits
from parsers.xml.document import Element, XmlDocument, tag_of
from schemas.civ4.languages import FIXED_MARKUP, MARKUP

_MOST_FIXED = 50
"""A fix is kept with its finding, so one for thousands of letters would slow every check."""
_WESTERN = ("iso8859-1", "cp1252", "iso8859-15")
_HIGH_AS_ONE = bytes(min(code, 0x80) for code in range(256))
# What Latin-1 and Windows-1252 make of the bytes that continue a letter in UTF-8.
_WINDOWS_CODES = {
    ord(letter): code
    for code in range(0x80, 0xA0)
    if (letter := bytes([code]).decode("cp1252", "ignore"))
}
_NEXT = f"[\x80-\xbf{''.join(map(chr, _WINDOWS_CODES))}]"
_TWICE = f"[\xc2-\xc5]{_NEXT}|\xe2[\x80\x82\x84\u20ac\u201a\u201e]{_NEXT}"
_LOST = "\ufffd|\xef\xbf\xbd"
_NAMED = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'"}
_WORD_END = r"[\s\[\]]"
_CHARACTER = r"(?s)<!--.*?-->|&#?\w+;|."

ENCODED_TWICE = warning(
    "mangled-letter",
    "Players see '{found}' for '{meant}', since UTF-8 is read as Latin-1 here.",
    "Write {references}.",
)
REPLACED = warning(
    ENCODED_TWICE.key,
    "A letter of '{word}' is lost: an editor put U+FFFD, its mark for an unreadable byte, there.",
    "Type the letter again.",
)
BROKEN_MARKUP = note(
    "broken-markup",
    "'{found}' has lost a bracket, so players see it in the text.",
    "Write {meant}.",
)
RAW_LETTER = note(
    "raw-letter-before-tag",
    "This file has {count} of 8 bits just before a closing tag. On Chinese Windows each swallows "
    "the <, and the game is reported to refuse the file.",
    "Write them as numeric references, such as {references}.",
)


class _Flaw(NamedTuple):
    """Some characters of a value that are wrong."""

    type: FindingType
    start: int
    end: int
    meant: str = ""
    is_certain: bool = True


class RawLetters(NamedTuple):
    """The letters of one slice that would swallow a <, by the first of them."""

    at: ElementPlace
    total: int
    reference: str
    fix: Fix | None


def faults(file: XmlFile, *, has_markup: bool) -> Iterator[Finding]:
    """In one slice. A look at its text as a whole spares most from being walked."""
    data = file.document.data
    if not has_markup and data.isascii() and b"&" not in data:
        return
    text, searches = file.document.text, list[Callable[[str], Iterator[_Flaw]]]()
    if _may_be_mangled(text):
        searches.append(_mangled)
    if has_markup and ("[" in text or "]" in text) and _may_have_broken_markup(text):
        searches.append(_broken_markup)
    for element in file.document.root.iter("*") if searches else ():
        value = element.text or ""
        if value.isascii() and "[" not in value and "]" not in value:
            continue
        if any(next(search(value), None) for search in searches) and not _is_russian(element):
            yield from _in_value(XmlOrigin(file, element), searches)


def raw_letters(file: XmlFile) -> RawLetters | None:
    """In one slice, the letters of one byte that stand just before a closing tag."""
    document = file.document
    if document.encoding.codec not in _WESTERN or document.data.isascii():
        return None
    marked = document.data.translate(_HIGH_AS_ONE)
    if b"<!--" in marked:  # They keep their length, and so does all else in these encodings.
        marked = re.sub(rb"(?s)<!--.*?-->", lambda comment: b" " * len(comment[0]), marked)
    count = marked.count(b"\x80</")
    ends = re.finditer(b"\x80</", marked)
    indexes = [end.start() for end in islice(ends, count if count <= _MOST_FIXED else 1)]
    holder = _holder(document, indexes[0]) if count else None
    if holder is None or _is_russian(holder):
        return None
    splices = [Splice(at, at + 1, b"&#%d;" % ord(document.text[at])) for at in indexes]
    fix = None
    if count <= _MOST_FIXED:
        is_certain = not document.encoding.is_fallback and not _may_be_mangled(document.text)
        fix = splice_fix(file, splices, is_certain=is_certain)
    at = place_at(XmlOrigin(file, holder), indexes[0])
    return RawLetters(at, count, splices[0][2].decode(), fix)


def _holder(document: XmlDocument, index: int) -> Element | None:
    """The element whose value ends at a character. Earlier ones may end in a reference."""
    line = document.position(index)[0]
    for element in document.root.iter("*"):
        value = element.text or ""
        if value and not value[-1].isascii():
            last_line = (element.sourceline or 0) + value.count("\n")
            if last_line >= line:
                return element
    return None


def as_finding(source: LayerFile, slices: Sequence[RawLetters]) -> Finding:
    """One for the whole file."""
    first, total = slices[0], sum(some.total for some in slices)
    fixes = [some.fix for some in slices if some.fix]
    fix = as_one(fixes) if total <= _MOST_FIXED else None
    words = {"count": counted(total, "letter"), "references": first.reference}
    return flag(RAW_LETTER, first.at, relative_path(source), fix, **words)


def _may_be_mangled(text: str) -> bool:
    # A search that starts with one known character is many times quicker.
    starts = (f"{first}{_NEXT}" for first in "\xc2\xc3\xc4\xc5\xe2\xef")
    if not text.isascii() and ("\ufffd" in text or any(re.search(each, text) for each in starts)):
        return True
    references = (
        r"&#(?:(?:19[4-7]|226|239|x(?i:c[2-5]|e2|ef));(?:&#|[^\x00-\x7f])|65533|x(?i:fffd))"
    )
    return "&" in text and re.search(references, text) is not None


def _mangled(value: str) -> Iterator[_Flaw]:
    if value.isascii():
        return
    yield from (_Flaw(REPLACED, *lost.span()) for lost in re.finditer(_LOST, value))
    # Russian in Windows-1251 has such pairs too, but within words that are all of high codes.
    if re.search("[\xc0-\xff]{3}|[\xc2-\xc5][\xa8-\xbf][\xe0\xe1\xe3-\xff]", value):
        return
    for found in re.finditer(f"(?:{_TWICE})+", value):
        with suppress(UnicodeError):
            meant = found[0].translate(_WINDOWS_CODES).encode("latin-1").decode()
            if all(letter.isprintable() or letter == "\xa0" for letter in meant):
                yield _Flaw(ENCODED_TWICE, *found.span(), meant)


def _may_have_broken_markup(text: str) -> bool:
    rest = re.sub(r"\[[^\[\]<]*+\]", " ", text)
    return bool(re.search(rf"\[{MARKUP}", rest) or re.search(r"\](?<=\w\])", rest))


def _broken_markup(value: str) -> Iterator[_Flaw]:
    if ("[" in value or "]" in value) and _may_have_broken_markup(value.replace("<", " ")):
        for found in re.finditer(rf"\[[^\[\]]*+\]|(\[{MARKUP})|({MARKUP}\])", value):
            if found[1] or found[2]:
                (start, end), name = found.span(), found[0].strip("[]")
                # Another sign may stand in the bracket's place, and an open name may be cut short.
                beside = value[end : end + 1] if found[1] else value[:start][-1:]
                is_whole = found[2] or re.fullmatch(FIXED_MARKUP, name)
                is_certain = bool(is_whole) and not re.match(r"[(){}/|]", beside)
                yield _Flaw(BROKEN_MARKUP, start, end, f"[{name}]", is_certain)


def _is_russian(element: Element) -> bool:
    outer = (element, *element.iterancestors())
    return not (element.text or "").isascii() and "Russian" in map(tag_of, outer)


def _in_value(
    origin: XmlOrigin, searches: Sequence[Callable[[str], Iterator[_Flaw]]]
) -> Iterator[Finding]:
    """One finding for each sort of flaw, at the first, with a fix for all."""
    document, span = origin.document, origin.document.span(origin.element)
    pieces = re.compile(_CHARACTER).finditer(document.text, span.inner_start, span.inner_end)
    written = [piece for piece in pieces if not piece[0].startswith("<!--")]
    value = "".join(_letter(piece[0]) for piece in written)
    flaws = (flaw for search in searches for flaw in search(value))
    for finding, same in grouped_by(flaws, lambda flaw: flaw.type).items():
        first, splices = same[0], []
        for flaw in (flaw for flaw in same if flaw.meant):
            start, end = written[flaw.start].start(), written[flaw.end - 1].end()
            splices.append(document.splice(start, end, edits.escape(flaw.meant, ascii_only=True)))
        before, after = value[: first.start], value[first.start :]
        words = {
            "found": value[first.start : first.end],
            "meant": first.meant,
            "references": edits.escape(first.meant, ascii_only=True),
            "word": re.split(_WORD_END, before)[-1][-20:] + re.split(_WORD_END, after)[0][:20],
        }
        is_certain = all(flaw.is_certain for flaw in same)
        fix = splice_fix(origin.file, splices, is_certain=is_certain) if splices else None
        at = place_at(origin, written[first.start].start())
        yield flag(finding, at, f"{at.entry}/{at.field or at.tag}", fix, **words)


def _letter(written: str) -> str:
    """What one character or reference stands for."""
    if number := re.fullmatch(r"&#(x?)(\w+);", written):
        return chr(int(number[2], 16 if number[1] else 10))
    return _NAMED.get(written, written[0])
