"""Sorting things into lists by a key."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")
Key = TypeVar("Key")


def grouped_by(items: Iterable[T], key: Callable[[T], Key]) -> dict[Key, list[T]]:
    """Unlike `itertools.groupby` it needs no sorting, so keys and items keep their order."""
    groups: dict[Key, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
