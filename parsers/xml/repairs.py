"""Advice on malformed XML, and a splice where only one thing can be meant."""

import re

from parsers.errors import ParseError
from parsers.splice import Splice
from parsers.xml.document import decode_xml

_MISMATCH = re.compile(r"tag mismatch: (\S+) line (\d+) and ([^\s.]+)")
_BARE_AMPERSAND = re.compile(r"&(?=\s)")


def repair_for(data: bytes, line: int, complaint: str) -> tuple[str, Splice | None]:
    """`complaint` is libxml2's, about that line."""
    try:
        text, encoding = decode_xml(data)
    except ParseError:
        return "", None
    lines = text.split("\n")
    start, written = (
        sum(len(before) + 1 for before in lines[: line - 1]),
        "".join(lines[line - 1 : line]),
    )

    def replacing(found: re.Match[str] | None, replacement: str) -> Splice | None:
        if found is None:
            return None
        return encoding.splice(
            text, start + found.start(), start + found.end(), encoding.encode(replacement)
        )

    if mismatch := _MISMATCH.search(complaint):
        opened, opened_on, closed = mismatch.groups()
        closings = list(re.finditer(f"(?<=</){re.escape(closed)}(?=\\s*>)", written))
        is_slip = opened.lower() == closed.lower() and len(closings) == 1
        return f"Close the <{opened}> of line {opened_on} with </{opened}>.", replacing(
            closings[0], opened
        ) if is_slip else None
    if "Entity" in complaint:
        return "Write & as &amp;.", replacing(_BARE_AMPERSAND.search(written), "&amp;")
    if "hyphen" in complaint.lower() or "Comment" in complaint:
        return "A comment cannot hold -- or another comment, and must end with -->.", None
    return "", None
