"""The conditions that a user has chosen, as they carry over from one preview to the next."""

from collections.abc import Mapping, Sequence
from typing import Any

from modkit.model.address import Address
from modkit.model.tables import GameData
from modkit.rules.field_readers import conditions_for, rule_reading
from modkit.rules.inputs import EntryInput, Input, OneEntry, assumptions_in
from modkit.rules.rule import Rule


class ChosenInputs:
    """The inputs that the user has set or the selection implies, for whichever rule is shown."""

    def __init__(self, initial: Mapping[str, object]) -> None:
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
        shown: Rule,
        rules: Sequence[Rule],
        data: GameData,
    ) -> Rule:
        """The rule to show for a selection, whose conditions become the choices.

        `key` is that of the selected pair, blank for another field, and None for no field.
        """
        rule, self._followed = shown, {}
        if selection.entry:
            reader = None
            if key is not None and (selection, key) != self._unread:
                candidates = sorted(
                    rules, key=lambda each: _remoteness(each, shown, selection.kind)
                )
                reader = rule_reading(selection, key, candidates, self._chosen, data)
            self._unread = None if reader else (selection, key)
            if reader:
                rule, self._followed = reader
            else:
                self._followed = _single(conditions_for(shown, selection, key or "", data))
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
