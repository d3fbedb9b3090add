"""XML that is refused although it is well-formed, and the limits that lxml applies itself."""

import re
from typing import cast

from lxml import etree

from parsers import limits
from parsers.errors import ParseError

_PROLOG = re.compile(r"""(?:[^<]++|<!--.*?-->|<\?.*?\?>)*+(?=<!DOCTYPE)""", re.DOTALL)
_TOO_DEEP = f"the XML is nested deeper than the limit of {limits.XML_DEPTH} levels"
_find_too_deep = etree.XPath("/*" * (limits.XML_DEPTH + 1))


def require_harmless(text: str) -> None:
    for mark, things in (("<", "tags"), ("=", "attributes")):
        if len(text) > limits.XML_TAGS and text.count(mark) > limits.XML_TAGS:
            raise ParseError(f"the XML has more than the limit of {limits.XML_TAGS:,} {things}")
    # The libxml2 in lxml for Windows takes a zero after the root for the end of the file.
    if (zero := text.find("\0")) >= 0:
        line, column = text.count("\n", 0, zero) + 1, zero - text.rfind("\n", 0, zero)
        raise ParseError(cause_of("a zero byte is not allowed"), line=line, column=column)
    # Whatever its options, lxml expands an entity that stands in an attribute.
    if (prolog := _PROLOG.match(text)) and (start := text.find("<!ENTITY", prolog.end())) >= 0:
        cause = "the XML declares an entity, and Modkit never expands those. Write its text out."
        raise ParseError(cause, line=text.count("\n", 0, start) + 1)


def require_shallow(root: etree._Element) -> None:
    """Trees are walked by recursion, which must stay within Python's usual limit."""
    for element in cast(list[etree._Element], _find_too_deep(root)):
        raise ParseError(_TOO_DEEP, line=element.sourceline)


def cause_of(complaint: str) -> str:
    """libxml2 reports its limits as syntax errors, with advice for programmers."""
    if "Excessive depth" in complaint:
        return _TOO_DEEP
    if "XML_PARSE_HUGE" in complaint or "huge text" in complaint:
        return "a value in the XML is longer than the limit of 10 MB"
    return f"not well-formed XML: {complaint}"
