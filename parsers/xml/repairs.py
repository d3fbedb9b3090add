"""Advice on malformed XML, and a splice where only one thing can be meant."""

import re

from parsers.errors import ParseError
from parsers.splice import Splice
from parsers.xml.document import decode_xml

_MISMATCH = re.compile(r"tag mismatch: (\S+) line (\d+) and ([^\s.]+)")
_LITERAL = re.compile(r"<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:]]>|$)|<\?.*?(?:\?>|$)", re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")
_BARE_AMPERSAND = re.compile(r"&(?=\s)")


def repair_for(data: bytes, line: int, complaint: str) -> tuple[str, tuple[Splice, ...]]:
    """`complaint` is libxml2's, about that line."""
    try:
        text, encoding = decode_xml(data)
    except ParseError:
        return "", ()
    markup = _without_literals(text)

    def replacing(found: list[re.Match[str]], replacement: str) -> tuple[Splice, ...]:
        return encoding.splices(text, [m.span() for m in found], encoding.encode(replacement))

    if mismatch := _MISMATCH.search(complaint):
        opened, opened_on, closed = mismatch.groups()
        start = sum(len(earlier) + 1 for earlier in markup.split("\n", line)[: line - 1])
        end = f"{markup}\n".find("\n", start)
        closings = re.compile(f"(?<=</){re.escape(closed)}(?=\\s*>)").finditer(markup, start)
        here = [closing for closing in closings if closing.start() < end]
        if opened.lower() == closed.lower() and len(here) == 1:
            return "Write both tags in the same letter case.", replacing(here, opened)
        return f"Close the <{opened}> of line {opened_on} with </{opened}>.", ()
    if "&" in complaint or "Entity" in complaint:
        return "Write & as &amp;.", replacing([*_BARE_AMPERSAND.finditer(markup)], "&amp;")
    if "hyphen" in complaint.lower() or "Comment" in complaint:
        return "A comment cannot hold -- or another comment, and must end with -->.", ()
    return "", ()


def entry_at(data: bytes, line: int, id_tag: str) -> str:
    """The identifier of the entry that is open at a line, if it has been given by then."""
    try:
        text = _without_literals(decode_xml(data)[0])
    except ParseError:
        return ""
    before = "\n".join(text.split("\n", line - 1)[: line - 1])
    tag = re.escape(id_tag)
    named = re.compile(rf"<{tag}>\s*([^<\s]+)\s*</{tag}>").match(text, before.rfind(f"<{id_tag}>"))
    depth = 0
    for found in _TAG.finditer(before, named.end()) if named else ():
        depth += -1 if found[0].startswith("</") else not found[0].endswith("/>")
        if depth < 0:
            return ""
    return named[1] if named else ""


def _without_literals(text: str) -> str:
    return _LITERAL.sub(lambda literal: re.sub(r"[^\n]", " ", literal[0]), text)
