"""A save's conditions as the mod, or the game, can take them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.tables import GameData
from modkit.rules.context import NoResultError, RuleContext, Trials
from modkit.rules.game_state import Scope
from modkit.rules.inputs import EntryInput, Input, SomeEntries
from modkit.rules.rule import Rule


@dataclass
class SaveInputs:
    values: dict[str, Any] = field(default_factory=dict)
    unusable: dict[str, str] = field(default_factory=dict)
    """Why an input could not be taken at all, by its name."""
    left_out: list[str] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        unusable = (f"{why} The usual value stands in." for why in self.unusable.values())
        return [*unusable, *self.left_out]


class SaveInputReader:
    def __init__(self, data: GameData, other: GameData, names: GameData, noun: str) -> None:
        """`other` is what the data is compared with, and `noun` what a sentence calls the data."""
        self._data, self._other, self._names, self._noun = data, other, names, noun
        self._telling: dict[tuple[tuple[str, ...], str], bool] = {}

    def inputs(
        self, rule: Rule, scope: Scope, chosen: Mapping[str, object], trials: Trials
    ) -> SaveInputs:
        from_save, supplied = SaveInputs(), scope.supplies(rule)
        for item in rule.inputs:
            if item.name in supplied and chosen.get(item.name) is None:
                value = supplied[item.name]
                try:
                    value = value(self.context(trials)) if callable(value) else value
                except NoResultError as error:
                    from_save.unusable[item.name] = error.cause
                else:
                    self._take(item, value, trials, from_save)
        return from_save

    def _take(self, item: Input, value: Any, trials: Trials, from_save: SaveInputs) -> None:
        if not isinstance(item, EntryInput):
            try:
                from_save.values[item.name] = item.read(value, self._data)
            except ModkitError:
                from_save.unusable[item.name] = (
                    f"{item.label} is {value} in the save: out of range."
                )
            return
        known = self._data.table(item.kind).positions
        ids = dict.fromkeys(value if isinstance(item, SomeEntries) else [value])
        lacking = [name for name in ids if name not in known]
        sentence = f"{self._noun} lacks the save's {listed(lacking)}" if lacking else ""
        if isinstance(item, SomeEntries):
            kept = {name for name in ids if name in known and self._matters(item, name, trials)}
            from_save.values[item.name] = tuple(filter(kept.__contains__, value))
            from_save.left_out += [f"{sentence}: left out."] if lacking else []
        elif lacking:
            from_save.unusable[item.name] = f"{sentence}."
        else:
            from_save.values[item.name] = value

    def _matters(self, item: SomeEntries, entry_id: str, trials: Trials) -> bool:
        """An empire has hundreds of buildings, and the few that count should stand out."""
        if not item.relevant_fields:
            return True
        if (asked := (item.relevant_fields, entry_id)) not in self._telling:
            entries = (data.table(item.kind).get(entry_id) for data in (self._data, self._other))
            self._telling[asked] = any(_tells(item, entry.root) for entry in entries if entry)
        address = Address(item.kind, entry_id)
        return self._telling[asked] or (address in trials and _tells(item, trials[address]))

    def context(self, trials: Trials) -> RuleContext:
        return RuleContext(self._data, trials, self._names, is_brief=True)


def _tells(item: SomeEntries, root: Node) -> bool:
    return any(root.text_of(name) not in ("", "0") for name in item.relevant_fields)
