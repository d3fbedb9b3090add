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


class Obstacle(NamedTuple):
    """A use that keeps its entry from being removed."""

    user: Address | None
    field: str
    place: Place | None
    outcome: str
    """What taking it out does. Empty if it must name something."""

    @property
    def verdict(self) -> str:
        return self.outcome or "must name another"

    def __str__(self) -> str:
        name = self.user or f"{self.place and self.place.short} {self.field}"
        return f"{name}: {self.verdict}"


class StillUsedError(ModkitError):
    """The refusal to remove an entry, with the uses that keep it."""

    def __init__(self, entry: Entry, obstacles: Sequence[Obstacle]) -> None:
        self.obstacles = sorted(obstacles, key=lambda obstacle: bool(obstacle.outcome))
        lines = [f"  {obstacle}" for obstacle in self.obstacles[:MOST_NAMED]]
        if more := len(obstacles) - len(lines):
            lines.append(f"  and {more:,} more, which refs lists")
        advice = (
            "Point them at another entry first. --uses remove takes them out as listed"
            if self.obstacles[0].outcome
            else "Those that must name another have to be changed first"
        )
        headline = f"{entry.id} is not removed, as it has {counted(len(obstacles), 'use')}:"
        ending = f"{advice}, and --uses keep leaves them dangling."
        super().__init__("\n".join([headline, *lines, ending]), entry.root.place)


class _Removal(NamedTuple):
    """How one use is taken out."""

    change: Change | None
    """None if the field must name something."""
    outcome: str = ""
    is_harmless: bool = False


def remove_from_mod(
    editor: AnyModEditor, baseline: GameData, entry: Entry, uses: Uses, *, whole: bool
) -> list[str]:
    """Returns the texts and companions that only it had. `whole` removes those too."""
    mentions, orphans = editor.data.mentions(entry.id), _orphans(editor, baseline, entry)
    if uses is not Uses.KEEP:
        editor.require_uses_readable(entry)
        found = _obstacles(editor, entry, {entry.address, *orphans})
        if obstacles := [each for each in found if uses is Uses.REFUSE or not each.outcome]:
            raise StillUsedError(entry, obstacles)
    removed = [entry, *map(editor.data.entry, orphans if whole else ())]
    names = {each: _names_of(editor, each) for each in removed}
    for each in removed:
        editor.delete(editor.data.entry(each.address))
    # Afterwards, since a game may drop by itself the rows that a removed entry is the key of.
    for each in removed if uses is not Uses.KEEP else ():
        if each is entry or each.kind not in editor.texts.kinds:
            _take_out(editor, each, names[each])
    if left := editor.references_to(entry):
        users = listed((use.address for use in left), MOST_NAMED)
        editor.warnings.append(f"{entry.id} is still used by {users}.")
    editor.warn_of_mentions(entry.id, mentions, but={use.node.place for use in left})
    served = [orphan.entry for orphan in orphans]
    if served and not whole:
        editor.warnings.append(
            f"These served only {entry.id}, and stay unless they are deleted too: "
            f"{listed(served, MOST_NAMED)}."
        )
    return served


def _orphans(editor: AnyModEditor, baseline: GameData, entry: Entry) -> list[Address]:
    """The texts and companions that the mod added for this entry, and that nothing else names."""
    data, family = editor.data, [entry.address]
    for member in family:
        for part in _parts(editor, data.entry(member)):
            if part not in family and _may_go(editor, baseline, part):
                family.append(part)
    rows = {row for companion in editor.companions(entry) for row in companion.rows}
    users = {
        part: {u.address.without_field for u in data.uses(part.entry) if u.address not in rows}
        for part in family[1:]
    }
    return used_only_by(entry.address, users)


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


def _obstacles(editor: AnyModEditor, entry: Entry, family: set[Address]) -> Iterator[Obstacle]:
    for named in editor.file_uses(entry):
        outcome = "" if named.is_needed else "stays, and matches nothing"
        yield Obstacle(None, named.field, named.place, outcome)
    for use, way in _removals(editor, entry, {}):
        if not way.is_harmless and (not way.change or use.address.without_field not in family):
            yield Obstacle(use.address, use.address.field, use.node.place, way.outcome)


def _take_out(editor: AnyModEditor, entry: Entry, names: Mapping[str, str]) -> None:
    removals = [*_removals(editor, entry, names)]
    changes = {(use.address.without_field, way.change) for use, way in removals if way.change}
    # From the end of each entry, so that no change moves the field of a later one.
    ordered = sorted(changes, key=lambda item: (item[0], item[1].at), reverse=True)
    editor.change_fields([FieldEdit.below(user, change) for user, change in ordered])
    if removals:
        users = listed(dict.fromkeys(use.address.entry for use, _ in removals), MOST_NAMED)
        editor.warnings.append(f"{entry.id} is taken out of {users}.")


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
            yield use, _Removal(SetText(use.indexes, plain), is_harmless=True)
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
        return _Removal(Remove(at[: depth - 2]), is_harmless=True)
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
