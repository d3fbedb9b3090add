"""The comments and the space around an element. They are merged, and never conflict."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from modkit.merge.conflicts import ThreeWay
from parsers.xml.raw_elements import RawElement
from parsers.xml.scanner import COMMENT

K = TypeVar("K")


def merge_comments(texts: ThreeWay[str]) -> str:
    """Where both sides changed the comments, mine are followed by upstream's new ones."""
    if side := texts.winner or texts.each(_comments).winner:
        return texts.of(side)
    added = _comments_beyond(texts.theirs, texts.original + texts.mine)
    end = len(texts.mine.rstrip())
    return texts.mine[:end] + added + texts.mine[end:]


def surrounded(text: str, elements: ThreeWay[RawElement | None]) -> RawElement:
    """A merged element, with what the versions have around it."""
    original, mine, theirs = elements
    if not (mine and theirs):
        only = mine or theirs
        assert only
        return only if text is only.text else replace(only, text=text)
    original = original or RawElement("", "")
    lead = merge_comments(ThreeWay(original.lead, mine.lead, theirs.lead))
    return RawElement(
        lead, text, merge_comments(ThreeWay(original.trail, mine.trail, theirs.trail))
    )


def filled(
    shells: ThreeWay[RawElement | None], children: Sequence[RawElement], left_over: str = ""
) -> str:
    """The text of an element that holds these children."""
    original, mine, theirs = (
        element if element and element.children else None for element in shells
    )
    if not children and not left_over:
        empty = next((element for element in shells[1:] if element and not element.children), None)
        if empty:
            return empty.text
    shell = mine or theirs or original
    assert shell
    sides = ThreeWay(original or shell, shell, theirs or original or shell)
    opener = sides.of(sides.each(lambda element: element.attributes).winner)
    head = merge_comments(sides.each(lambda element: element.head))
    ending = merge_comments(sides.each(lambda element: element.ending))
    inner = head + "".join(map(str, children)) + left_over + ending
    return f"{opener.opening}{inner}</{opener.tag}>"


def in_order(
    order: Sequence[K], merged: Mapping[K, RawElement], rows: ThreeWay[Mapping[K, RawElement]]
) -> tuple[list[RawElement], str]:
    """The children, and the comments left after the last.

    What I wrote beside a child that goes is kept, since it may be about its neighbours as well.
    """
    waiting, carried = "", {}
    for key, element in rows.mine.items():
        if key in merged:
            carried[key], waiting = waiting, ""
        elif original := rows.original.get(key):
            waiting += _comments_beyond(
                element.lead + element.trail, original.lead + original.trail
            )
    elements = [
        replace(merged[key], lead=carried[key] + merged[key].lead)
        if carried.get(key)
        else merged[key]
        for key in order
    ]
    return elements, waiting


def _comments(text: str) -> list[str]:
    return [" ".join(comment.split()) for comment in COMMENT.findall(text)]


def _comments_beyond(text: str, known: str) -> str:
    """Each with the space before it."""
    old = _comments(known)
    return "".join(spaced for spaced in _spaced_comments(text) if _comments(spaced)[0] not in old)


def _spaced_comments(text: str) -> Iterator[str]:
    for match in COMMENT.finditer(text):
        yield text[len(text[: match.start()].rstrip()) : match.end()]
