"""Files and tags that the game passes over, or reads otherwise than their author thinks."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from modkit.base.errors import ModkitError, Place, closest
from modkit.checks.xml.spelling import is_typo
from modkit.games.civ4.data import folders
from modkit.games.civ4.data.assets import is_module, relative_path
from modkit.games.civ4.data.entries import entry_tag_of
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding, note, warning
from modkit.storage import disk
from modkit.xml.layers import LayerFile, Owner
from parsers.xml.document import bare_root, tag_of
from schemas.civ4.tables import (
    DEFINE,
    GLOBAL_TYPES,
    GLOBAL_TYPES_FILE,
    OTHER_FILES,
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
NOT_READ = note("file-not-read", "{reader} never reads this file.", "{advice}")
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


def findings(data: Civ4Data) -> Iterator[Finding]:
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
        source_code = data.assets.code.source
        reader = "The mod's C++" if source_code and source_code.is_whole else "The stock game"
        return NOT_READ.at(place, subject=path, advice=advice, reader=reader)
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
