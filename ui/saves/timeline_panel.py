"""The Timeline tab: the calendar's numbers, and its turns and events redrawn as they are typed."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from modkit.base.errors import ModkitError
from modkit.edits import timeline_edits
from modkit.model.address import Address
from modkit.model.findings import Finding, Severity
from modkit.rules.timeline import Timeline
from modkit.spreadsheets.calendars import export_calendar
from ui.saves.field_boxes import ChoiceBox, ValueBox
from ui.saves.timeline_bar import TimelineBar
from ui.saves.timeline_dialogs import EventDialog, SolveDialog
from ui.saves.timeline_marks import MarksModel
from ui.session.commands import command
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets import dialogs, theme
from ui.widgets.actions import button_for
from ui.widgets.building import LiveLabel, coloured, column, plain_label, row, tooltip
from ui.widgets.lists import list_view

_MOST_FINDINGS, _MOST_IN_TOOLTIP = 3, 20


class TimelinePanel(Panel):
    """The panel in which a scenario's calendar and events are edited."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        workspace = session.workspace
        fields = [a for a in workspace.game.calendar.fields if workspace.data.lookup(a)]
        self.boxes: dict[str, ValueBox] = {}
        self.choices: dict[str, ChoiceBox] = {}
        for address in fields:
            spec = workspace.locate(address).spec
            if spec.choices or spec.refers_to:
                self.choices[address.field] = ChoiceBox(session, address)
            else:
                self.boxes[address.field] = ValueBox(session, address)
                self.boxes[address.field].setPlaceholderText(spec.default)
        self.bar, self.model = TimelineBar(), MarksModel()
        date_width = self.fontMetrics().horizontalAdvance("Week 4 May 4000 BC  ")
        self.list = list_view("Turns and events", self.model, 55, date_width)
        self.list.setMinimumHeight(40)  # Or the window would outgrow a small laptop's screen.
        findings = LiveLabel(_MOST_FINDINGS + 1, padding=4)
        self.findings = findings.label
        self.findings.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.solve.setEnabled(bool(fields))
        self.add_event.setEnabled(timeline_edits.takes_events(workspace))
        buttons = [button_for(c) for c in (self.solve, self.add_event, self.export)]
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # A game that has no events at all needs no button for them.
        if all(kind.name != timeline_edits.EVENT_KIND for kind in workspace.data.kinds()):
            self.add_event.setVisible(False)
            del buttons[1]
        inputs = [row(*_labelled(self.boxes), None, *buttons)]
        inputs += [row(*_labelled(self.choices), None)] if self.choices else []
        self.setLayout(column(*inputs, self.bar, findings, self.list, margin=4))
        self.setFocusProxy(next(iter(self.boxes.values()), self.list))

        session.trial_changed.connect(self._redraw)
        self.bar.picked.connect(lambda address: self.pick(Address(*address)))
        self.bar.moved.connect(
            lambda address, turn: session.queue_value(Address(*address), str(turn))
        )
        self.bar.turn_chosen.connect(partial(session.run, self._add_event))
        self.list.selectionModel().currentChanged.connect(self._picked)
        self.list.activated.connect(lambda: session.reveal(session.selection))

    def show_data(self) -> None:
        for box in self.boxes.values():
            box.show_value()
        for choice in self.choices.values():
            choice.show_value()
        self._redraw()

    def show_selection(self) -> None:
        marks, selection = self.model.timeline.marks, self.session.selection
        self.bar.show_timeline(self.model.timeline, selection)
        found = (
            n for n, mark in enumerate(marks) if mark.event and mark.event[:2] == selection[:2]
        )
        if (position := next(found, None)) is not None:
            self.list.setCurrentIndex(self.model.index(position, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_findings(self.model.timeline.findings)

    def _redraw(self) -> None:
        if not self.isVisible():
            return
        try:
            timeline, _ = self.session.workspace.timeline({}, self.session.trials)
        except ModkitError as error:
            place = error.place or self.session.workspace.data.place
            fault = Finding("no-dates", Severity.ERROR, place, error.cause)
            timeline = Timeline(0, 0, lambda turn: "", findings=[fault])
        self.export.setEnabled(bool(timeline.marks))
        self._show_findings(timeline.findings)
        with self.following():
            self.model.show_timeline(timeline)
            self.show_selection()

    def _show_findings(self, findings: Sequence[Finding]) -> None:
        colours = theme.colours()
        lines = [
            (f"{f.severity}: {f.message}", colours.of(f.severity))
            for f in findings[:_MOST_FINDINGS]
        ]
        if more := findings[_MOST_FINDINGS:]:
            lines.append((f"and {len(more)} more, in the Problems list", colours.muted))
        self.findings.setToolTip(tooltip(*(f.message for f in findings[:_MOST_IN_TOOLTIP])))
        elide, room = self.fontMetrics().elidedText, self.width() - 12
        shown = (
            coloured(elide(text, Qt.TextElideMode.ElideRight, room), colour)
            for text, colour in lines
        )
        self.findings.setText(
            "<br>".join(shown) or coloured("The calendar has no problems.", colours.muted)
        )

    def _picked(self, index: QModelIndex) -> None:
        if index.isValid() and (event := self.model.timeline.marks[index.row()].event):
            self.pick(event)

    @command("Add Event…")
    def add_event(self) -> None:
        self._add_event(self.bar.timeline.first + 1)

    def _add_event(self, turn: int) -> None:
        def add(when: str, message: str) -> str | None:
            edit = partial(timeline_edits.add_event, self.session.workspace, when, message)
            return self.session.edit_for_dialog(edit)

        if self.add_event.isEnabled():
            EventDialog(self, self.model.timeline, turn, add).ask()

    @command("Solve…")
    def solve(self) -> None:
        workspace = self.session.workspace
        dialog = SolveDialog(self, workspace, self.model.timeline)
        dialog.ask()
        if dialog.solution:
            self.session.edit(partial(timeline_edits.apply_solution, workspace, dialog.solution))

    @command("CSV…")
    def export(self) -> None:
        suggested, timeline = self.session.workspace.path.with_suffix(".csv"), self.model.timeline
        if path := dialogs.pick_new_file(self, "Save the calendar", suggested, ".csv"):
            with dialogs.reporting(self, "The calendar was not saved."):
                export_calendar(path, timeline.rows(timeline.turns()))
                self.session.announced.emit(f"Wrote {path.name}")


def _labelled(boxes: Mapping[str, QWidget]) -> list[QWidget]:
    return [part for name, box in boxes.items() for part in (plain_label(name), box)]
