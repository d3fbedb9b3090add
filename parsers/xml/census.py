"""What sorts of element a file has, by where they lie, so that each sort is judged only once."""

from collections.abc import Collection, Iterable, Iterator

from parsers.xml.document import Element, children_of, tag_of, text_of

Tags = tuple[str, ...]
Sort = tuple[str, Tags]
"""An element's own text, and its children's tags."""


class Site:
    """The elements at one path."""

    __slots__ = ("inner", "leaves", "parents", "tag", "tags")

    def __init__(self, tags: Tags = ()) -> None:
        self.tags = tags
        self.tag = tags[-1] if tags else ""
        self.inner: dict[object, Site] = {}
        """The sites just under it, by their tags as lxml has them."""
        self.leaves: dict[str | None, Element] = {}
        """One for each text, untrimmed, of those without child elements."""
        self.parents: dict[Sort, Element] = {}
        """One for each sort of the others."""

    def texts(self) -> list[str]:
        """The leaves' texts that are not empty."""
        return [*filter(None, map(str.strip, filter(None, self.leaves)))]

    def examples(self) -> Iterator[tuple[Sort, Element]]:
        yield from ((((text or "").strip(), ()), leaf) for text, leaf in self.leaves.items())
        yield from self.parents.items()

    def below(self) -> Iterator["Site"]:
        for inner in self.inner.values():
            yield inner
            yield from inner.below()


def census(elements: Iterable[Element]) -> Site:
    """The elements themselves are at the empty path."""
    top = Site()
    for element in elements:
        _count(element, top)
    return top


def of_sorts(root: Element, tag: str, sorts: Collection[Sort]) -> Iterator[Element]:
    """Every element with a tag that is of one of these sorts."""
    shapes = {tags for _, tags in sorts}
    for element in root.iter("{*}" + tag):
        tags = tuple(map(tag_of, children_of(element))) if len(element) else ()
        if tags in shapes and (text_of(element), tags) in sorts:
            yield element


def _count(element: Element, site: Site) -> None:
    # This runs for every element of a mod, so it does without the helpers that read one.
    text, tags, known = element.text or "", [], site.inner
    for child in element[:]:
        if child.tail:
            text += child.tail
        try:
            inner = known[child.tag]
        except KeyError:
            if not isinstance(child.tag, str):  # A comment.
                continue
            inner = known[child.tag] = Site((*site.tags, tag_of(child)))
        tags.append(inner.tag)
        if len(child):
            _count(child, inner)
        else:
            inner.leaves[child.text] = child
    if tags:
        site.parents[text.strip(), tuple(tags)] = element
    else:
        site.leaves[text] = element
