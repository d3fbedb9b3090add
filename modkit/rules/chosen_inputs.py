"""The conditions that a user has chosen, as they carry over from one preview to the next."""

from collections.abc import Mapping, Sequence
from typing import Any

from modkit.model.address import Address
from modkit.model.tables import GameData
from modkit.rules.field_readers import conditions_for, likeliest_first, rule_reading
from modkit.rules.inputs import EntryInput, Input, OneEntry
from modkit.rules.rule import Rule


class ChosenInputs:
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
        suited = (item for item in rule.inputs if self._suits(item, values.get(item.name), data))
        blank = dict.fromkeys(item.name for item in rule.inputs)
        return blank | {item.name: values.get(item.name) for item in suited}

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
            candidates = likeliest_first(rules, shown, selection.kind)
            fed = None
            if key is not None and (selection, key) != self._unread:
                fed = rule_reading(selection, key, candidates, self._chosen, data)
            self._unread = None if fed else (selection, key)
            if fed:
                rule, self._followed = fed
            else:
                self._followed = _single(conditions_for(shown, selection, key or "", data))
        # Having looked at Rome, one should not find every later preview to be about Rome.
        passing = {item.name for item in rule.inputs if _is_optional(item)}
        self._chosen |= {
            n: value for n, value in _single(self._followed).items() if n not in passing
        }
        return rule

    def _suits(self, item: Input, value: Any, data: GameData) -> bool:
        """A choice carries over from rule to rule, unless it means something else there."""
        if isinstance(item, EntryInput):
            return item.accepts(value, data)
        return self._labels.get(item.name, item.label) == item.label


def _is_optional(item: Input) -> bool:
    return isinstance(item, OneEntry) and item.is_minor and item.preferred is None


def _single(conditions: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in conditions.items() if isinstance(value, str)}
