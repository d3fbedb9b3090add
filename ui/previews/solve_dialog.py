"""Solve for this: the values of a field that make a preview give a wanted result."""

from collections.abc import Callable, Generator, Mapping, Sequence
from time import perf_counter
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLabel, QLineEdit, QTextBrowser, QWidget

from modkit.base.errors import ModkitError
from modkit.base.words import capitalised
from modkit.model.address import Address
from modkit.rules.rule import Rule
from modkit.solver.fields import Answer, Solver
from modkit.solver.targets import Relation, Target
from modkit.workspace.workspace import Workspace
from schemas.fields import read_integer
from ui.editor.cells import NumberEdit
from ui.previews.conditions import Conditions
from ui.previews.live_text import large
from ui.widgets import theme
from ui.widgets.building import coloured, plain_label, row, timer
from ui.widgets.forms import FormDialog

_SLICE_SECONDS = 0.008


class SolveDialog(FormDialog):
    """The search runs in slices between frames, so that typing never waits for it."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        rule: Rule,
        conditions: Mapping[str, Any],
        fields: Sequence[Address],
        apply: Callable[[Address, str], str | None],
    ) -> None:
        """It starts with the first field. `apply` returns None, or why it made no edit."""
        super().__init__(parent, f"Solve {rule.topic}: {rule.title}", "Apply")
        self.answer: Answer | None = None
        self._workspace, self._rule, self._fields, self._apply = workspace, rule, fields, apply
        self._given = dict(conditions)
        self._solver: Solver | None = None
        self._job: Generator[None, None, None] | None = None
        self._ticker = timer(self, 0, self._work, repeats=True)
        self._is_target_typed = self._wants_to_apply = False

        self.conditions = Conditions(rule, self._choose)
        self.field, self.part, self.relation = QComboBox(), QComboBox(), QComboBox()
        self.field.addItems([str(address) for address in fields])
        self.field.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.relation.addItems([*Relation])
        self.relation.setAccessibleName("Relation")
        self.target, self.value = QLineEdit(), NumberEdit()
        self.target.setAccessibleName("Target")
        self.now, self.gives = plain_label(), plain_label()
        self.verdict = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.notes = QTextBrowser()
        self._lay_out()

        self.field.currentIndexChanged.connect(self._restart)
        self.part.currentIndexChanged.connect(self._ask)
        self.relation.currentIndexChanged.connect(self._ask)
        self.target.textEdited.connect(self._target_typed)
        self.value.textChanged.connect(self._show_value)
        self.finished.connect(self._ticker.stop)
        self._restart()
        self.target.setFocus()

    @property
    def is_searching(self) -> bool:
        return self._job is not None

    def accept(self) -> None:
        self._wants_to_apply = self.is_searching
        if self._solver and not self.is_searching:
            objection = self._apply(self._solver.address, self.value.text())
            if objection is None:
                super().accept()
            else:
                self.gives.setText(objection)

    def _lay_out(self) -> None:
        self._form = form = QFormLayout()
        wanted, setting = row(self.relation, self.target), row(self.value, self.gives)
        wanted.setStretch(1, 1)
        setting.setStretch(1, 1)
        self.value.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 14)
        self.value.setAccessibleName("Set it to")
        form.addRow("&Field", self.field)
        form.addRow("&Part of the result", self.part)
        form.addRow("Now", self.now)
        form.addRow("Wanted", wanted)
        form.addRow(self.verdict)
        form.addRow("Set it to", setting)
        form.setRowVisible(self.part, False)
        self.verdict.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.notes.setMaximumHeight(8 * self.fontMetrics().lineSpacing())
        self.fill(self.conditions, form, self.notes)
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
        self.answer, self._job, self._wants_to_apply = None, self._solving(), False
        self.verdict.setEnabled(False)
        self.accept_button.setEnabled(True)  # Enter may come before the answer does.
        self._ticker.start()

    def _work(self) -> None:
        deadline = perf_counter() + _SLICE_SECONDS
        try:
            for _ in self._job or ():
                if perf_counter() > deadline:
                    return
        except ModkitError as error:
            self._show(coloured(capitalised(error.cause), theme.colours().error))
        self._job = None
        self._ticker.stop()
        if self._wants_to_apply and self.answer and self.answer.hit:
            self.accept()

    def _solving(self) -> Generator[None, None, None]:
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
        with QSignalBlocker(self.part):
            self.part.clear()
            self.part.addItems(names)
            self.part.setCurrentText(before if before in names else solver.usual_part())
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
