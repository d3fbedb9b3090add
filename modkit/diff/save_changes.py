"""What comparing two saves or two scenarios takes, in any game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from modkit.model.comparison import Difference
from modkit.model.nodes import Node, in_words
from modkit.model.tables import Entry, GameData

E = TypeVar("E", bound=Entry)


def entry_changes(
    before: Mapping[Any, E],
    after: Mapping[Any, E],
    changes: Callable[[E, E], Iterable[Difference]],
    describe: Callable[[E, bool], tuple[str, str]],
) -> Iterator[Difference]:
    """How two sides' entries differ, when matched by their keys.

    `describe` takes one that only one side has, and whether it is new. It gives its name and what
    became of it.
    """
    for identity in {**before, **after}:
        if identity in before and identity in after:
            yield from changes(before[identity], after[identity])
        else:
            entry, is_new = after.get(identity) or before[identity], identity in after
            name, text = describe(entry, is_new)
            yield Difference(entry.id, "", None if is_new else name, name if is_new else None, text)


def by_identity(data: GameData, kind: str) -> dict[object, Entry]:
    """Cities go by their place, since their numbers move as others are founded or lost."""
    entries = data.table(kind).entries
    if kind != "city":
        return {entry.id: entry for entry in entries}
    return {tuple(map(entry.root.text_of, ("x", "y", "map"))): entry for entry in entries}


def field_changes(
    old: GameData, new: GameData, before: Entry, after: Entry, *, is_partial: bool = False
) -> Iterator[Difference]:
    """How an entry differs between two saves, with a list's rows one by one.

    `is_partial` passes over the fields that one side lacks, since not all of it was read.
    """
    name = "Game" if after.kind == "game" else new.name(after)
    for old_spec, spec in zip(old.spec(before).children, new.spec(after).children, strict=True):
        was, now = before.root.child(spec.name), after.root.child(spec.name)
        if was == now or (is_partial and not (was and now)):
            continue
        if spec.row:
            for row in (row for row in _rows(was) if row not in _rows(now)):
                text = f"{name} lost {in_words(row, old_spec.children[0])}"
                yield Difference(after.id, spec.name, row.text, None, text)
            for row in (row for row in _rows(now) if row not in _rows(was)):
                text = f"{name} gained {in_words(row, spec.row)}"
                yield Difference(after.id, spec.name, None, row.text, text)
            continue
        old_words, new_words = in_words(was, old_spec) or "none", in_words(now, spec) or "none"
        field = spec.name.removesuffix("_label").replace("_", " ")
        text = f"{name}: {field} went from {old_words} to {new_words}"
        if spec.name in ("owner", "player"):
            text = f"{name} was lost by {old_words} to {new_words}"
        yield Difference(
            after.id, spec.name, was.text if was else None, now.text if now else None, text
        )


def _rows(listing: Node | None) -> tuple[Node, ...]:
    return listing.children if listing else ()
