"""The files of the three versions, side by side, wherever a side has moved them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from modkit.merge.conflicts import Side, ThreeWay
from modkit.storage import disk
from modkit.storage.contents import Contents, DiskFile, Stored
from modkit.storage.mod_folders import SETTINGS, ModFolder
from modkit.xml.data import XmlData

Moves = dict[str, str]
"""Each file's new name, by its old one."""
_MIN_SIMILARITY = 0.5


@dataclass(frozen=True, eq=False)
class ModFile:
    """One file, in each version that has it."""

    name: str
    """Within the mod, with slashes."""
    places: ThreeWay[Path]
    """Where in my folder each version would have it. They differ if a side moved it."""
    paths: ThreeWay[Path | None]
    inherited: Contents
    """What the game reads for a version that lacks the file."""
    contents: ThreeWay[Stored]
    """In effect: a version's own, or else the inherited."""

    @property
    def target(self) -> Path:
        """Where my version is, or would be."""
        return self.places.mine

    @property
    def in_memory(self) -> ThreeWay[Contents] | None:
        """None for art, and for whatever is too large to be merged."""
        loaded = [data for data in self.contents if not isinstance(data, DiskFile)]
        return ThreeWay(*loaded) if len(loaded) == len(self.contents) else None


def differing_files(
    mods: ThreeWay[ModFolder], mine: XmlData, only: Collection[Path] | None, *, with_my_text: bool
) -> list[ModFile]:
    """Those that upstream changed, and the XML that I did, since entries may have moved there."""
    listings = mods.each(lambda mod: mod.listing(only))
    found = []
    for keys in _matched(mods, listings):
        paths = ThreeWay(*(listing.get(key) for listing, key in zip(listings, keys, strict=True)))
        is_moved = len(set(keys)) > 1
        is_wanted = keys.mine.endswith(".xml") or (with_my_text and mods.mine.is_text(paths.mine))
        if not (is_wanted or is_moved) and mods.original.has_same(
            paths.original, mods.theirs, paths.theirs
        ):
            continue
        own = ThreeWay(*(mod.contents(path) for mod, path in zip(mods, paths, strict=True)))
        if own.original == own.mine == own.theirs and not is_moved:
            continue
        places = ThreeWay(*(_place(key, listings, mods) for key in keys))
        is_data = places.mine.is_relative_to(mine.layers[-1].folder) and not is_moved
        is_art = any(isinstance(data, DiskFile) for data in own)
        can_inherit = is_data and None in own and not is_art
        inherited = mine.inherited_bytes(places.mine) if can_inherit else None
        contents = ThreeWay(*(inherited if data is None else data for data in own))
        name = places.mine.relative_to(mods.mine.path).as_posix()
        found.append(ModFile(name, places, paths, inherited, contents))
    return found


def _matched(
    mods: ThreeWay[ModFolder], listings: ThreeWay[dict[str, Path]]
) -> Iterator[ThreeWay[str]]:
    """What each file goes by in each version."""
    by_me, by_them = _moved_files(mods, listings)
    arrivals = {*by_me.values(), *by_them.values()}
    for key in sorted({key for listing in listings for key in listing} - arrivals):
        yield ThreeWay(key, by_me.get(key, key), by_them.get(key, key))


def _place(key: str, listings: ThreeWay[dict[str, Path]], mods: ThreeWay[ModFolder]) -> Path:
    if own := listings.mine.get(key):
        return own
    folder = mods.mine.path
    if key == SETTINGS:
        return folder / f"{folder.name}.ini"
    mod, listing = next(
        pair for pair in zip(mods[::-1], listings[::-1], strict=True) if key in pair[1]
    )
    return disk.spelled_as_on_disk(folder, *listing[key].relative_to(mod.path).parts)


def _moved_files(
    mods: ThreeWay[ModFolder], listings: ThreeWay[dict[str, Path]]
) -> tuple[Moves, Moves]:
    """Mine and theirs, of scripts and art that the other side touched. XML goes by its entries."""
    moves = {side: _moves_of(side, mods, listings) for side in Side}

    def is_clear(side: Side, was: str, now: str) -> bool:
        """The other side has no other file of that name."""
        return now not in listings.of(side.other) or moves[side.other].get(was) == now

    mine, theirs = ({k: v for k, v in moves[s].items() if is_clear(s, k, v)} for s in Side)
    return mine, theirs


def _moves_of(side: Side, mods: ThreeWay[ModFolder], listings: ThreeWay[dict[str, Path]]) -> Moves:
    original, own, other = listings.original, listings.of(side), listings.of(side.other)
    new = {key: path for key, path in own.items() if key not in original}
    gone = {key: path for key, path in original.items() if new and key not in own}
    parts, others = cache(_parts), mods.of(side.other)

    def similarity(was: Path, now: Path) -> float:
        if was.suffix.lower() != now.suffix.lower():
            return 0
        old, recent = parts(mods.original, was), parts(mods.of(side), now)
        return (old & recent).total() / max(old.total(), recent.total(), 1)

    def most_similar(path: Path, among: Mapping[str, Path], *, is_old: bool) -> str | None:
        """Of those that are alike enough, one that kept its name comes first."""
        scored = (
            (path.name.lower() == each.name.lower(), score, key)
            for key, each in among.items()
            if (score := similarity(path, each) if is_old else similarity(each, path))
            >= _MIN_SIMILARITY
        )
        return max(scored, default=(False, 0, None))[2]

    moves = {}
    for was, path in gone.items():
        if not (was.endswith(".xml") or mods.original.has_same(path, others, other.get(was))):
            now = most_similar(path, new, is_old=True)
            if now and most_similar(new[now], gone, is_old=False) == was:
                moves[was] = now
    return moves


def _parts(mod: ModFolder, path: Path) -> Counter[object]:
    """A text's lines. Anything else is one part."""
    contents = mod.contents(path)
    if isinstance(contents, bytes):
        return Counter(filter(None, map(bytes.strip, contents.splitlines())))
    return Counter([contents])
