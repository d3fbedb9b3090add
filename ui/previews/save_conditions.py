"""The line under a preview's conditions that says which are a save's, and what overrides them."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QWidget

from modkit.base.words import listed
from modkit.model.address import Address
from modkit.model.tables import GameData
from modkit.rules.inputs import EntryInput, Input, SomeEntries
from modkit.rules.preview import Preview
from modkit.rules.rule import Rule
from ui.previews.attached_save import AttachedSave
from ui.previews.conditions import FROM_SAVE
from ui.widgets.actions import action, button_for
from ui.widgets.building import plain_label, row


class SaveConditions(QWidget):
    """The conditions that the user has set in place of the attached save's."""

    def __init__(self, save: AttachedSave, changed: Callable[[], None]) -> None:
        super().__init__()
        self._save, self._changed = save, changed
        self._overrides: dict[Input, Any] = {}
        """By the input itself, since two of one name can mean different things."""
        self.text = plain_label(wrap=True)
        self.restore = action(self, "Use the Save's Co&nditions", self.forget, short="Reset")
        self.restore.setEnabled(False)
        self.setLayout(row(self.text, button_for(self.restore), grow=self.text))

    def overrides(self, rule: Rule) -> dict[str, Any]:
        return {item.name: self._overrides[item] for item in rule.inputs if item in self._overrides}

    def values(self, rule: Rule) -> dict[str, Any]:
        return self._save.inputs(rule).values | self.overrides(rule)

    def compared(self, preview: Preview) -> Preview:
        if (scope := self._save.scope) is None:
            return preview
        return self._save.columns.with_baseline(preview, scope, self.overrides(preview.rule))

    def baseline_inputs(self, rule: Rule) -> dict[str, Any]:
        if (scope := self._save.scope) is None:
            return {}
        return self._save.columns.baseline_inputs(rule, scope, self.overrides(rule))

    def marked(self, rule: Rule) -> set[str]:
        return self._save.inputs(rule).values.keys() - self.overrides(rule).keys()

    def override(self, rule: Rule, values: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the values that are no concern of the save's.

        A blank, or the save's own value, hands an input back to the save.
        """
        from_save, others = self._save.inputs(rule), dict(values)
        for item in rule.inputs:
            if item.name in values and item.name in (*from_save.values, *from_save.unusable):
                value = others.pop(item.name)
                value = () if value is None and isinstance(item, SomeEntries) else value
                self._overrides[item] = value
                if value is None or str(value) == str(from_save.values.get(item.name)):
                    del self._overrides[item]
        return others

    def forget(self) -> None:
        self._overrides.clear()
        self._changed()

    def describe(self, rule: Rule, selection: Address, data: GameData) -> None:
        scope, game_state = self._save.scope, self._save.game_state
        self.restore.setEnabled(bool(self._overrides))
        if scope is None or game_state is None:
            self.hide()
            return
        about, overrides = game_state.table_for(rule), self.overrides(rule)
        whose = next((s for s in (scope, scope.owner) if s in about.scopes and s), None)
        name = f", for {whose.name}" if whose and whose.owner else ""
        lines = [f"{FROM_SAVE} From the save{name}."] if self.marked(rule) else []
        if overrides:
            lines.append(f"You set: {listed(i.label for i in rule.inputs if i.name in overrides)}.")
        lines += [f"⚠ {note}" for note in self._save.inputs(rule, overrides).notes]
        if self._is_unused(rule, selection):
            entry = data.name_of(selection.kind, selection.entry) or selection.entry
            lines.append(f"{entry} plays no part here.")
        self.text.setText(" ".join(lines))
        self.setVisible(bool(lines))

    def _is_unused(self, rule: Rule, selection: Address) -> bool:
        """Whether the save has taken the place that the selected entry would have had."""
        items = [i for i in rule.inputs if isinstance(i, EntryInput) and i.kind == selection.kind]
        supplied = self._save.scope.supplies(rule) if self._save.scope else {}
        # A list is shown without the entries that have no effect yet, but the save has them.
        lists = {name: value for name, value in supplied.items() if isinstance(value, tuple)}
        values = self.values(rule) | lists | self.overrides(rule)
        held = (values.get(item.name, selection.entry) for item in items)
        flat = {name for value in held for name in (value if isinstance(value, tuple) else [value])}
        return bool(items and selection.entry) and selection.entry not in flat
