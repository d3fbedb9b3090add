"""Solve for this: the values of a field that make a preview give a wanted result."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QTextBrowser, QWidget

from modkit.base.errors import ModkitError
from modkit.base.words import capitalised
from modkit.model.address import Address
from modkit.rules.preview import Preview
from modkit.solver.fields import Answer, Solver
from modkit.solver.targets import Relation, Target
from modkit.workspace.workspace import Workspace
from schemas.fields import read_integer
from ui.previews.conditions import Conditions
from ui.previews.live_text import large
from ui.tasks.stepper import Stepper
from ui.widgets import theme
from ui.widgets.building import coloured, combo_box, form, named, plain_label, row, set_options
from ui.widgets.forms import FormDialog
from ui.widgets.inputs import NumberEdit

_SLICE_SECONDS = 0.008


class SolveDialog(FormDialog):
    """Asks for a field and a wanted result, and searches as they are typed."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        preview: Preview,
        fields: Sequence[Address],
        apply: Callable[[Address, str], str | None],
    ) -> None:
        """It starts with the first field. `apply` returns None, or why it made no edit."""
        rule = preview.rule
        super().__init__(parent, f"Solve {rule.topic}: {rule.title}", "Apply")
        self.answer: Answer | None = None
        self._workspace, self._rule, self._fields, self._apply = workspace, rule, fields, apply
        self._given = dict(preview.inputs)
        self._solver: Solver | None = None
        self._search = Stepper(self, _SLICE_SECONDS)
        self._search.finished.connect(self._apply_if_wanted)
        self._is_target_typed = self._wants_to_apply = False

        self.conditions = Conditions(rule, self._choose)
        self.field, self.part, self.relation = QComboBox(), QComboBox(), combo_box("Relation")
        self.field.addItems([str(address) for address in fields])
        self.field.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.relation.addItems([*Relation])
        self.target, self.value = named(QLineEdit(), "Target"), named(NumberEdit(), "Set it to")
        self.now, self.gives = plain_label(), plain_label()
        self.verdict = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.notes = QTextBrowser()
        self._lay_out()

        self.field.currentIndexChanged.connect(self._restart)
        self.part.currentIndexChanged.connect(self._ask)
        self.relation.currentIndexChanged.connect(self._ask)
        self.target.textEdited.connect(self._target_typed)
        self.value.textChanged.connect(self._show_value)
        self.finished.connect(self._search.stop)
        self._restart()
        self.target.setFocus()

    def accept(self) -> None:
        self._wants_to_apply = self._search.is_running
        if self._solver and not self._search.is_running:
            objection = self._apply(self._solver.address, self.value.text())
            if objection is None:
                super().accept()
            else:
                self.gives.setText(objection)

    def _lay_out(self) -> None:
        self._form = form({"&Field": self.field, "&Part of the result": self.part, "Now": self.now})
        self._form.addRow("Wanted", row(self.relation, self.target, grow=self.target))
        self._form.addRow(self.verdict)
        self._form.addRow("Set it to", row(self.value, self.gives, grow=self.gives))
        self._form.setRowVisible(self.part, False)
        self.value.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 14)
        self.verdict.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.notes.setMaximumHeight(8 * self.fontMetrics().lineSpacing())
        self.fill(self.conditions, self._form, self.notes)
        self.setMinimumWidth(620)

    def _choose(self, name: str, value: Any) -> None:
        self._given[name] = value
        self._restart()

    def _target_typed(self) -> None:
        self._is_target_typed = True
        self._ask()

    def _restart(self) -> None:
        data, given = self._workspace.data, self._given
        values = {i.name: i.or_fallback(given.get(i.name), data) for i in self._rule.inputs}
        self.conditions.show_values(values, data)
        self._solver = None
        self._ask()

    def _ask(self) -> None:
        self.answer, self._wants_to_apply = None, False
        self.verdict.setEnabled(False)
        self.accept_button.setEnabled(True)  # Enter may come before the answer does.
        self._search.start(self._searching())

    def _searching(self) -> Iterator[None]:
        try:
            yield from self._solving()
        except ModkitError as error:
            self._show(coloured(capitalised(error.cause), theme.colours().error))

    def _apply_if_wanted(self) -> None:
        if self._wants_to_apply and self.answer and self.answer.hit:
            self.accept()

    def _solving(self) -> Iterator[None]:
        if self._solver is None:
            address = self._fields[self.field.currentIndex()]
            self.now.clear()
            fresh = Solver(self._workspace, self._rule, self._given, address)
            yield from fresh.first_tries()
            self._list_parts(fresh)
            self._solver = fresh
        solver, part = self._solver, self.part.currentText()
        result = solver.result_at(solver.current, part)
        self.now.setText(f"{solver.current:,}, {_which_gives(result, solver.unit(part))}")
        if not self._is_target_typed:
            self.target.setText(result)
            self.target.selectAll()
        if not self.target.text().strip():
            raise ModkitError("type the result that you want.")
        target = Target(self.target.text(), Relation(self.relation.currentText()), part)
        self.answer = yield from solver.solving(target)
        self._show_answer(self.answer)

    def _list_parts(self, solver: Solver) -> None:
        names, before = solver.affected_parts(), self.part.currentText()
        chosen = next((n for n in (before, solver.usual_part(), *names) if n in names), None)
        set_options(self.part, {name: name for name in names}, chosen)
        self._form.setRowVisible(self.part, names != [""])

    def _show_answer(self, answer: Answer) -> None:
        colours = theme.colours()
        headline = str(answer.hit) if answer.hit else "No value was found"
        colour = colours.text if answer.hit else colours.error
        lines = [large(coloured(headline, colour))]
        lines += [
            coloured(f"To give {near.result} instead: {near}", colours.text)
            for near in answer.nearest
        ]
        choice = answer.hit or next(iter(answer.nearest), None)
        self._show("<br>".join(lines), answer.notes, str(choice.value) if choice else "")

    def _show(self, verdict: str, notes: Sequence[str] = (), value: str = "") -> None:
        self.verdict.setText(verdict)
        self.verdict.setEnabled(True)
        self.notes.setPlainText("\n".join(notes))
        self.value.setText(value)
        self._show_value()

    def _show_value(self) -> None:
        value = read_integer(self.value.text().strip())
        self.accept_button.setEnabled(self._solver is not None and value is not None)
        if self._solver is None or value is None:
            self.gives.clear()
        else:
            part = self.part.currentText()
            result = self._solver.result_at(value, part)
            self.gives.setText(_which_gives(result, self._solver.unit(part)))


def _which_gives(result: str, unit: str) -> str:
    return f"which gives {result} {unit}".rstrip()
