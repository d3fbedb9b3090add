"""Dialogs for adding an event and for solving a calendar."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from modkit.base.errors import ModkitError
from modkit.rules.calendar_goals import NoStepError, Solution, read_calendar_goal
from modkit.rules.rule import turns
from modkit.rules.timeline import Timeline
from modkit.rules.written_dates import turn_meant
from modkit.workspace.workspace import Workspace
from ui.widgets.building import form, plain_label
from ui.widgets.forms import FormDialog


class EventDialog(FormDialog):
    """Asks for a new event's date and message."""

    def __init__(
        self, parent: QWidget, timeline: Timeline, turn: int, add: Callable[[str, str], str | None]
    ) -> None:
        """`add` takes the date and the message, and returns None or why it did not add them."""
        super().__init__(parent, "Add an Event", "Add")
        self._timeline, self._add = timeline, add
        self.when = QLineEdit(timeline.label(turn))
        self.message = QPlainTextEdit(tabChangesFocus=True)
        self.verdict, self.objection = plain_label(wrap=True), plain_label(wrap=True)
        self.fill(
            form({"Date": self.when, "": self.verdict, "Message": self.message}), self.objection
        )
        self.message.setFocus()
        self.when.textChanged.connect(self._check)
        self.message.textChanged.connect(self._check)
        self._check()

    def accept(self) -> None:
        objection = self._add(self.when.text(), self.message.toPlainText())
        if objection is None:
            super().accept()
        else:
            self.objection.setText(objection)
            self.message.setFocus()

    def _check(self) -> None:
        self.objection.clear()
        try:
            turn, note = turn_meant(self._timeline, self.when.text())
        except ModkitError as error:
            turn, note = None, error.cause
        self.verdict.setText(note or f"That is turn {turn}.")
        self.accept_button.setEnabled(turn is not None and bool(self.message.toPlainText().strip()))


class SolveDialog(FormDialog):
    """Asks for the dates that are wanted, and finds the calendar that gives them."""

    def __init__(self, parent: QWidget, workspace: Workspace, timeline: Timeline) -> None:
        super().__init__(parent, "Solve for a Calendar", "Apply")
        self.solution: Solution | None = None
        self._workspace = workspace
        self.first = QLineEdit(timeline.label(timeline.first))
        self.step = QLineEdit(placeholderText="1 month, 5 years")
        self.last = QLineEdit(timeline.label(timeline.last - 1), placeholderText="no limit")
        self.verdict = plain_label(wrap=True)
        self.verdict.setMinimumHeight(5 * self.fontMetrics().lineSpacing())
        boxes = {"First turn": self.first, "A turn lasts": self.step, "Last turn": self.last}
        self.fill(form(boxes), self.verdict)
        for box in boxes.values():
            box.textChanged.connect(self._solve)
        self.step.setFocus()
        self._solve()

    def _solve(self) -> None:
        last = f", last {self.last.text()}" if self.last.text().strip() else ", no limit"
        workspace, self.solution = self._workspace, None
        try:
            goal = read_calendar_goal(f"first {self.first.text()}, {self.step.text()}{last}")
            self.solution = found = workspace.solve_calendar(goal)
        except NoStepError:
            self.verdict.setText("Say how long a turn lasts.")
        except ModkitError as error:
            self.verdict.setText(error.cause)
        else:
            self.verdict.setText(_in_words(found))
            self.accept_button.setText("Apply the Nearest" if found.obstacles else "Apply")
        self.accept_button.setEnabled(self.solution is not None)


def _in_words(found: Solution) -> str:
    numbers = ", ".join(f"{address.field} {value}" for address, value in found.values.items())
    lead = "The nearest: " if found.obstacles else ""
    course = f"{turns(found.turns)}, to {found.last_date}" if found.turns else "with no limit"
    return "\n".join([*found.obstacles, lead + numbers, f"From {found.first_date}, {course}."])
