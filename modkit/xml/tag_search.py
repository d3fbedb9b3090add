"""Finding tags by their names: where a schema declares each, and where a table first has it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.model.tables import GameData
from modkit.xml.data import XmlData
from modkit.xml.layers import LayerFile
from parsers.text import searchable

_NAME = re.compile(r"<?/?([a-z0-9_]+)/?>?")
_COMMENT = re.compile(rb"<!--.*?-->", re.DOTALL)
_WRITTEN = rb"<(\w*%s\w*)"
_DECLARED = rb"""<(?:\w+:)?element(?:type)?\s[^<>]*?\bname\s*=\s*["'](\w*%s\w*)"""


class TagMatch(NamedTuple):
    """A tag whose name has the text."""

    tag: str
    kind: str
    """Empty for its declaration."""
    place: Place
    layer: str


def search_tags(data: GameData, text: str) -> Iterator[TagMatch]:
    """Once for each schema and each table, since a tag may be in every entry."""
    name = _NAME.fullmatch(text.strip().lower())
    if not name or not isinstance(data, XmlData):
        return
    for source in data.schemas():
        yield from _matches(data, source, "", _DECLARED, name[1].encode())
    for kind in data.kinds():
        first: dict[str, TagMatch] = {}
        for source in sorted(data.sources(kind.name), key=lambda s: -data.layers.index(s.layer)):
            for match in _matches(data, source, kind.name, _WRITTEN, name[1].encode()):
                first.setdefault(match.tag, match)
        yield from first.values()


def _matches(
    data: XmlData, source: LayerFile, kind: str, pattern: bytes, wanted: bytes
) -> Iterator[TagMatch]:
    with suppress(ModkitError):  # The search for values reports it.
        text = searchable(data.files.require(source.path))
        if wanted not in text.lower():
            return
        text = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), text)
        starts: dict[bytes, int] = {}
        for match in re.finditer(pattern % wanted, text.lower()):
            starts.setdefault(text[slice(*match.span(1))], match.start())
        for tag, start in starts.items():
            place = Place(source.path, text.count(b"\n", 0, start) + 1)
            yield TagMatch(tag.decode(), kind, place, source.layer.name)
