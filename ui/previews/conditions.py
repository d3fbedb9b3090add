"""The form for a rule's inputs, built from what the rule declares."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from modkit.base.words import listed
from modkit.model.tables import GameData
from modkit.rules.inputs import Input
from modkit.rules.rule import Rule
from ui.previews.controls import Control, control_for
from ui.widgets.building import column, named, plain_label, shrinkable
from ui.widgets.forms import FormDialog

FROM_SAVE = "◆"


class Conditions(QWidget):
    """A rule's inputs. The minor ones lie behind a button that names those that are set."""

    def __init__(self, rule: Rule, chosen: Callable[[str, Any], None]) -> None:
        super().__init__()
        self.controls: dict[str, Control] = {}
        self.captions: dict[str, QLabel | QCheckBox] = {}
        self._rule, self._chosen = rule, chosen
        self._minor = [item for item in rule.inputs if item.is_minor]
        usual = self._form([item for item in rule.inputs if not item.is_minor])
        self.more = QToolButton(autoRaise=True)
        self.more.setCheckable(True)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.more.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._more_text = ""
        self._folded = self._form(self._minor)
        self.setLayout(column(usual, self.more, self._folded))
        self.more.setVisible(bool(self._minor))
        self.more.toggled.connect(self._fold)
        self._fold()

    def show_values(
        self, values: Mapping[str, Any], data: GameData, from_save: Collection[str] = ()
    ) -> None:
        for name, control in self.controls.items():
            with QSignalBlocker(control):
                control.show_value(values[name], data)
        labels = {i: i.label + f" {FROM_SAVE}" * (i.name in from_save) for i in self._rule.inputs}
        for item, label in labels.items():
            self.captions[item.name].setText(label)
        changed = [labels[i] for i in self._minor if not i.is_usual(values[i.name], data)]
        self._more_text = f": {listed(changed, 2)}" if changed else ""
        self._fold()

    def _fold(self) -> None:
        is_open = self.more.isChecked()
        self._folded.setVisible(is_open)
        self.more.setText(f"{'▾' if is_open else '▸'} More conditions{self._more_text}")

    def _form(self, items: Sequence[Input]) -> QWidget:
        form = QWidget()
        grid = QGridLayout(form)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        for position, item in enumerate(items):
            control = named(control_for(item, partial(self._chosen, item.name)), item.label)
            self.controls[item.name] = control
            line, side = divmod(position, 2)
            if isinstance(control, QCheckBox):
                self.captions[item.name] = control
                grid.addWidget(control, line, 2 * side, 1, 2)
            else:
                self.captions[item.name] = plain_label(item.label)
                grid.addWidget(self.captions[item.name], line, 2 * side)
                grid.addWidget(shrinkable(control), line, 2 * side + 1)
        for side in (1, 3):
            grid.setColumnStretch(side, 1)
            grid.setColumnMinimumWidth(side, 60)
        return form


def ask_for_assumption(parent: QWidget, name: str, value: str) -> str | None:
    """What to assume instead, or None for the usual."""
    dialog = FormDialog(parent, "Change an Assumption", "Assume This")
    box = named(QLineEdit(value, placeholderText="As in a new game"), name)
    box.selectAll()
    about = f"The mod's formula reads {name}, which no condition gives."
    dialog.fill(plain_label(about, wrap=True), box)
    dialog.ask()
    return box.text().strip() or None
