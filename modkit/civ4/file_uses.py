"""The names in a mod's scenarios, and in the L-system files that lay out plot and city art."""

import re
from collections.abc import Iterable, Iterator

from modkit.civ4.data import Civ4Data
from modkit.data.tables import Entry
from modkit.xml.editing.content_editor import FileUse
from modkit.xml.layers import LayerFile
from modkit.xml.mentions import SCENARIOS
from schemas.civ4.tables import DEFINE, TEXT
from schemas.civ4.worldbuilder import KEYS

# What a player reads may be a text's key, but is never the name of another entry.
_WORDED_KEYS = {
    name for keys in KEYS.values() for name, key in keys.items() if not key.refers_to
} - {"ArtStyle"}
_ART_NAMES = re.compile(
    rb"<!--.*?-->"
    rb"|<Attribute\s+Class\s*=\s*[\"'](?!Scalar)(?P<class>\w+)[\"']\s*>(?P<list>[^<]*)"
    # A name after `art:` is a label of the file's own.
    rb"|<ArtRef\s+Name\s*=\s*[\"'](?!art:)(?P<prefix>\w+):(?P<name>[^\"']*)",
    re.DOTALL,
)

_Found = tuple[str, int]
"""The key or class under which a name stands, and the name's offset."""


def scenario_uses(data: Civ4Data, entry: Entry) -> Iterator[FileUse]:
    """Under any key, since a mod's scripts can add their own."""
    if data.read_only() or entry.kind == DEFINE:
        return
    value = re.compile(rb"=(%s)[ \t\r]*(?=[,\n]|\Z)" % re.escape(entry.id.encode()))

    def found(contents: bytes) -> Iterator[_Found]:
        for match in value.finditer(contents):
            line = contents[contents.rfind(b"\n", 0, match.start()) + 1 : match.start()]
            key = line.rpartition(b",")[2].strip().decode("latin-1")
            if b"ScriptData" not in line and (entry.kind == TEXT or key not in _WORDED_KEYS):
                yield key, match.start(1)

    for path in data.files.list(data.mod_folder, SCENARIOS, recursive=True):
        contents = data.files.require(path)
        source = LayerFile(data.layers[-1], path)
        yield from _placed(source, contents, found(contents), is_needed=True)


def art_uses(data: Civ4Data, entry: Entry) -> Iterator[FileUse]:
    """Between commas, after the `!` that negates, and in an art's `goal:NAME`."""
    name = entry.id.encode()
    item = re.compile(rb"(?:^|,)\s*!?\s*(%s)\s*(?=,|$)" % re.escape(name))

    def found(contents: bytes) -> Iterator[_Found]:
        for match in _ART_NAMES.finditer(contents if name in contents else b""):
            if match["name"] == name:
                yield match["prefix"].decode(), match.start("name")
            for each in item.finditer(match["list"] or b""):
                yield match["class"].decode(), match.start("list") + each.start(1)

    for path, source in data.assets.winners.items():
        if path.endswith("lsystem.xml") and (source.is_own or path.startswith("xml/")):
            contents = data.files.require(source.path)
            yield from _placed(source, contents, found(contents), is_needed=False)


def _placed(
    source: LayerFile, contents: bytes, found: Iterable[_Found], *, is_needed: bool
) -> Iterator[FileUse]:
    line, counted = 1, 0
    for field, offset in found:
        line, counted = line + contents.count(b"\n", counted, offset), offset
        yield FileUse(source, field, line, offset, is_needed)
