"""Which comments belong to an element: those just above it, and one after it on its line."""

import re

from lxml import etree

from parsers.xml.document import Element, has_children

_COMMENTED_OUT_XML = re.compile(r"</\w+>|<\w+ ?/>")


def comments_above(element: Element) -> list[Element]:
    """In file order. A blank line, or XML that was commented out, ends the run."""
    found: list[Element] = []
    for sibling in element.itersiblings(preceding=True):
        if not _is_prose(sibling) or (sibling.tail or "").count("\n") > 1:
            break
        if not _starts_line(sibling):
            break
        found.insert(0, sibling)
    return found


def comment_after(element: Element) -> Element | None:
    following = element.getnext()
    if following is None or not _is_comment(following) or _starts_line(following):
        return None
    return following


def comment_for(element: Element) -> str:
    """Everything that the file says beside an element, as one line."""
    inside = [child for child in element[:1] if _is_comment(child)]
    if has_children(element):
        inside = [comment for comment in inside if not _starts_line(comment)]
    comments = [*comments_above(element), *inside, comment_after(element)]
    words = " ".join(comment.text or "" for comment in comments if comment is not None)
    return " ".join(words.split())


def _is_comment(node: Element) -> bool:
    return isinstance(node, etree._Comment)


def _is_prose(node: Element) -> bool:
    return _is_comment(node) and not _COMMENTED_OUT_XML.search(node.text or "")


def _starts_line(node: Element) -> bool:
    previous, parent = node.getprevious(), node.getparent()
    if previous is not None:
        return "\n" in (previous.tail or "")
    return parent is None or "\n" in (parent.text or "")
