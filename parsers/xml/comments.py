"""Which comments belong to an element: those just above it, and one after it on its line."""

import re
from typing import NamedTuple

from lxml import etree

from parsers.splice import Splice
from parsers.xml import scanner
from parsers.xml.document import Element, XmlDocument, has_children

_COMMENTED_OUT_XML = re.compile(r"</\w+>|<\w+ ?/>")
_OPENING, _CLOSING = "<!--", "-->"
# XML reads no reference inside a comment, but there is no other way to keep such a character.
_REFERENCE = re.compile(r"&#([0-9]{3,6});")


class Comment(NamedTuple):
    """A comment, and where it lies in its document's text."""

    node: Element
    start: int
    end: int

    @property
    def text(self) -> str:
        def character(reference: re.Match[str]) -> str:
            meant = chr(int(reference[1]))
            return meant if meant.isprintable() else reference[0]

        return _REFERENCE.sub(character, self.node.text or "").strip()


def comments_above(document: XmlDocument, element: Element) -> list[Comment]:
    """In file order. A blank line, or XML that was commented out, ends the run."""
    found: list[Comment] = []
    for node in element.itersiblings(preceding=True):
        if not _is_comment(node) or _COMMENTED_OUT_XML.search(node.text or ""):
            break
        below = found[0].start if found else document.index(element)
        comment = _placed(document, node, below, is_before=True)
        has_gap = len(scanner.LINE_END.findall(document.text, comment.end, below)) > 1
        if has_gap or not _starts_line(document, comment):
            break
        found.insert(0, comment)
    return found


def comment_after(document: XmlDocument, element: Element) -> Comment | None:
    node = element.getnext()
    if node is None or not _is_comment(node):
        return None
    comment = _placed(document, node, document.span(element).end)
    return None if _starts_line(document, comment) else comment


def comment_for(document: XmlDocument, element: Element) -> str:
    """Everything that the file says beside an element, as one line."""
    beside = _comment_inside(document, element), comment_after(document, element)
    comments = (*comments_above(document, element), *filter(None, beside))
    return " ".join(word for comment in comments for word in comment.text.split())


def nearest(document: XmlDocument, element: Element) -> Comment | None:
    """Of the comments that belong to an element, the one on its line, or else just above."""
    beside = comment_after(document, element) or _comment_inside(document, element)
    return beside or next(reversed(comments_above(document, element)), None)


def objection_to(text: str) -> str:
    return "XML allows no -- inside a comment" if "--" in text else ""


def set_nearest(document: XmlDocument, element: Element, text: str, *, ascii_only: bool) -> Splice:
    """Replace that comment, or remove it if there is no text, or else add one."""
    if ascii_only:
        text = text.encode("ascii", "xmlcharrefreplace").decode()
    markup = f"{_OPENING} {text} {_CLOSING}".replace("\n", document.newline) if text else ""
    source, span = document.text, document.span(element)
    if (old := nearest(document, element)) is None:
        indent = document.indent_at(span.start)
        if markup and has_children(element) and indent is not None:
            return document.splice(span.start, span.start, markup + document.newline + indent)
        return document.splice(span.end, span.end, markup and f" {markup}")
    _, start, end = old
    if not markup:
        rest = scanner.REST_OF_LINE.match(source, end)
        if rest and document.indent_at(start) is not None:
            end = rest.end()
        start = len(source[:start].rstrip(" \t"))
    return document.splice(start, end, markup)


def _comment_inside(document: XmlDocument, element: Element) -> Comment | None:
    """One that comes first in a value, or stays on the line of a list's opening tag."""
    node = next(iter(element), None)
    if node is None or not _is_comment(node):
        return None
    comment = _placed(document, node, document.index(element))
    return None if has_children(element) and _starts_line(document, comment) else comment


def _placed(document: XmlDocument, node: Element, at: int, *, is_before: bool = False) -> Comment:
    """Told by its words, since `<!--` also stands in CDATA, and in a comment's end as `<!-->`."""
    text, words = document.text, (node.text or "").split()
    while True:
        start = text.rindex(_OPENING, 0, at) if is_before else text.index(_OPENING, at)
        match = scanner.COMMENT.match(text, start)
        if match and match[0][len(_OPENING) : -len(_CLOSING)].split() == words:
            return Comment(node, *match.span())
        at = start if is_before else start + 1


def _is_comment(node: Element) -> bool:
    return isinstance(node, etree._Comment)


def _starts_line(document: XmlDocument, comment: Comment) -> bool:
    """No tag or other comment ends before it on its line."""
    previous = document.text.rfind(">", 0, comment.start)
    return previous < 0 or bool(scanner.LINE_END.search(document.text, previous, comment.start))
