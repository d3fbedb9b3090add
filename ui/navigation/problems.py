"""The list of problems."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QHeaderView,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from modkit.base.errors import Place
from modkit.base.words import counted
from modkit.checks.fixing import apply_fix
from modkit.jobs.listings import shown_address
from modkit.jobs.live_checking import CHECK_FAILED
from modkit.model.address import Address
from modkit.model.findings import Finding, Severity
from ui.navigation.problem_rows import (
    GROUPINGS,
    Heading,
    Problem,
    ProblemHistory,
    ProblemRows,
    matching,
    under_headings,
)
from ui.session.commands import command
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets import theme
from ui.widgets.actions import Key, keep_keys_local
from ui.widgets.building import (
    button,
    column,
    combo_box,
    holding,
    named,
    plain_label,
    row,
    search_box,
    show_or_hide,
    split,
)
from ui.widgets.lists import Index

_NOTHING_YET = "The check runs again after each edit, and what it finds is listed here."
_LEVELS = {3: "All severities", 2: "No notes", 1: "Only errors"}
"""By how many of the severities are listed."""


def tally(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(counted(counts[level], level) for level in Severity if counts[level])


class Problems(Panel):
    """The panel that lists the live checker's findings, and applies their fixes."""

    place_chosen = Signal(Place)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._history, self._noted = ProblemHistory(), session.checker.findings
        self._problems: list[Problem] = []
        self._toggled: set[str] = set()
        self.rows = ProblemRows(self)
        self.list = _table(self.rows)
        self.filter = search_box("Filter problems")
        self.levels = combo_box("Severities", _LEVELS)
        ways = {"": "Not grouped"} | {name: f"By {name}" for name in GROUPINGS}
        self.grouping = combo_box("Grouping", ways)
        self.everything = QCheckBox()
        self.everything.setToolTip("Those that the game has too, or that another one speaks for")
        self.stop = button("Stop Checking", session.checker.cancel)
        self.resume = button("Check Again", session.checker.start)
        self.advice = named(QPlainTextEdit(readOnly=True), "How to mend it")
        self.advice.setPlaceholderText("Select a problem to see how to mend it.")
        self.advice.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.fix = button("Apply the Fix", self.apply.trigger)
        self._lay_out()

        for_finding = [self.go_to_line, self.go_to_entry, self.apply, self.copy, self.only_alike]
        keep_keys_local(*for_finding)
        self.list.addActions(for_finding)
        self.filter.textChanged.connect(self._fill)
        self.levels.currentIndexChanged.connect(self._fill)
        self.grouping.currentIndexChanged.connect(self._regroup)
        self.everything.toggled.connect(self._fill)
        self.list.selectionModel().currentChanged.connect(self._show_advice)
        self.list.clicked.connect(self._clicked)
        self.list.activated.connect(self._activated)
        session.checker.checked.connect(self._take_findings)
        session.checker.progressed.connect(self._show_state)
        self._fill()

    def show_data(self) -> None:
        """The list follows the checker, also while it is hidden."""

    def narrow_to(self, wanted: str) -> None:
        self.levels.setCurrentIndex(0)
        self.grouping.setCurrentIndex(0)
        self.filter.setText(wanted)
        self.wanted.emit()
        self.list.setFocus()

    @command("Go to the &Line")
    def go_to_line(self) -> None:
        if finding := self._finding:
            self.place_chosen.emit(finding.place)

    @command("Go to the &Entry")
    def go_to_entry(self) -> None:
        workspace, finding = self.session.workspace, self._finding
        assert finding

        def find() -> Address | None:
            if entry := workspace.data.search(finding.entry):
                return shown_address(workspace, entry.address._replace(field=finding.field))
            return None

        if address := in_thread(f"Looking for {finding.entry}…", find):
            self.session.reveal(address)
        else:
            self.place_chosen.emit(finding.place)

    @command("&Apply the Fix")
    def apply(self) -> None:
        if (finding := self._finding) and finding.fix:
            self.session.edit(partial(apply_fix, self.session.workspace, finding))
            if finding.key == "unreadable-file":  # Its entries are missing from the search index.
                self.session.checker.start()

    @command("&Copy", Key.Copy)
    def copy(self) -> None:
        if found := self._finding:
            text = f"{found.place}: {found.severity}: {found.text} {found.advice}"
            QApplication.clipboard().setText(text.strip())

    @command("Show &Only This Check")
    def only_alike(self) -> None:
        if finding := self._finding:
            self.narrow_to(finding.key)

    def _lay_out(self) -> None:
        choices = self.filter, self.levels, self.grouping, self.everything, self.stop, self.resume
        listing = holding(column(row(*choices, grow=self.filter), self.list))
        self.advice.setMinimumHeight(self.list.minimumHeight())
        # Beside the list and always there, so that a first click moves no row from under a second.
        self._mending = holding(column(self.advice, self.fix))
        self.setLayout(column(split({listing: 700, self._mending: 220}, grow=listing), margin=4))
        self.setFocusProxy(self.list)
        self._why_empty = plain_label()
        self._why_empty.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self._why_empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.list.viewport().setLayout(column(self._why_empty))

    def _take_findings(self) -> None:
        checker = self.session.checker
        if checker.findings is self._noted:
            self._show_state()
            return
        self._noted, history = checker.findings, self._history
        # After a check that did not finish, all that the next one finds would pass for new.
        if checker.is_cancelled or any(each.key == CHECK_FAILED.key for each in self._noted):
            history = ProblemHistory()
        history.note(self._noted)
        self._problems = history.problems
        self._fill()
        if any(problem.since == history.latest > 0 for problem in self._problems):
            self.list.scrollToTop()

    def _regroup(self) -> None:
        self._toggled.clear()
        self._fill()
        self.list.scrollToTop()

    def _fill(self) -> None:
        hidden = sum(problem.finding.is_hidden for problem in self._problems)
        self.everything.setText(f"Show {hidden:,} hidden")
        self.everything.setVisible(bool(hidden))
        levels = [*Severity][: self.levels.currentData()]
        counted_in = [p for p in self._problems if self._counts(p)]
        wanted = [p for p in counted_in if p.finding.severity in levels]
        listed = matching(wanted, self.filter.text())
        current, scrolled = self._current, self.list.verticalScrollBar().value()
        grouping = self.grouping.currentData()
        self.rows.show(under_headings(listed, grouping, self._toggled) if grouping else listed)
        if current:
            alike = (n for n, item in enumerate(self.rows.shown) if item.name == current.name)
            self.list.setCurrentIndex(self.rows.index(next(alike, -1), 0))
        self.list.verticalScrollBar().setValue(scrolled)
        why = "No problem passes the filter." if counted_in else _NOTHING_YET
        show_or_hide(self._why_empty, "" if listed else why)

        remarks = [f"{new:,} new"] if (new := sum(p.since > 0 for p in counted_in)) else []
        remarks += [f"{len(listed):,} listed"] * (len(listed) < len(counted_in))
        self._summary = tally(problem.finding for problem in counted_in)
        self._summary += f" ({', '.join(remarks)})" * bool(remarks)
        self._show_state()
        self._show_advice()

    def _counts(self, problem: Problem) -> bool:
        return self.everything.isChecked() or not problem.finding.is_hidden

    def _show_state(self) -> None:
        checker = self.session.checker
        state = self._summary or ("looking…" if checker.is_checking else "none found")
        self.setWindowTitle(f"Problems: {'not checked' if checker.is_cancelled else state}")
        self.stop.setVisible(checker.progress is not None)
        self.resume.setVisible(checker.is_cancelled)

    @property
    def _current(self) -> Problem | Heading | None:
        index = self.list.currentIndex()
        return self.rows.shown[index.row()] if index.isValid() else None

    @property
    def _finding(self) -> Finding | None:
        current = self._current
        return current.finding if isinstance(current, Problem) else None

    def _show_advice(self) -> None:
        finding = self._finding
        self._mending.setVisible(bool(self.rows.shown))
        self.advice.setPlainText(
            f"{finding.text} {finding.advice}".strip() + f" [{finding.key}]" if finding else ""
        )
        for each in self.list.actions():
            each.setEnabled(finding is not None)
        self.go_to_entry.setEnabled(bool(finding and finding.entry))
        self.apply.setEnabled(bool(finding and finding.fix))
        self.fix.setVisible(self.apply.isEnabled())

    def _clicked(self, index: QModelIndex) -> None:
        if isinstance(item := self.rows.shown[index.row()], Heading):
            self._toggled ^= {item.name}
            self._fill()

    def _activated(self, index: QModelIndex) -> None:
        if self._finding:
            self.go_to_line.trigger()
        elif not QApplication.mouseButtons():  # The first of two clicks has opened the group.
            self._clicked(index)


class _KeepingTheEnd(QStyledItemDelegate):
    """Shortens a place at its start, since file names differ at their end and the line is there."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideLeft


def _table(rows: ProblemRows) -> QTableView:
    """Unlike a tree, a table asks only about the rows that are in view."""
    view = named(QTableView(showGrid=False, wordWrap=False), "Problems")
    view.setModel(rows)
    view.setTabKeyNavigation(False)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    line, letter = view.fontMetrics().height() + 3, view.fontMetrics().averageCharWidth()
    view.verticalHeader().hide()
    view.verticalHeader().setMinimumSectionSize(line)
    view.verticalHeader().setDefaultSectionSize(line)
    view.horizontalHeader().hide()
    view.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
    view.setColumnWidth(0, QFontMetrics(theme.bold()).horizontalAdvance("new warning") + 10)
    view.setColumnWidth(2, 26 * letter)
    view.setItemDelegateForColumn(2, _KeepingTheEnd(view))
    view.setMinimumHeight(2 * line)
    return view
