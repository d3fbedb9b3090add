"""The order of a list that two sides have added to, taken from and rearranged."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import TypeVar

from modkit.base.sequences import longest_rising
from modkit.merge.conflicts import Side, ThreeWay

K = TypeVar("K", bound=Hashable)


def merged_order(
    lists: ThreeWay[Sequence[K]],
    kept: Collection[K],
    settle: Callable[[K, ThreeWay[K | None]], Side] = lambda key, after: Side.MINE,
) -> list[K]:
    """My order, with what upstream added or moved placed after what it follows there.

    `settle` is given an item that both sides moved, and what it follows in each version.
    """
    shared = set(lists.original) & set(lists.mine) & set(lists.theirs)
    common = lists.each(lambda keys: [key for key in keys if key in shared])
    moved_by_me, moved_by_them = (_moved(common.original, side) for side in common[1:])
    follows = common.each(lambda keys: dict(zip(keys, [None, *keys], strict=False)))
    for key in common.mine:
        if key in moved_by_me and key in moved_by_them:
            after = ThreeWay(follows.original[key], follows.mine[key], follows.theirs[key])
            is_theirs = after.mine != after.theirs and settle(key, after) is Side.THEIRS
            (moved_by_me if is_theirs else moved_by_them).remove(key)
    staying = dict.fromkeys(key for key in lists.mine if key not in moved_by_them)
    arriving: dict[K | None, list[K]] = {}
    anchor = None
    for key in lists.theirs:
        if key not in staying:
            arriving.setdefault(anchor, []).append(key)
        elif key not in moved_by_me or common.mine == common.theirs:
            anchor = key
    order = arriving.get(None, []) + [k for key in staying for k in (key, *arriving.get(key, ()))]
    return [key for key in dict.fromkeys((*order, *kept)) if key in kept]


def _moved(before: Sequence[K], after: Sequence[K]) -> set[K]:
    positions = {key: position for position, key in enumerate(before)}
    in_place = longest_rising([positions[key] for key in after])
    return {key for key in after if positions[key] not in in_place}
