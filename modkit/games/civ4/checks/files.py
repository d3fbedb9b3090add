"""Files and tags that the game passes over, or reads otherwise than their author thinks."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from modkit.base.errors import ModkitError, Place, closest
from modkit.checks.xml.element_findings import flag
from modkit.checks.xml.spelling import is_typo
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock
from modkit.games.civ4.data import folders
from modkit.games.civ4.data.assets import is_module, relative_path
from modkit.games.civ4.data.entries import entry_tag_of
from modkit.games.civ4.data.indexing import in_effect
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding, note, warning
from modkit.storage import disk
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.index import IdOverrides
from modkit.xml.layers import LayerFile, Owner
from parsers.xml.document import bare_root, tag_of
from schemas.civ4.tables import (
    DEFINE,
    GLOBAL_TYPES,
    GLOBAL_TYPES_FILE,
    OTHER_FILES,
    TABLE_FILES,
    TEXT,
)

_ANY_TEXT = "Text/CIV4GameText.xml"
_READ_TWICE = ("TechInfo", "PromotionInfo", "ImprovementInfo", "ProjectInfo", "EventInfo")

MODULE_MISNAMED = warning(
    "module-misnamed",
    "The game does not load this: a module's name must end in _ and a table's file name.",
    "{advice}",
)
MISPLACED = warning(
    "file-misplaced", "The game never looks in this folder.", "Move it into Assets."
)
NOT_READ = note("file-not-read", "The stock game never reads this file.", "{advice}")
INI_MISNAMED = note(
    "ini-misnamed",
    "Modkit follows this file, but in a folder of this name the game reads only {wanted}.",
    "Give the folder and the file one name before the mod is played.",
)
SECOND_PASS = warning(
    "module-second-pass",
    "The game reads {kind} twice, and gives a module's prerequisites to the first entries of the "
    "main file.",
    "Put these entries in the main file.",
)
NEW_TAG = warning(
    "tag-needs-dll",
    "The stock game never reads <{tag}>. Declaring it in the schema only lets the file load.",
    "Remove it, or ship a DLL that reads it.",
)


def findings(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    return chain(_places(mod.data), () if mod.data.assets.has_own_code else _new_tags(mod, stock))


def _places(data: Civ4Data) -> Iterator[Finding]:
    known = {f"xml/{path.lower()}" for path in OTHER_FILES}
    for source in data.assets.files_without_table():
        # Whether the game loads modular audio is not known.
        is_audio = is_module(source) and "audio" in source.path.name.lower()
        is_read = is_audio or relative_path(source).lower() in known
        if source.layer.owner is not Owner.GAME and not is_read:
            yield _unread(data, source)
    for kind in () if data.assets.family.merges_entries else _READ_TWICE:
        for source in data.sources(kind):
            if is_module(source):
                place = Place(source.path, 1)
                yield SECOND_PASS.at(place, subject=relative_path(source), kind=kind)
    folder = data.mod_folder
    ini = folders.ini_file(folder)
    is_misnamed = not data.read_only() and ini.stem.lower() != folder.name.lower()
    if is_misnamed and folders.switches_in(data.files.read(ini)):
        yield INI_MISNAMED.at(Place(ini, 1), subject="ini", wanted=f"{folder.name}.ini")
    if data.layers[-1].folder != folder and (stray := disk.find_child(folder, "XML")):
        yield MISPLACED.at(Place(stray), subject="XML")


def _unread(data: Civ4Data, source: LayerFile) -> Finding:
    path, place = relative_path(source), Place(source.path, 1)
    meant = _meant_as(data, source)
    if not is_module(source):
        advice = f"If it is meant as XML/{meant}, name it so." if meant else ""
        if meant == _ANY_TEXT:
            advice = "Text is read only from XML/Text."
        return NOT_READ.at(place, subject=path, advice=advice)
    advice = f"Name it like My_{posixpath.basename(meant)}." if meant else ""
    if meant == GLOBAL_TYPES_FILE:
        advice = f"These lists cannot be in a module. Put them in XML/{meant}."
    return MODULE_MISNAMED.at(place, subject=path, advice=advice)


def _meant_as(data: Civ4Data, source: LayerFile) -> str | None:
    """The table's file that a file stands for: by its entries, its root or its name."""
    tables = {
        **data.assets.table_files,
        TEXT: _ANY_TEXT,
        DEFINE: "GlobalDefines.xml" if is_module(source) else "GlobalDefinesAlt.xml",
    } | dict.fromkeys(GLOBAL_TYPES, GLOBAL_TYPES_FILE)
    tags = (entry_tag_of(kind.name) for kind in data.kinds() if source in data.sources(kind.name))
    if meant := next((tables[tag] for tag in tags if tag in tables), None):
        return meant
    by_name = {posixpath.basename(path).lower(): path for path in tables.values()}
    names = [source.path.name.lower().rpartition("_")[2]]
    with suppress(ModkitError):
        root = data.files.parsed(source.path, bare_root, hold=False).root
        names.insert(0, f"{tag_of(root).lower()}.xml")
    typos = (closest(name, by_name) for name in names if name in by_name or is_typo(name, by_name))
    return by_name.get(next(typos, None) or "")


def _new_tags(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    asked = {}
    for part in mod.slices(*filter(stock.declared_tags.get, TABLE_FILES)):
        used = part.digest.declared_fields if part.source.is_own else ()
        if new := [tag for tag in used if tag not in stock.declared_tags[part.kind]]:
            asked[part] = part.kind, mod.overrides(part), new
    return _earliest(mod, mod.ask(_first_uses, asked))


def _first_uses(
    file: XmlFile, kind: str, overrides: IdOverrides, tags: Sequence[str]
) -> list[tuple[str, str, Finding]]:
    found, left = [], set(tags)
    for entry_id, entry in in_effect(file, kind, overrides):
        for field in entry.element.iterchildren(*("{*}" + tag for tag in left)) if left else ():
            left.discard(tag_of(field))
            finding = flag(NEW_TAG, XmlOrigin(file, field), f"{kind}/{tag_of(field)}")
            found.append((kind, entry_id, finding))
    return found


def _earliest(mod: Civ4Catalogue, uses: Iterable[tuple[str, str, Finding]]) -> Iterator[Finding]:
    """One for each tag of a table: of each file's first, the one that comes first in the table."""
    in_files: dict[tuple[Path, str], tuple[int, Finding]] = {}
    for kind, entry_id, found in uses:
        position = mod.index(kind).positions[entry_id]
        in_files.setdefault((found.place.file, found.subject), (position, found))
    first: dict[str, Finding] = {}
    for _, found in sorted(in_files.values(), key=lambda use: use[0]):
        first.setdefault(found.subject, found)
    yield from first.values()
