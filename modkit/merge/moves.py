"""Scripts and art that a side moved or renamed. XML is followed by its entries instead."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from modkit.merge.conflicts import Side, ThreeWay
from modkit.storage.mod_folders import ModFolder

Moves = dict[str, str]
"""Each file's new name, by its old one."""
_MIN_SIMILARITY = 0.5


def moved_files(
    mods: ThreeWay[ModFolder], listings: ThreeWay[dict[str, Path]]
) -> tuple[Moves, Moves]:
    """Mine and theirs, of the files that the other side touched. The others need no following."""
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
