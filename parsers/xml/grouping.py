"""What shapes of element a file has, by where they lie, so that each shape is judged only once."""

from collections.abc import Collection, Iterable, Iterator

from parsers.xml.document import Element, children_of, tag_of, text_of

Tags = tuple[str, ...]
Shape = tuple[str, Tags]
"""An element's own text, and its children's tags."""


class PathGroup:
    """The elements at one path."""

    __slots__ = ("inner", "leaves", "parents", "tag", "tags")

    def __init__(self, tags: Tags = ()) -> None:
        self.tags = tags
        self.tag = tags[-1] if tags else ""
        self.inner: dict[object, PathGroup] = {}
        """The groups just under it, by their tags as lxml has them."""
        self.leaves: dict[str | None, Element] = {}
        """One for each text, untrimmed, of those without child elements."""
        self.parents: dict[Shape, Element] = {}
        """One for each shape of the others."""

    def texts(self) -> list[str]:
        """The leaves' texts that are not empty."""
        return [*filter(None, map(str.strip, filter(None, self.leaves)))]

    def examples(self) -> Iterator[tuple[Shape, Element]]:
        yield from ((((text or "").strip(), ()), leaf) for text, leaf in self.leaves.items())
        yield from self.parents.items()

    def below(self) -> list["PathGroup"]:
        found = []
        for inner in self.inner.values():
            found += [inner, *inner.below()] if inner.inner else [inner]
        return found

    def child(self, tag: str) -> "PathGroup | None":
        return next((inner for inner in self.inner.values() if inner.tag == tag), None)


def group_by_path(elements: Iterable[Element]) -> PathGroup:
    """The elements themselves are at the empty path."""
    top = PathGroup()
    for element in elements:
        _count(element, top)
    return top


def with_shapes(root: Element, tag: str, shapes: Collection[Shape]) -> Iterator[Element]:
    """Every element with a tag that is of one of these shapes."""
    tag_lists = {tags for _, tags in shapes}
    for element in root.iter("{*}" + tag):
        tags = tuple(map(tag_of, children_of(element))) if len(element) else ()
        if tags in tag_lists and (text_of(element), tags) in shapes:
            yield element


def _count(element: Element, group: PathGroup) -> None:
    # This runs for every element of a mod, so it does without the helpers that read one.
    texts, tags, known = [element.text or ""], [], group.inner
    for child in element[:]:
        if tail := child.tail:
            texts.append(tail)
        try:
            inner = known[child.tag]
        except KeyError:
            if not isinstance(child.tag, str):  # A comment.
                continue
            inner = known[child.tag] = PathGroup((*group.tags, tag_of(child)))
        tags.append(inner.tag)
        if len(child):
            _count(child, inner)
        else:
            inner.leaves[child.text] = child
    if tags:
        group.parents["".join(texts).strip(), tuple(tags)] = element
    else:
        group.leaves["".join(texts)] = element
