"""What an edit did to the subjects of an event, which everything else in it points at by number."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from modkit.base.errors import ModkitError
from modkit.model.changes import Change, Insert, Move, Remove, SetText
from modkit.model.nodes import Node
from modkit.xml.comparing.fields import aligned
from schemas.oldworld.events import ALIAS, SUBJECT_LISTS

Places = Sequence[int | None]
"""The new number of each subject, or None for one that is gone."""


@dataclass(frozen=True)
class SubjectShift:
    """How a story's subjects were renumbered or renamed."""

    places: Places
    count: int
    """How many there are now."""
    numbers: Mapping[str, int]
    """The old number of each old alias."""
    aliases: Sequence[str]
    """By the new numbers."""

    def number(self, old: int) -> int | None:
        """One that was past the last subject stays so."""
        if old < len(self.places):
            return self.places[old]
        return old + max(0, self.count - len(self.places)) * self.moves_any

    def alias(self, old: str) -> str | None:
        if old not in self.numbers:
            return old
        place = self.places[self.numbers[old]]
        return None if place is None else self.aliases[place] or None

    @property
    def renumbers(self) -> bool:
        return list(self.places) != list(range(len(self.places)))

    @property
    def moves_any(self) -> bool:
        return any(place not in (old, None) for old, place in enumerate(self.places))

    def row_changes(self, rows: Sequence[Node]) -> list[Change]:
        """What keeps a list that has a row for each subject in line. It may be too short."""
        now: list[int | None] = [old for old in range(len(rows)) if self.number(old) is not None]
        gone = [old for old in reversed(range(len(rows))) if old not in now]
        changes: list[Change] = [Remove((old,)) for old in gone]
        wanted = {
            self.number(old): old for old in now if old is not None and old < len(self.places)
        }
        for place in range(max((new for new in wanted if new is not None), default=-1) + 1):
            if place not in wanted:
                changes.append(Insert((place,), Node(rows[0].tag)))
                now.insert(place, None)
            elif (at := now.index(wanted[place])) != place:
                changes.append(Move((at,), place))
                now.insert(place, now.pop(at))
        return changes


def shift_of(
    before: Node, after: Node, change: Change | None, *, is_revert: bool = False
) -> SubjectShift | None:
    """None if nothing has to follow. Without the one `change`, the subjects themselves tell."""
    old, new = _subjects(before), _subjects(after)
    if old == new:
        return None
    aliases = [*map(_alias, new)]
    for alias in Counter(filter(None, aliases)) - Counter(map(_alias, old)):
        if aliases.count(alias) > 1:
            raise ModkitError(f"another subject has the alias {alias} already", after.place)
    places = _places_after(change, before) if change else _places_among(old, new, is_revert)
    if places is None:
        raise ModkitError(
            "some subjects here are alike, so it is unclear which was added, removed or moved. "
            "Edit them one at a time, so that what points at them can follow",
            after.place,
        )
    numbers = {alias: number for number, row in enumerate(old) if (alias := _alias(row))}
    shift = SubjectShift(places, len(new), numbers, aliases)
    is_mixed = any(len({row.tag for row in side}) > 1 for side in (old, new))
    if is_mixed and shift.moves_any:
        raise ModkitError(
            "this story has both aeSubjects and Subjects, and how the game numbers those is "
            "unverified, so what points at them could not follow",
            after.place,
        )
    is_renamed = any(shift.alias(alias) != alias for alias in numbers)
    return shift if is_renamed or shift.renumbers else None


def without_taken_alias(story: Node, change: Change) -> Change:
    """A new row starts as a copy of its neighbour, but no two subjects may share an alias."""
    if not isinstance(change, Insert) or change.top_tag(story) not in SUBJECT_LISTS:
        return change
    is_taken = len(change.at) == 2 and _alias(change.node) in map(_alias, _subjects(story))
    return replace(change, node=change.node.without_attributes([ALIAS])) if is_taken else change


def _subjects(story: Node) -> list[Node]:
    return [row for tag in SUBJECT_LISTS for row in story.rows_of(tag)]


def _alias(subject: Node) -> str:
    return dict(subject.attributes).get(ALIAS, "")


def _places_after(change: Change, story: Node) -> Places:
    """Found by making the change to a story whose subjects are only their numbers."""
    marks = iter(range(len(_subjects(story))))
    lists = {
        field.tag: replace(field, children=tuple(Node(f"#{next(marks)}") for _ in field.children))
        for field in filter(None, map(story.child, SUBJECT_LISTS))
    }
    marked = replace(story, children=tuple(lists.get(f.tag, f) for f in story.children))
    is_inside = len(change.at) > 2 or isinstance(change, SetText)
    tags = [row.tag for row in _subjects(marked if is_inside else change.applied_to(marked))]
    return [tags.index(row.tag) if row.tag in tags else None for row in _subjects(marked)]


def _places_among(old: Sequence[Node], new: Sequence[Node], is_revert: bool) -> Places | None:
    """None if subjects that are alike leave it open."""
    was, now = ([_alias(r) or r.text or r.text_of("Type") for r in side] for side in (old, new))
    differing = sum(one != other for one, other in zip(was, now, strict=False))
    places: list[int | None] = [n if n < len(now) else None for n in range(len(was))]
    is_retyped = len(was) == len(now) and differing < 2
    if is_retyped or not (differing or is_revert):
        return places
    if sorted(was) == sorted(now):
        places = [n if now[n] == name else now.index(name) for n, name in enumerate(was)]
        unsure = [name for n, name in enumerate(was) if places[n] != n]
    else:
        pairs = [*aligned(was, now)]
        places = [j for i, j in pairs if i is not None]
        unsure = [was[i] for i, j in pairs if i is not None and j is None]
        unsure += [now[j] for i, j in pairs if j is not None and i is None]
    return None if any(max(was.count(n), now.count(n)) > 1 for n in unsure) else places
