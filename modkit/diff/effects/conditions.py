"""The conditions under which to try a rule: the usual ones, and those that a change suggests."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from modkit.diff.effects.change_index import ChangeIndex
from modkit.model.address import Address
from modkit.rules.inputs import EntryInput, Number, OneEntry, SomeEntries, Switch
from modkit.rules.phrases import Phrase
from modkit.rules.rule import Rule
from schemas.fields import read_integer

Given = Mapping[str, Any]
"""Inputs that depart from the usual ones."""
_MOST_FOR_A_SETTING = 24


class Conditions:
    """The inputs with which to try one rule on both versions."""

    def __init__(
        self, rule: Rule, phrase: Phrase, subjects: Collection[str], changed: ChangeIndex
    ) -> None:
        self._rule, self._phrase, self._changed = rule, phrase, changed
        choices = [item for item in rule.inputs_of(OneEntry) if item.preferred is not None]
        self.settings = [
            item
            for item in choices
            if item.name not in subjects and len(changed.shared(item.kind)) <= _MOST_FOR_A_SETTING
        ]
        """Choices among a few, such as the speed, as against a subject, such as a unit."""
        self.is_comparable = all(changed.shared(i.kind) or i in self.settings for i in choices)
        self.old, self.new = (
            {item.name: item.fallback(data) for item in rule.inputs} | dict(phrase.usual)
            for data in (changed.old, changed.new)
        )
        """The usual inputs. They differ only for a setting whose every choice was replaced."""
        for item in choices:
            if shared := changed.shared(item.kind):
                usual = self.new[item.name] if self.new[item.name] in shared else shared[0]
                self.old[item.name] = self.new[item.name] = usual

    def beyond_defaults(self, given: Given) -> dict[str, Any]:
        """What the new version's preview has to be given, beyond its defaults."""
        inputs = self.new | dict(given)
        defaults = {item.name: item.fallback(self._changed.new) for item in self._rule.inputs}
        return {name: value for name, value in inputs.items() if value != defaults[name]}

    def suggested(self, kinds_met: Collection[str]) -> Iterator[tuple[Given, Address | None]]:
        """Conditions that bring a changed entry into play, each with it. The plainest are first."""
        yield {}, None
        roles = [
            (role, entry)
            for entry in self._changed.edited
            for role in self._roles(entry, entry.kind in kinds_met)
        ]
        yield from ((self._with_rival(role, entry), entry) for role, entry in roles)
        # A threshold for Epic needs that speed, and a bonus against archers needs an archer.
        for role, entry in roles:
            for item in (item for item in self._rule.entry_inputs if item.name not in role):
                others = (self._changed.mentioning(item.kind).get(k) for k in self._keys(entry))
                yield from ((role | item.choosing(other), entry) for other in others if other)

    def switched(self, given: Given) -> Iterator[Given]:
        """These may make the rule read more."""
        yield given
        flips = ({i.name: not i.default} for i in self._rule.inputs_of(Switch))
        for more in (*self._phrase.unusual, *flips):
            if given.keys().isdisjoint(more) and self._is_possible(more):
                yield {**given, **more}

    def varied(self, given: Given) -> Iterator[Given]:
        """A change that rounding or a limit hides under some conditions may show under these."""
        for item in (item for item in self._rule.inputs if item.name not in given):
            usual = self.new[item.name]
            if isinstance(item, OneEntry) and item in self.settings:
                others = (other for other in self._changed.shared(item.kind) if other != usual)
                yield from ({**given, item.name: other} for other in others)
            elif isinstance(item, Number) and usual and isinstance(usual, int):
                yield {**given, item.name: min(5 * usual, item.maximum)}

    def _is_possible(self, given: Given) -> bool:
        choices = (i for i in self._rule.entry_inputs if isinstance(given.get(i.name), str))
        return all(given[item.name] in self._changed.shared(item.kind) for item in choices)

    def _roles(self, entry: Address, is_met: bool) -> Iterator[dict[str, Any]]:
        own = [item for item in self._rule.entry_inputs if item.kind == entry.kind]
        if entry.entry in self._changed.shared(entry.kind):
            yield from (i.choosing(entry.entry) for i in own if self._may_matter(i, entry))
        if is_met and not own:
            yield {}
            # A level of upkeep is read through a civic that names it.
            for item in self._rule.entry_inputs:
                if user := self._changed.mentioning(item.kind).get(entry.entry):
                    yield item.choosing(user)

    def _keys(self, entry: Address) -> list[str]:
        changes = (change for found in self._changed.edited[entry].values() for change in found)
        steps = (step for change in changes for step in change.field.split("/"))
        return [*dict.fromkeys(step for step in steps if step.isupper() and step != "NONE")]

    def _with_rival(self, role: dict[str, Any], entry: Address) -> Given:
        for name, rival in self._phrase.rivals.items():
            if role.get(name) == entry.entry:
                was = read_integer(self._changed.old.entry(entry).root.text_of(rival.field))
                return role | {rival.input: was} if was and was > 0 else role
        return role

    def _may_matter(self, item: EntryInput, entry: Address) -> bool:
        telling = item.relevant_fields if isinstance(item, SomeEntries) else ()
        return not telling or any(at.field in telling for at in self._changed.edited[entry])
