"""Files that the game does not load, or loads otherwise than their author thinks."""

from collections.abc import Iterator
from functools import cache

from modkit.base.errors import Place, closest
from modkit.base.words import listed
from modkit.checks.xml.element_findings import encoding_faults, flag
from modkit.checks.xml.spelling import is_typo
from modkit.games.oldworld.checks.catalogue import Digest, OldWorldCatalogue
from modkit.games.oldworld.checks.game_version import Found, MaybeOtherVersion
from modkit.games.oldworld.data.merge import mode_of
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.model.findings import Finding, error, note, warning
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.layers import LayerFile
from parsers.oldworld.filenames import Mode, role_of
from parsers.xml.document import tag_of
from schemas.oldworld.meanings import TEXT_TABLE

_ENDINGS = ("change", "append")

UNKNOWN_TABLE = warning(
    "unknown-table",
    "There is no table called {table}, so the game never reads this file.",
    "{advice}",
)
WRONG_ENDING = error(
    "misspelt-ending",
    "{name} is read as an add file, so it defines the game's entries again.",
    "End it in -{meant}.xml.",
)
REPLACES_TABLE = warning(
    "replaces-game-file",
    "This replaces the game's whole {name}.",
    "To add or change entries, end its name in -add or -change.",
)
MISPLACED = warning(
    "file-misplaced",
    "The game reads a mod's data from its Infos folder, so it may never see this.",
    "Move it to Infos.",
)
WRONG_ROOT = warning(
    "wrong-root", "The game reads only Root/Entry, so it ignores <{tag}>.", "Name it {meant}."
)
NO_MARK = note(
    "text-without-bom",
    "{names}: no byte-order mark. One modder reports that such text fails to load, though many "
    "mods have none.",
    "Save as UTF-8 with a byte-order mark.",
)


def findings(mod: OldWorldCatalogue, stock: OldWorldCatalogue) -> Iterator[Found]:
    data, unmarked = mod.data, []
    for kind in mod.kinds:
        for source, digest in mod.top_layer(kind):
            yield from digest.form
            if not data.read_only():
                yield from _name(source, digest, data, stock)
                if kind == TEXT_TABLE and not digest.has_mark:
                    unmarked.append(source.path)
    if unmarked:
        names = listed(path.name for path in unmarked)
        yield NO_MARK.at(Place(unmarked[0], 1), subject=TEXT_TABLE, names=names)
    if not data.read_only():
        yield from _misplaced(data, stock.data)


def form(file: XmlFile) -> Iterator[Finding]:
    yield from encoding_faults(file)
    root, name = file.document.root, file.source.path.name
    if tag_of(root) != "Root":
        yield flag(WRONG_ROOT, XmlOrigin(file, root), name, meant="Root")
    elif strays := [element for element in root.iterchildren("*") if tag_of(element) != "Entry"]:
        yield flag(WRONG_ROOT, XmlOrigin(file, strays[0]), name, meant="Entry")


def _name(
    source: LayerFile, digest: Digest, data: OldWorldData, stock: OldWorldCatalogue
) -> Iterator[Found]:
    path, mode, spellings = source.path, mode_of(source), stock.data.spellings
    place, table = Place(path, 1), role_of(path.stem).table
    if table.lower() in spellings:
        meant = _ending_meant(path.stem.rpartition("-")[2].lower()) if mode is Mode.ADD else None
        if meant and _inherited_kind(digest, stock):
            yield WRONG_ENDING.at(place, subject=path.name, name=path.name, meant=meant)
        if mode is Mode.MAIN:
            yield REPLACES_TABLE.at(place, subject=path.name, name=path.name)
        return
    inherited = _inherited_kind(digest, stock)
    is_misspelt = is_typo(table, spellings.values()) or inherited is not None
    if is_misspelt or mode_of(data.sources(table.lower())[0]) is not Mode.MAIN:
        meant = closest(table, spellings.values())
        if inherited and mode is Mode.MAIN:
            meant = f"{spellings[inherited]}-change.xml"
        advice = f"Did you mean {meant}?" if meant else ""
        finding = UNKNOWN_TABLE.at(place, subject=path.name, table=table, advice=advice)
        yield finding if is_misspelt else MaybeOtherVersion(finding, table)


@cache
def _ending_meant(ending: str) -> str | None:
    return None if ending == "add" else closest(ending, _ENDINGS)


def _inherited_kind(digest: Digest, stock: OldWorldCatalogue) -> str | None:
    """The table of the first of a file's entries that the game has too."""
    return next((kind for name in digest.ids for kind in stock.kinds_of(name)), None)


def _misplaced(data: OldWorldData, stock: OldWorldData) -> Iterator[Finding]:
    folder, infos = data.mod_folder, data.layers[-1].folder
    loose = [
        *data.files.list(folder, ".xml", recursive=False),
        *data.files.list(infos, ".xml", recursive=infos != folder),
    ]
    placed = set(data.files.list(infos, ".xml", recursive=False))
    for path in loose:
        if path not in placed and role_of(path.stem).table.lower() in stock.spellings:
            yield MISPLACED.at(Place(path, 1), subject=path.name)
