"""The names that the game reads outside the values in effect."""

import re
from collections.abc import Iterable, Iterator

from modkit.edits.xml.mod_editor import FileUse
from modkit.games.civ4.data.entries import id_field_for
from modkit.games.civ4.data.scripts import Scripts, ScriptText, module_of, wanted_kind
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.tables import Entry
from modkit.xml.layers import LayerFile
from modkit.xml.mentions import SCENARIOS, may_hold
from parsers.python.script import Call
from parsers.xml.document import tag_of, text_of
from schemas.civ4.scripts import ANY_TYPE, LOOKUPS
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
    """In the mod's own scenarios. Under any key, since a mod's scripts can add their own."""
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
    """In the L-system files: between commas, after the `!` that negates, and in `goal:NAME`."""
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


def covered_uses(data: Civ4Data, entry: Entry) -> Iterator[FileUse]:
    """In a definition that a later one replaces. The game looks its names up all the same."""
    name = entry.id.encode()
    for kind in (kind for kind in data.typed_kinds() if not data.assets.merges(kind)):
        if not any(may_hold(data.files, source.path, entry.id) for source in data.sources(kind)):
            continue
        others = (other for other in data.xml_entries(kind) if other.address != entry.address)
        for file, covered in (origin for other in others for origin in other.definitions[:-1]):
            document, contents = file.document, data.files.require(file.source.path)
            for element in covered.iter("*"):
                if text_of(element) == entry.id and tag_of(element) != id_field_for(kind):
                    span = document.span(element)
                    start, end, _ = document.splice(span.inner_start, span.inner_end, "")
                    if (offset := contents.find(name, start, end)) >= 0:
                        line = document.line(element)
                        yield FileUse(file.source, tag_of(element), line, offset, is_needed=True)


def script_uses(data: Civ4Data, entry: Entry) -> Iterator[FileUse]:
    """Where it is the whole of a string that is looked up. Other strings may mean anything."""
    scripts, is_a_type = Scripts(data.files, data.assets), entry.kind not in (TEXT, DEFINE)

    def means_it(call: Call) -> bool:
        target, kind = LOOKUPS[call.method], wanted_kind(call)
        if target != ANY_TYPE:
            return target == entry.kind
        return is_a_type and (kind in (target, entry.kind) or not data.table(kind).get(entry.id))

    # An inherited text outlives a rename, so the scripts below the mod still find it.
    sources = [*scripts.own, *(() if entry.kind == TEXT else scripts.inherited)]
    holders = (source for source in sources if may_hold(data.files, source.path, entry.id))
    for source, script in scripts.read(holders):
        text = ScriptText(data.files, source)
        calls = (call for call, names in script.calls.items() if entry.id in names)
        found = {
            at: call for call in filter(means_it, calls) for at in script.calls[call][entry.id]
        }
        for at, call in sorted(found.items()):
            is_needed = source.is_own and entry.kind != TEXT and not call.is_tested
            function, line = script.definition_at(at), text.place(at).line or 1
            yield FileUse(source, function, line, at, is_needed, module_of(source))


def _placed(
    source: LayerFile, contents: bytes, found: Iterable[_Found], *, is_needed: bool
) -> Iterator[FileUse]:
    line, counted = 1, 0
    for field, offset in found:
        line, counted = line + contents.count(b"\n", counted, offset), offset
        yield FileUse(source, field, line, offset, is_needed)
