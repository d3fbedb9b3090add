"""Removing an entry from a mod, and what becomes of its uses, texts and companions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.base.words import counted, listed
from modkit.edits.text_edits import wordings_of
from modkit.edits.xml.mod_editor import MOST_NAMED, AnyModEditor, used_only_by
from modkit.model.address import Address
from modkit.model.changes import Change, Remove, SetText
from modkit.model.editor import FieldEdit
from modkit.model.nodes import is_pair
from modkit.model.paths import Location
from modkit.model.tables import Entry, GameData
from modkit.model.uses import Use
from modkit.xml.mentions import SCRIPTS, lines_with
from schemas.content import ContentRules


class Uses(Enum):
    """What to do with the uses that cannot go without changing how other entries play."""

    REFUSE = "refuse"
    REMOVE = "remove"
    KEEP = "keep"

    @classmethod
    def named(cls, word: str) -> "Uses":
        try:
            return cls(word)
        except ValueError:
            raise ModkitError(f"uses can be refuse, remove or keep, but not '{word}'") from None


class Consequence(NamedTuple):
    """What becomes of one use of an entry that is removed."""

    user: Address | None
    field: str
    place: Place | None
    outcome: str
    """What taking it out does. Empty if it must name something."""
    is_harmless: bool = False
    """Taking it out changes how no other entry plays."""

    @property
    def verdict(self) -> str:
        return self.outcome or "must name another"

    def __str__(self) -> str:
        name = self.user or f"{self.place and self.place.short} {self.field}"
        return f"{name}: {self.verdict}"


class RemovalPlan(NamedTuple):
    """All that removing an entry touches."""

    entry: Address
    uses: Sequence[Consequence]
    """Those that must name another come first, and the harmless ones last."""
    parts: Sequence[Address]
    """The texts, companions and other entries that serve only it."""

    def outside_uses(self, *, whole: bool) -> list[Consequence]:
        """Those in the entries that stay."""
        gone = {self.entry, *(self.parts if whole else ())}
        return [use for use in self.uses if not use.user or use.user.without_field not in gone]

    def obstacles(self, uses: Uses, *, whole: bool) -> list[Consequence]:
        found = [] if uses is Uses.KEEP else self.outside_uses(whole=whole)
        return [u for u in found if not u.outcome or (uses is Uses.REFUSE and not u.is_harmless)]

    def summary(self, uses: Uses, *, whole: bool) -> Iterator[str]:
        """For a user who has not seen the plan."""
        name, found = self.entry.entry, self.outside_uses(whole=whole)
        if found and uses is Uses.KEEP:
            users = (use.user or (use.place and use.place.short) for use in found)
            yield f"{name} is still used by {listed(users, MOST_NAMED)}."
        elif found:
            yield "\n".join([f"{name} had {counted(len(found), 'use')}:", *_lines(found)])
        if self.parts:
            fate = "are deleted too" if whole else "stay. --whole deletes them too"
            parts = listed((part.entry for part in self.parts), MOST_NAMED)
            yield f"These served only {name}, and {fate}: {parts}."


class StillUsedError(ModkitError):
    """The refusal to remove an entry, with the uses that keep it."""

    def __init__(self, entry: Entry, obstacles: Sequence[Consequence]) -> None:
        advice = (
            "Point them at another entry first. --uses remove takes them out as listed"
            if obstacles[0].outcome
            else "Those that must name another have to be changed first"
        )
        headline = f"{entry.id} is not removed, as it has {counted(len(obstacles), 'use')}:"
        ending = f"{advice}, and --uses keep leaves them dangling."
        super().__init__("\n".join([headline, *_lines(obstacles), ending]), entry.root.place)


def _lines(uses: Sequence[Consequence]) -> Iterator[str]:
    yield from (f"  {use}" for use in uses[:MOST_NAMED])
    if more := len(uses[MOST_NAMED:]):
        yield f"  and {more:,} more"


class _Removal(NamedTuple):
    """How one use is taken out."""

    change: Change | None
    """None if the field must name something."""
    outcome: str = ""
    is_harmless: bool = False


def plan_removal(editor: AnyModEditor, baseline: GameData, entry: Entry) -> RemovalPlan:
    parts = _served(editor, baseline, entry)
    uses = [*_consequences(editor, entry, {entry.address, *parts})]
    uses.sort(key=lambda use: (bool(use.outcome), use.is_harmless))
    return RemovalPlan(entry.address, uses, parts)


def remove_from_mod(
    editor: AnyModEditor, baseline: GameData, entry: Entry, uses: Uses, *, whole: bool
) -> RemovalPlan:
    """`whole` removes the plan's parts too."""
    if uses is not Uses.KEEP:
        editor.require_uses_readable(entry)
    mentions, plan = editor.data.mentions(entry.id), plan_removal(editor, baseline, entry)
    if obstacles := plan.obstacles(uses, whole=whole):
        raise StillUsedError(entry, obstacles)
    parts = [*map(editor.data.entry, plan.parts if whole else ())]
    names = {each: _names_of(editor, each) for each in (entry, *parts)}
    for each in names:
        editor.delete(editor.data.entry(each.address))
    # Afterwards, since a game may drop by itself the rows that a removed entry is the key of.
    for each in parts if uses is Uses.KEEP else names:
        if each is entry or each.kind not in editor.texts.kinds:
            _take_out(editor, each, names[each])
    left = {use.node.place for use in editor.references_to(entry)}
    editor.warn_of_mentions(entry.id, mentions, but=left)
    return plan


def _served(editor: AnyModEditor, baseline: GameData, entry: Entry) -> list[Address]:
    """Its dependents, and the mod's own texts and companions, that nothing else needs."""
    data, family = editor.data, [entry.address]
    dependents = [each for each in editor.dependents(entry) if _is_unscripted(editor, each)]
    family += dependents
    for member in family:
        for part in _parts(editor, data.entry(member)):
            if part not in family and _may_go(editor, baseline, part):
                family.append(part)
    rows = {row for companion in editor.companions(entry) for row in companion.rows}

    def users_of(part: Address) -> set[Address]:
        if part in dependents:
            ways = _removals(editor, data.entry(part), {})
            return {use.address.without_field for use, way in ways if not way.is_harmless}
        return {u.address.without_field for u in data.uses(part.entry) if u.address not in rows}

    return used_only_by(entry.address, {part: users_of(part) for part in family[1:]})


def _is_unscripted(editor: AnyModEditor, entry: Address) -> bool:
    return not any(use.script or use.is_needed for use in editor.file_uses(editor.entry(entry)))


def _parts(editor: AnyModEditor, entry: Entry) -> Iterator[Address]:
    yield from (companion.entry for companion in editor.companions(entry) if companion.entry)
    for slot in editor.texts.slots(entry):
        yield slot.address.without_field  # A name's forms can be an entry of their own.
        if text := editor.texts.find(slot.key):
            yield text.address


def _may_go(editor: AnyModEditor, baseline: GameData, part: Address) -> bool:
    """Never what the game or another mod defines, nor what a script names."""
    return (
        all(origin.source.is_own for origin in editor.entry(part).definitions)
        and not baseline.lookup(part)
        and not any(lines_with(editor.files, editor.data.mod_folder, part.entry, SCRIPTS))
    )


def _consequences(
    editor: AnyModEditor, entry: Entry, family: set[Address]
) -> Iterator[Consequence]:
    for named in editor.file_uses(entry):
        outcome = "" if named.is_needed else "stays, and matches nothing"
        yield Consequence(None, named.field, named.place, outcome)
    for use, way in _removals(editor, entry, {}):
        is_harmless = way.is_harmless or bool(way.change and use.address.without_field in family)
        yield Consequence(use.address, use.address.field, use.node.place, way.outcome, is_harmless)


def _take_out(editor: AnyModEditor, entry: Entry, names: Mapping[str, str]) -> None:
    removals = _removals(editor, entry, names)
    changes = {(use.address.without_field, way.change) for use, way in removals if way.change}
    # From the end of each entry, so that no change moves the field of a later one.
    ordered = sorted(changes, key=lambda item: (item[0], item[1].at), reverse=True)
    editor.change_fields([FieldEdit.below(user, change) for user, change in ordered])


def _removals(
    editor: AnyModEditor, entry: Entry, names: Mapping[str, str]
) -> Iterator[tuple[Use, _Removal]]:
    art_files = {use.source.path for use in editor.file_uses(entry) if not use.is_needed}
    for use in editor.references_to(entry):
        if use.node.place and use.node.place.file in art_files:
            continue
        if (text := use.node.text) == entry.id:
            location = editor.locate(use.address)
            yield use, _removal_of(editor.content_rules, use.address.kind, location)
        elif (plain := _unlinked(text, entry.id, names, use.address.field)) != text:
            yield (
                use,
                _Removal(SetText(use.indexes, plain), "keeps its words, without the link", True),
            )
        elif entry.id in (items := [item.strip() for item in text.split(",")]):
            rest = ",".join(item for item in items if item != entry.id)
            yield use, _Removal(SetText(use.indexes, rest), "loses this item")
        else:
            yield use, _Removal(None)


def _removal_of(rules: ContentRules, kind: str, location: Location) -> _Removal:
    specs, at = location.specs, tuple(location.indexes)
    tags = "/".join([kind, *(spec.name for spec in specs)])
    if rules.needed.search(tags):
        return _Removal(None)
    depth = max((depth for depth, spec in enumerate(specs, 1) if spec.repeats), default=0)
    is_key = at[depth:] == (0,)
    is_whole_row = depth and (is_key or depth == len(at) or is_pair(specs[depth - 1]))
    if not is_whole_row or location.spec.by_position:
        outcome = f"becomes {rules.no_entry or 'empty'}"
        if "prereq" in tags.lower():
            outcome += ", so it is no longer needed"
        return _Removal(SetText(at, rules.no_entry), outcome, bool(rules.labels.search(tags)))
    row, name = specs[depth - 1], location.deepest.text
    rows = (node for node in location.root.at(at[: depth - 1]).children if node.tag == row.name)
    is_last = all(name in (node.text, node.key) for node in rows)
    if is_last and rules.filters.search(tags):
        return _Removal(Remove(at[: depth - 2]), f"its whole {specs[depth - 3].name} goes", True)
    if is_last and rules.never_empty.search(tags):
        return _Removal(None)
    if is_last and row.required:
        if depth < 2 or specs[depth - 2].required or not specs[depth - 2].repeats:
            return _Removal(None)
        depth -= 1  # The game refuses the list without a row, but does not need the list.
    is_about_it = is_key and (row.keyed or bool(row.children[1:] and location.spec.refers_to))
    is_harmless = is_about_it and not rules.conditions.search(tags)
    outcome = "its row goes, which leaves the list empty" if is_last else "its row goes"
    return _Removal(Remove(at[:depth]), outcome, is_harmless)


def _names_of(editor: AnyModEditor, entry: Entry) -> dict[str, str]:
    """By language, with all their forms. Under no language, what stands in for a missing one."""
    slot = next((slot for slot in editor.texts.slots(entry) if slot.is_name), None)
    wordings = wordings_of(editor.texts, slot) if slot else {}
    names = {language: wording.text for language, wording in wordings.items() if wording.text}
    return {"": next(iter(names.values()), entry.id)} | names


def _unlinked(text: str, entry_id: str, names: Mapping[str, str], language: str) -> str:
    """A text that reads as before, without its links to an entry or its colour."""
    forms = names.get(language, names.get("", "")).split("~")

    def words(link: re.Match[str]) -> str:
        number = int(link["form"] or 0)
        return link["words"] or forms[number if number < len(forms) else 0]

    name = re.escape(entry_id)
    civ4 = rf"\[LINK={name}](?P<words>.*?)(?:\[[\\/]LINK]|(?=\[LINK=)|\Z)"
    text = re.sub(rf"\[{name}](.*?)(?:\[COLOR_REVERT]|\Z)", r"\1", text, flags=re.DOTALL)
    old_world = rf"link\({name}(?:,\s*(?P<form>[0-9]{{1,3}}))?[^)]*\)"
    return re.sub(f"{civ4}|{old_world}", words, text, flags=re.DOTALL).strip()
