"""The conditions that a user has chosen, as they carry over from one preview to the next."""

from collections.abc import Mapping, Sequence
from typing import Any

from modkit.model.address import Address
from modkit.model.tables import GameData
from modkit.rules.field_readers import conditions_for, rule_reading, rules_fed_by
from modkit.rules.inputs import EntryInput, Input, OneEntry, assumptions_in
from modkit.rules.rule import Rule


class ChosenInputs:
    """The inputs that the user has set or the selection implies, for whichever rule is shown."""

    def __init__(
        self, initial: Mapping[str, object], topics_by_kind: Mapping[str, str] | None = None
    ) -> None:
        self.fed: dict[str, dict[str, Any]] = {}
        """By name, the rules that the selected entry feeds, with the inputs that name it."""
        self._entry: Address | None = None
        self._topics_by_kind = topics_by_kind
        self._chosen: dict[str, Any] = dict(initial)
        self._labels: dict[str, str] = {}
        """Each choice's label at the time: a city's population is not an empire's."""
        self._followed: dict[str, Any] = {}
        """What the selection put in. Lists, switches and optional entries go when it does."""
        self._unread: tuple[Address, str | None] | None = None
        """The selected field, if no rule reads it. Editing it cannot change that."""

    def given_to(self, rule: Rule, data: GameData) -> dict[str, Any]:
        """For each of the rule's inputs, a value or None."""
        values = self._chosen | self._followed
        own = {item.name: self._suited(item, values.get(item.name), data) for item in rule.inputs}
        return own | assumptions_in(values)

    def choose(self, rule: Rule, values: Mapping[str, Any]) -> None:
        self._chosen |= values
        self._unread = None
        self._labels |= {item.name: item.label for item in rule.inputs if item.name in values}
        for name in values:
            self._followed.pop(name, None)

    def follow(
        self,
        selection: Address,
        key: str | None,
        shown: Rule | None,
        rules: Sequence[Rule],
        data: GameData,
    ) -> Rule | None:
        """The rule to show for a selection, if any, whose conditions become the choices.

        `key` is that of the selected pair, blank for another field, and None for no field.
        """
        is_same_entry, self._entry = selection.without_field == self._entry, selection.without_field
        if not is_same_entry:
            self.fed = rules_fed_by(self._entry, rules, self._topics_by_kind, data)
        reader = None
        # The form opens on the identifier, and trying every rule for that would be in vain.
        is_id = key is not None and selection.field == data.kind(selection.kind).id_field
        if key is not None and not is_id and (selection, key) != self._unread:
            near = shown or rules[0]
            candidates = sorted(rules, key=lambda each: _remoteness(each, near, selection.kind))
            reader = rule_reading(selection, key, candidates, self._chosen, data)
        self._unread = None if reader else (selection, key)
        if reader:
            self.fed.setdefault(reader[0].name, reader[1])
            return self._set_to(*reader)
        # One that was chosen on purpose stays for as long as the entry does.
        if not (shown and (is_same_entry or shown.name in self.fed)):
            shown = next((rule for name in self.fed for rule in rules if rule.name == name), None)
        if shown is None:
            self._followed = {}
            return None
        named = conditions_for(shown, selection, key or "", data) if selection.entry else {}
        return self._set_to(shown, _single(named) | self.fed.get(shown.name, {}))

    def turn_to(self, rule: Rule) -> None:
        """The user chose a rule. It is about the selected entry, if that feeds it."""
        if given := self.fed.get(rule.name):
            self._set_to(rule, given)

    def _set_to(self, rule: Rule, given: Mapping[str, Any]) -> Rule:
        self._followed = dict(given)
        # Having looked at Rome, one should not find every later preview to be about Rome.
        optional = {i.name for i in rule.inputs_of(OneEntry) if i.is_minor and i.preferred is None}
        self._chosen |= {n: v for n, v in _single(self._followed).items() if n not in optional}
        return rule

    def _suited(self, item: Input, value: Any, data: GameData) -> Any:
        """A choice carries over from rule to rule, unless it means something else there."""
        if isinstance(item, EntryInput):
            return value if item.accepts(value, data) else None
        return value if self._labels.get(item.name, item.label) == item.label else None


def _remoteness(rule: Rule, shown: Rule, kind: str) -> tuple[bool, ...]:
    """Trying a rule may read a large table, so those that are about this kind come early."""
    is_about = any(item.kind == kind for item in rule.entry_inputs)
    return rule is not shown, rule.topic != shown.topic, not is_about


def _single(conditions: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in conditions.items() if isinstance(value, str)}
