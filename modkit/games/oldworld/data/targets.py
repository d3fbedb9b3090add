"""Which table a field refers to. The files do not declare it, so its values have to tell."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from modkit.checks.xml.sliced import SlicedFile
from parsers.xml.document import Element, children_of, tag_of, text_of
from parsers.xml.grouping import Tags
from schemas.oldworld.meanings import KEY_TAGS, TEXT_TABLE

_SAMPLED = 40
_UNSET = ("", "NONE")


class Target(NamedTuple):
    """The table that the values in one place refer to."""

    kind: str | None
    """The kind that most values name, or None if they are no references."""
    is_one_kind: bool


def infer_target(
    kind: str, tags: Tags, texts: Iterable[str], likely_kinds: Callable[[str], Iterable[str]]
) -> Target | None:
    """`texts` has the values in one place of a table. None if no entry fills it."""
    values = list(islice((text for text in texts if text not in _UNSET), _SAMPLED))
    if not values:
        return None
    counts = Counter(next(iter(likely_kinds(value)), None) for value in values)
    named = len(values) - counts.pop(None, 0)
    target = max(counts, key=counts.__getitem__, default=None)
    # A `z` field holds an art or sound name, which often equals some identifier by chance.
    is_plain_text = tags[0].startswith(("z", "az")) and tags[-1] not in KEY_TAGS
    if 2 * named <= len(values) or (
        is_plain_text and target != TEXT_TABLE and kind != "globalstype"
    ):
        return Target(None, is_one_kind=False)
    return Target(target, is_one_kind=len(counts) == 1 and kind != "globalstype")


def samples_in(file: SlicedFile) -> dict[Tags, list[str]]:
    """As many of the values in each place as `infer_target` looks at."""
    samples: dict[Tags, list[str]] = {}

    def sample(parent: Element, outer: Tags) -> None:
        for element in children_of(parent):
            tags = (*outer, tag_of(element))
            values = samples.setdefault(tags, [])
            if len(values) < _SAMPLED and (text := text_of(element)) not in _UNSET:
                values.append(text)
            if len(element):
                sample(element, tags)

    for entry in file.whole.document.root.iterchildren("Entry"):
        sample(entry, ())
    return samples
