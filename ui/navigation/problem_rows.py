"""The rows of the Problems list: the findings, newest first, filtered and under headings."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtGui import QColor

from modkit.base.grouping import grouped_by
from modkit.model.findings import Finding
from ui.widgets import theme
from ui.widgets.building import tooltip
from ui.widgets.lists import Index, ListModel, Role

NEW = "New since opening"
GROUPINGS: Mapping[str, Callable[[Finding], str]] = {
    "check": lambda finding: finding.key,
    "file": lambda finding: finding.place.file.name,
    "entry": lambda finding: finding.entry or "No entry",
    "severity": lambda finding: f"{finding.severity.capitalize()}s",
}


class Problem(NamedTuple):
    """A finding, as followed from one check to the next."""

    finding: Finding
    name: tuple[object, ...]
    """The same after an edit that only moves its line."""
    since: int
    """The number of the check that first found it. That of the mod as it was opened is 0."""


class Heading(NamedTuple):
    """The row above a group of problems."""

    name: str
    size: int
    is_open: bool


class ProblemHistory:
    """Knows which check first found each problem."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.latest = -1
        """The number of the last check."""

    def note(self, findings: Sequence[Finding]) -> None:
        self.latest += 1
        known = {problem.name: problem.since for problem in self.problems}
        seen: Counter[tuple[str, ...]] = Counter()
        self.problems = []
        for finding in findings:
            what = (*finding.identity, finding.entry)
            seen[what] += 1
            name = (what, seen[what])
            self.problems.append(Problem(finding, name, known.get(name, self.latest)))
        self.problems.sort(key=lambda problem: -problem.since)


def matching(problems: Sequence[Problem], wanted: str) -> Sequence[Problem]:
    def has_all(finding: Finding) -> bool:
        parts = finding.key, finding.severity, finding.place.short, finding.entry, finding.field
        text = " ".join([*parts, finding.message]).lower()
        return all(word in text for word in words)

    words = wanted.lower().split()
    return [problem for problem in problems if has_all(problem.finding)] if words else problems


def under_headings(
    problems: Sequence[Problem], grouping: str, toggled: Collection[str]
) -> list[Problem | Heading]:
    """The new ones have a group of their own, which alone is open until it is toggled."""
    title_of = GROUPINGS[grouping]
    groups = grouped_by(problems, lambda each: NEW if each.since else title_of(each.finding))
    rows: list[Problem | Heading] = []
    for title, members in groups.items():
        is_open = (title == NEW) != (title in toggled)
        rows += [Heading(title, len(members), is_open), *(members if is_open else ())]
    return rows


class ProblemRows(ListModel[Problem | Heading]):
    """The model of the Problems list."""

    headings = ("Severity", "Problem", "Place")

    def cells(self, item: Problem | Heading) -> Sequence[str]:
        if isinstance(item, Heading):
            return f"{'▾' if item.is_open else '▸'} {item.size:,}", item.name, ""
        finding = item.finding
        return "new " * bool(item.since) + finding.severity, finding.text, finding.place.short

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        item, column = self.shown[index.row()], index.column()
        if role == Role.FontRole:
            is_bold = isinstance(item, Heading) or (item.since and column == 0)
            return theme.bold() if is_bold else None
        if isinstance(item, Problem):
            if role == Role.ForegroundRole and column != 1:
                colours = theme.colours()
                return QColor(colours.muted if column else colours.of(item.finding.severity))
            if role == Role.ToolTipRole and column == 2:
                return tooltip(str(item.finding.place))
        return super().data(index, role)
