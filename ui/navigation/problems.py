"""The list of problems."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QTreeWidgetItem

from modkit.base.errors import Place
from modkit.base.words import counted
from modkit.checks.fixing import apply_fix
from modkit.model.findings import Finding, Severity
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.building import button, column, plain_label, row, show_or_hide, tooltip
from ui.widgets.lists import list_widget


class Problems(Panel):
    """The panel that lists the live checker's findings, and applies their fixes."""

    place_chosen = Signal(Place)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.title = plain_label(bold=True)
        self.list = list_widget("Problems", ("Severity", "Place", "Problem"))
        self.list.setHeaderHidden(True)
        self.advice, self.fix = plain_label(wrap=True), button("Apply the Fix", self._apply_fix)
        self.everything = QCheckBox()
        self.everything.setToolTip("Those that the game has too, or that another one speaks for")
        self.everything.toggled.connect(self.show_data)
        self.stop = button("Stop Checking", session.checker.cancel)
        self.resume = button("Check Again", session.checker.start)
        header = row(self.title, self.everything, self.stop, self.resume, grow=self.title)
        footer = row(self.advice, self.fix, grow=self.advice)
        self.setLayout(column(header, self.list, footer, margin=4))
        self._findings: list[Finding] = []
        self.list.currentItemChanged.connect(self._show_advice)
        self.list.itemActivated.connect(self._chosen)
        session.checker.checked.connect(self.show_data)
        session.checker.progressed.connect(self._show_state)

    def show_data(self) -> None:
        checker = self.session.checker
        hidden = sum(finding.is_hidden for finding in checker.findings)
        self.everything.setText(f"Show {hidden:,} hidden")
        self.everything.setVisible(bool(hidden))
        shown = [f for f in checker.findings if self.everything.isChecked() or not f.is_hidden]
        before, self._findings = self._findings, shown
        if [*map(_as_listed, shown)] != [*map(_as_listed, before)]:  # A fix changes with its file.
            self._fill()
        self.list.setVisible(bool(shown))
        self._show_state()
        self._show_advice()

    def _show_state(self) -> None:
        checker, counts = self.session.checker, Counter(f.severity for f in self._findings)
        tally = ", ".join(counted(counts[level], level) for level in Severity if counts[level])
        state = "looking…" if checker.is_checking else "none found"
        self.title.setText(f"Problems: {'not checked' if checker.is_cancelled else tally or state}")
        self.stop.setVisible(checker.progress is not None)
        self.resume.setVisible(checker.is_cancelled)

    def _fill(self) -> None:
        colours = theme.colours()
        self.list.clear()
        for finding in self._findings:
            item = QTreeWidgetItem(self.list, [finding.severity, finding.place.short, finding.text])
            item.setForeground(0, QColor(colours.of(finding.severity)))
            item.setToolTip(1, tooltip(str(finding.place)))
            item.setToolTip(2, tooltip(finding.text))
        for section in (0, 1):
            self.list.resizeColumnToContents(section)

    def show_selection(self) -> None:
        """The list is the same whatever is selected."""

    @property
    def _current(self) -> Finding | None:
        position = self.list.currentIndex().row()
        return self._findings[position] if 0 <= position < len(self._findings) else None

    def _show_advice(self) -> None:
        finding = self._current
        show_or_hide(self.advice, f"{finding.text} {finding.advice}" if finding else "")
        self.fix.setVisible(bool(finding and finding.fix))

    def _apply_fix(self) -> None:
        if (finding := self._current) and finding.fix:
            self.session.edit(lambda: apply_fix(self.session.workspace, finding))
            if finding.key == "unreadable-file":  # Its entries are missing from the search index.
                self.session.checker.start()

    def _chosen(self, item: QTreeWidgetItem) -> None:
        self.place_chosen.emit(self._findings[self.list.indexOfTopLevelItem(item)].place)


def _as_listed(finding: Finding) -> object:
    return finding.severity, finding.place, finding.entry, finding.message
