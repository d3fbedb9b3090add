"""The way from a sound script to its file: a `SoundID`, and that sound's `Filename`."""

from collections.abc import Iterator, Mapping

from modkit.checks.xml.element_findings import flag, suggested_fix
from modkit.checks.xml.queries import of_file
from modkit.checks.xml.sliced import SlicedFile
from modkit.checks.xml.spelling import Suggestion, is_typo, suggest
from modkit.games.civ4.checks.art.pictures import is_left_out
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.data.art_files import ArtFiles, key_of
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding, note
from modkit.xml.entries import XmlOrigin
from modkit.xml.index import packed, unpacked
from modkit.xml.layers import LayerFile
from parsers.xml.document import text_of
from schemas.civ4.art import SOUND, SOUND_SCRIPTS, SOUND_SUFFIXES

_ID, _FILE = "SoundID", "Filename"

UNDEFINED = note(
    "missing-sound", "AudioDefines.xml has no sound called {value}, so nothing plays.", "{advice}"
)
NO_FILE = note(
    "missing-sound-file",
    "No layer has {value} as .wav or .mp3, loose or packed, so nothing plays.",
    "Add the file, or correct the path. It is written without its extension.",
)


def findings(mod: Civ4Catalogue, baseline: Civ4Data, art: ArtFiles) -> Iterator[Finding]:
    data = mod.data
    defines, scripts = _sources(mod, SOUND), _sources(mod, *SOUND_SCRIPTS)
    if not any(source.is_own for source in (*defines, *scripts)):
        return
    if defines and not any(mod.problems_of(kind) for kind in _kinds(data, SOUND)):
        known = {*_values(mod, defines, _ID)}
        for source in scripts:
            unknown = [name for name in _values(mod, [source], _ID) if name not in known]
            meant = {n: suggest(n, known) if is_typo(n, known) else None for n in unknown}
            yield from mod.queries.findings([of_file(_undefined, source, meant)] if meant else ())
    own = [source for source in defines if source.is_own]
    # Many copies of the game come without its sounds, and then nothing can be said.
    if own and art.has_the_games and art.loose(data.layers[0], "sounds") and art.is_complete:
        stock = {*map(key_of, _values(mod, [*baseline.sources(SOUND)], _FILE))}
        added = {name for name in _values(mod, own, _FILE) if "/" in key_of(name)}
        added = {name for name in added if key_of(name) not in stock}
        missing = sorted(name for name in added if not _has_file(art, name))
        if missing and not is_left_out(missing, added):
            yield from mod.queries.findings(of_file(_without_file, s, missing) for s in own)


def _kinds(data: Civ4Data, *tags: str) -> list[str]:
    """Modules bring further files with such entries."""
    return [kind.name for kind in data.kinds() if kind.name.partition("@")[0] in tags]


def _sources(mod: Civ4Catalogue, *tags: str) -> list[LayerFile]:
    return [*dict.fromkeys(source for k in _kinds(mod.data, *tags) for source, _ in mod.digests(k))]


def _has_file(art: ArtFiles, name: str) -> bool:
    return any(art.find_among_many(key_of(name) + suffix) for suffix in ("", *SOUND_SUFFIXES))


def _values(mod: Civ4Catalogue, sources: list[LayerFile], tag: str) -> list[str]:
    found = mod.queries.attempt(of_file(_values_in, source) for source in sources)
    return [value for some in found if isinstance(some, dict) for value in unpacked(some[tag])]


def _values_in(file: SlicedFile) -> dict[str, str]:
    return {
        tag: packed(dict.fromkeys(text for _, text in _fields(file, tag))) for tag in (_ID, _FILE)
    }


def _fields(file: SlicedFile, tag: str) -> Iterator[tuple[XmlOrigin, str]]:
    for element in file.whole.document.root.iter("{*}" + tag):
        if (text := text_of(element)) not in ("", "NONE"):
            yield XmlOrigin(file.whole, element), text


def _undefined(file: SlicedFile, meant: Mapping[str, Suggestion | None]) -> list[Finding]:
    return [
        flag(UNDEFINED, origin, name, fix, value=name, advice=hint or "Define it there.")
        for origin, name in _fields(file, _ID)
        if name in meant
        for hint, fix in [suggested_fix(origin, meant[name])]
    ]


def _without_file(file: SlicedFile, missing: list[str]) -> list[Finding]:
    named = ((origin, name) for origin, name in _fields(file, _FILE) if name in missing)
    return [flag(NO_FILE, origin, key_of(name), value=name) for origin, name in named]
