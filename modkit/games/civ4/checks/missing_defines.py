"""Defines that a mod's C++ asks for, and that nothing gives."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from modkit.base.errors import ModkitError
from modkit.base.grouping import grouped_by
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.data.assets import relative_path
from modkit.games.civ4.data.entries import id_field_for
from modkit.games.civ4.data.scripts import Scripts
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding, warning
from modkit.storage import disk
from modkit.xml.layers import LayerFile
from parsers.xml.document import scan_values
from schemas.civ4.editions import BEYOND_THE_SWORD
from schemas.civ4.tables import DEFINE
from schemas.civ4.unread import UNDEFINED

_CALLBACK = re.compile(r"USE_\w+_CALLBACK")
"""To leave one out is a usual way to switch it off."""

MISSING = warning(
    "missing-define",
    "The C++ asks for {name}, which no file defines, and gets {result}.",
    "{advice}",
)
NOT_LOADED = warning(
    MISSING.key,
    "The C++ asks for {name}, and gets {result}. It is defined in {file}, which the DLL does not "
    "load.",
    "Move it to a file that is loaded, such as GlobalDefinesAlt.xml, or load that one too.",
)


def findings(mod: Civ4Catalogue) -> Iterator[Finding]:
    """One for each define, where it is first asked for without a default."""
    data, reading = mod.data, mod.data.assets.code.reading
    # The other games' own gaps are not known, nor is what an unreadable file holds.
    if not reading or data.edition is not BEYOND_THE_SWORD or mod.problems_of(DEFINE):
        return
    if not (used := reading.defines) or not mod.index(DEFINE).ids:
        return
    defined = mod.index(DEFINE).ids.keys()
    given = defined | used.given | _defined_in(data, _loaded_from_elsewhere(data)).keys()
    unmet = (each for each in used.requests if not each.has_default and each.name not in given)
    first = {name: same[0] for name, same in grouped_by(unmet, lambda each: each.name).items()}
    names = _not_set_by_scripts(data, [*first])
    if not names:
        return
    unloaded = _defined_in(data, _not_loaded(data))
    unused = sorted(defined - {request.name for request in used.requests})
    matches = mod.near_matches(DEFINE, names, among=unused) if unused else {}
    for name in names:
        place = reading.source.place(first[name].file, first[name].line)
        words = {"name": name, "result": "no text" if first[name].type == "STRING" else 0}
        meant, is_typo, _ = matches.get(name, (None, False, False))
        if name in unloaded:
            yield NOT_LOADED.at(place, subject=name, file=relative_path(unloaded[name]), **words)
        elif is_typo or not _CALLBACK.fullmatch(name):
            advice = f"Did you mean {meant.name}?" if meant else "Add it to GlobalDefinesAlt.xml."
            finding = MISSING.at(place, subject=name, advice=advice, **words)
            yield replace(finding, is_hidden=name in UNDEFINED)


def _loaded_from_elsewhere(data: Civ4Data) -> Iterator[LayerFile]:
    """The files that the code names outside `XML`, which are no part of the table."""
    for path in data.assets.code.loads.define_files:
        for layer in data.layers if not path.startswith("xml/") else ():
            if (found := disk.spelled_as_on_disk(layer.folder, *path.split("/"))).is_file():
                yield LayerFile(layer, found)


def _not_loaded(data: Civ4Data) -> Iterator[LayerFile]:
    """The files of defines that are none of the table's, with modules that are switched off."""
    loaded = set(data.sources(DEFINE))
    strays = (kind.name for kind in data.kinds() if kind.name.startswith(f"{DEFINE}@"))
    yield from (source for kind in strays for source in data.sources(kind))
    modules = (path for path in data.assets.module_paths if path.endswith("defines.xml"))
    yield from (source for source in data.assets.present(*modules) if source not in loaded)


def _defined_in(data: Civ4Data, sources: Iterable[LayerFile]) -> dict[str, LayerFile]:
    found: dict[str, LayerFile] = {}
    for source in sources:
        with suppress(ModkitError):
            names = data.files.parsed(source.path, scan_values, id_field_for(DEFINE), hold=False)
            found |= dict.fromkeys(names, source)
    return found


def _not_set_by_scripts(data: Civ4Data, names: list[str]) -> list[str]:
    """A script that sets any define is taken to set those that it quotes, or could put together."""
    if not names:
        return names
    scripts = Scripts(data.files, data.assets)

    def sets_defines(source: LayerFile) -> bool:
        with suppress(ModkitError):  # It is reported with the scripts.
            return data.files.parsed(source.path, _has_a_setter, hold=False)
        return False

    read = scripts.read(filter(sets_defines, scripts.everything))
    words = {word for _, script in read for word in script.quoted_words.split()}
    starts = tuple(word.rstrip("%") for word in words if re.search(r"[A-Z]_%?$", word))
    return [name for name in names if name not in words and not name.startswith(starts)]


def _has_a_setter(script: bytes) -> bool:
    return b"setDefine" in script
