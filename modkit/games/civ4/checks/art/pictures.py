"""Art that the mod's XML names: files that are missing, and pictures that cannot be drawn."""

import posixpath
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from modkit.base.errors import ModkitError
from modkit.base.grouping import grouped_by
from modkit.checks.xml.element_findings import flag
from modkit.checks.xml.spelling import Suggestion, is_typo, suggest
from modkit.games.civ4.checks import digests
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.checks.outside_values import located, values_in
from modkit.games.civ4.data.art_files import ArtFile, ArtFiles, ArtValue, key_of
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding, FindingType, note, warning
from modkit.storage import disk
from modkit.xml.index import packed, unpacked
from modkit.xml.layers import Owner
from parsers import dds
from schemas.civ4.art import ART_FIELDS, ART_SUFFIXES, BUTTON_SIDE

_FEW_MISSING = 20
_BLOCK_SIDE = 4

MISSING_FILE = warning(
    "missing-art-file", "No layer has {path}, loose or packed, so it cannot be drawn.", "{advice}"
)
ART_ABSENT = note(
    "art-absent",
    "{missing:,} of the {named:,} files of art that the mod adds are in no layer, such as {path}. "
    "This copy seems to come without its art, so they are not listed.",
    "Put the mod's Art folder or its archives into Assets.",
)
NOT_A_PICTURE = warning(
    "picture-unreadable",
    "{path} is not a DDS picture, whatever its name says.",
    "Export it as DDS.",
)
ODD_SIDES = warning(
    "picture-size",
    "{path} is {width} by {height} pixels. Direct3D 9 refuses a compressed picture unless its "
    "sides are multiples of 4.",
    "Resize it, or save it uncompressed.",
)
CELL_OUTSIDE = warning(
    "atlas-cell-outside",
    "{path} is {width} by {height} pixels, so it has no cell in column {column}, row {row}.",
    "Cells are 64 pixels wide and high. Give the column and then the row, counted from 1.",
)


class _Needed(NamedTuple):
    """The file that a value needs."""

    written: str
    key: str
    cell: tuple[int, int] | None


class _Fault(NamedTuple):
    """What is wrong with a value, wherever that stands."""

    type: FindingType
    path: str
    wording: dict[str, object]
    meant: Suggestion | None = None


def findings(mod: Civ4Catalogue, baseline: Civ4Data, art: ArtFiles) -> Iterator[Finding]:
    parts = [part for part in mod.slices(*mod.data.assets.table_files) if part.source.is_own]
    if not (values := values_in(parts, ART_FIELDS)):
        return
    has_art = any(
        art.archive_paths(layer) or art.loose(layer, "art") or art.loose(layer, "modules")
        for layer in mod.data.layers
        if layer.owner is not Owner.GAME
    )
    if not (has_art or art.has_the_games):
        return
    inputs = {"art": baseline.fingerprint()}
    stock = mod.data.files.remember_each("game", inputs, lambda _: [_values_of(baseline)])["art"]
    check = _ArtCheck(mod, art, values, stock, has_art=has_art)
    faults = check.missing()
    if is_left_out(check.lacking, check.added):
        counts = {"missing": len(check.lacking), "named": len(check.added)}
        first = dict.fromkeys([*faults][:_FEW_MISSING])
        for at, _, value, _ in [*located(mod, parts, ART_FIELDS, first)][:1]:
            yield flag(ART_ABSENT, at, "art", path=faults[value].path, **counts)
        faults = {}
    faults |= check.undrawable()
    meant = {value: fault.meant for value, fault in faults.items()}
    for at, entry, value, fix in located(mod, parts, ART_FIELDS, meant):
        finding_type, path, wording, _ = faults[value]
        subject = f"{entry}/{at.tag}={key_of(path)}"
        yield flag(finding_type, at, subject, fix, value=value, path=path, **wording)


def is_left_out(missing: Collection[object], named: Collection[object]) -> bool:
    """Repositories often omit art and sounds, and a finding for each would bury the rest."""
    return len(missing) > _FEW_MISSING and 2 * len(missing) > len(named)


def _values_of(game: Civ4Data) -> str:
    parts = digests.catalogue(game).slices(*game.assets.table_files)
    return packed(dict.fromkeys(unpacked(packed(values_in(parts, ART_FIELDS)))))


def _needed(values: Iterable[str]) -> dict[str, _Needed]:
    """For each value that names a file."""
    found = {}
    for value in values:
        path, atlas, cell = ArtValue.of(value)
        written = atlas if cell or not path else path
        # A name without a folder is found in one that only the game knows.
        if "/" in (key := key_of(written)) and key.endswith(ART_SUFFIXES) and "," not in key:
            found[value] = _Needed(written, key, cell)
    return found


class _ArtCheck:
    """The files behind the values in the mod's own XML. After most edits, it is all known."""

    def __init__(
        self, mod: Civ4Catalogue, art: ArtFiles, values: Sequence[str], stock: str, *, has_art: bool
    ) -> None:
        def sort_out() -> tuple[dict[str, _Needed], set[str]]:
            # Without art of its own, a mod cannot change what the game's values stand for.
            known = () if has_art else {*unpacked(stock)}
            needed = _needed(value for value in unpacked(packed(values)) if value not in known)
            of_the_game = _needed(unpacked(stock) if needed else ()).values()
            return needed, {n.key for n in needed.values()} - {n.key for n in of_the_game}

        self._files, self._art, self._layers = mod.data.files, art, mod.data.layers
        self._needed, self.added = self._files.remember(_needed, (values, stock, has_art), sort_out)
        """The game's XML names a few files that it lacks, so only these can be missing."""

    @cached_property
    def lacking(self) -> set[str]:
        keys = {key for key in self.added if not self._found[key]}
        return keys if keys and self._art.is_complete else set()

    @cached_property
    def _found(self) -> dict[str, ArtFile | None]:
        art, keys = self._art, {needed.key for needed in self._needed.values()}
        tops = sorted({key.partition("/")[0] for key in keys})
        listings = [(art.archives(of), [art.loose(of, top) for top in tops]) for of in self._layers]
        return self._files.remember(
            _ArtCheck, (self._needed, listings), lambda: {k: art.find_among_many(k) for k in keys}
        )

    def missing(self) -> dict[str, _Fault]:
        faults, wants_advice = {}, not is_left_out(self.lacking, self.added)
        for value, (written, key, _) in self._needed.items():
            if key in self.lacking:
                meant = self._meant(key) if wants_advice else None
                advice = f"Did you mean {meant}?" if meant else "Add the file, or correct the path."
                mended = Suggestion(value.replace(written, meant), False) if meant else None
                faults[value] = _Fault(MISSING_FILE, written, {"advice": advice}, mended)
        return faults

    def undrawable(self) -> dict[str, _Fault]:
        faults, headers = {}, {}
        for value, (written, key, cell) in self._needed.items():
            file = self._found[key]
            if not file or not key.endswith(".dds"):
                continue
            is_the_games = file.layer.owner is Owner.GAME
            # An archive that is not read may hold another file of this name.
            if is_the_games and not (cell and self._art.is_complete):
                continue
            with suppress(ModkitError):
                if key not in headers:
                    headers[key] = self._header(file)
                if fault := _picture_fault(written, headers[key], cell):
                    faults[value] = fault
        return faults

    def _header(self, file: ArtFile) -> dds.DdsHeader | None:
        files, (_, path, member) = self._files, file
        if files.is_held(path):
            return dds.read_header(files.require(path))
        start, size = (member.offset, member.size) if member else (0, dds.HEADER_BYTES)
        return files.remember(
            (dds.DdsHeader, file),
            files.stamp(path),
            lambda: dds.read_header(disk.bytes_at(path, start, min(size, dds.HEADER_BYTES))),
        )

    def _meant(self, key: str) -> str | None:
        """The only file of that name elsewhere, or one in that folder with a name much like it."""
        folder, name = posixpath.split(key)
        by_folder, by_name = self._all_keys
        if len(namesakes := by_name.get(name, [])) == 1:
            return namesakes[0]
        near = by_folder.get(folder, ())
        stem = posixpath.splitext(key)[0]
        if other_format := [other for other in near if posixpath.splitext(other)[0] == stem]:
            return other_format[0] if len(other_format) == 1 else None
        found = suggest(key, near) if is_typo(key, near) else None
        return found.name if found else None

    @cached_property
    def _all_keys(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        keys = {*self._art.keys_below("art"), *self._art.keys_below("modules")}
        ordered = sorted(keys)
        return grouped_by(ordered, posixpath.dirname), grouped_by(ordered, posixpath.basename)


def _picture_fault(
    written: str, header: dds.DdsHeader | None, cell: tuple[int, int] | None
) -> _Fault | None:
    if header is None:
        return _Fault(NOT_A_PICTURE, written, {})
    width, height, compression = header
    size: dict[str, object] = {"width": width, "height": height}
    if compression.startswith(b"DXT") and (width % _BLOCK_SIDE or height % _BLOCK_SIDE):
        return _Fault(ODD_SIDES, written, size)
    column, row = cell or (0, 0)
    if column * BUTTON_SIDE > width or row * BUTTON_SIDE > height:
        return _Fault(CELL_OUTSIDE, written, size | {"column": column, "row": row})
    return None
