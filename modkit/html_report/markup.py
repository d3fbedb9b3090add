"""The page is built as a tree and serialised once, so no text can ever become markup."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

Content = Element | str | None | Iterable["Content"]


def tag(name: str, *contents: Content, **attributes: str | float) -> Element:
    """In an attribute's name, `_` stands for `-`, and is dropped at the end."""
    element = Element(
        name,
        {
            key.rstrip("_").replace("_", "-"): value if isinstance(value, str) else f"{value:.5g}"
            for key, value in attributes.items()
        },
    )
    _fill(element, contents)
    return element


def _fill(element: Element, content: Content) -> None:
    if isinstance(content, Element):
        element.append(content)
    elif isinstance(content, str):
        if len(element):
            element[-1].tail = (element[-1].tail or "") + content
        else:
            element.text = (element.text or "") + content
    elif content is not None:
        for part in content:
            _fill(element, part)


def fold(title: Content, count: str, *contents: Content, is_open: bool = False) -> Element:
    summary = tag("summary", title, " ", tag("span", count, class_="count"))
    return tag("details", summary, *contents, **({"open": ""} if is_open else {}))
