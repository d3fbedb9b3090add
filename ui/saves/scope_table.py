"""A save's players or cities, with each value under the mod beside the game's own."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from modkit.played.columns import Cell
from modkit.rules.game_state import Column, Scope, ScopeTable
from modkit.rules.rule import Rule
from ui.previews.attached_save import AttachedSave
from ui.previews.result_table import RIGHT, ResultTable

ShownColumn = tuple[Column, Mapping[str, object]]
"""A column, and the conditions that the user chose for it."""


class ScopeTableView(ResultTable):
    """A row for each player or city, and a column for each fact and rule."""

    def __init__(self, save: AttachedSave, table: ScopeTable, baseline_label: str) -> None:
        super().__init__(table.title)
        self.table, self.scopes = table, [*table.scopes]
        self._save, self._baseline_label = save, baseline_label
        self._columns: Sequence[ShownColumn] = ()
        self._shown: dict[tuple[int, int], Cell] = {}
        self._first = 1 + len(table.fact_headings)
        self._sorted_by: int | None = None
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.currentCellChanged.connect(self._picked)
        self.cellClicked.connect(self._picked)
        self.show_columns(None)

    def show_columns(self, preview: ShownColumn | None) -> None:
        """The table's own, after the preview's if there is one."""
        columns = [*filter(None, [preview]), *((column, {}) for column in self.table.columns)]
        is_alike = [c for c, _ in columns] == [c for c, _ in self._columns] and self.rowCount()
        self._columns = columns
        if not is_alike:
            self._lay_out()

    @property
    def differing(self) -> int:
        return len({line for (line, _), cell in self._shown.items() if cell.differs})

    def filling(self, previewed: Rule | None = None) -> Iterator[None]:
        """Brings one cell up to date at each step.

        The rows in sight come first, and in them what is previewed, as that is being typed for.
        """

        def remoteness(position: int) -> tuple[bool, bool]:
            rule = self._columns[position][0].rule
            return rule is not previewed, previewed is None or rule.topic != previewed.topic

        lines, bottom = range(len(self.scopes)), self.rowAt(self.viewport().height() - 1)
        in_sight = lines[max(0, self.rowAt(0)) : None if bottom < 0 else bottom + 1]
        positions = sorted(range(len(self._columns)), key=remoteness)
        for some in (in_sight, [line for line in lines if line not in in_sight]):
            for position, line in product(positions, some):
                cell, place = self._cell(self.scopes[line], position), (line, position)
                if self._shown.get(place) != cell:
                    self._shown[place] = cell
                    self._show_cell(line, self._first + position, cell)
                yield

    def forget_colours(self) -> None:
        self._shown.clear()

    def point_at(self, scope: Scope) -> None:
        line = next((n for n, s in enumerate(self.scopes) if s in (scope, scope.owner)), None)
        if line is not None and line != self.currentRow():
            with QSignalBlocker(self):
                self.setCurrentCell(line, 0)

    def _lay_out(self) -> None:
        headings = ["Name", *self.table.fact_headings, *(c.title for c, _ in self._columns)]
        with QSignalBlocker(self):
            self.clear()
            self._shown.clear()
            self.setRowCount(len(self.scopes))
            self.setColumnCount(len(headings))
            self.setHorizontalHeaderLabels(headings)
            for line, scope in enumerate(self.scopes):
                for position, fact in enumerate([scope.name, *scope.facts.values()]):
                    item = QTableWidgetItem("" if fact is None else str(fact))
                    if isinstance(fact, int | Decimal):
                        item.setText(f"{fact:,}")
                        item.setTextAlignment(RIGHT)
                    self.setItem(line, position, item)
            self.resizeColumnsToContents()
        if self._save.scope:
            self.point_at(self._save.scope)

    def _cell(self, scope: Scope, position: int) -> Cell:
        column, chosen = self._columns[position]
        return self._save.columns.cell(column, scope, chosen)

    def _show_cell(self, line: int, position: int, cell: Cell) -> None:
        edited, baseline = cell
        text = f"{edited.text} ({baseline.text})" if cell.differs else edited.text
        hints = f"{self._baseline_label}: {baseline.text}", *edited.remarks, *baseline.remarks
        warns = bool(edited.remarks)
        self.show_result(line, position, text, *hints, differs=cell.differs, warns=warns)

    def _sort(self, position: int) -> None:
        def key(scope: Scope) -> tuple[bool, object, str]:
            value = text = [scope.name, *scope.facts.values(), None][min(position, self._first)]
            if position >= self._first:
                value, text, _ = self._cell(scope, position - self._first).edited
            is_number = isinstance(value, int | float | Decimal)
            # Padded, "9 gold" comes before "10 gold".
            words = str(text).rjust(20) if str(text)[:1].isdigit() else str(text).casefold()
            return not is_number, value if is_number else 0, words

        is_descending = position == self._sorted_by
        self._sorted_by = None if is_descending else position
        self.scopes.sort(key=key, reverse=is_descending)
        self._lay_out()
        self.scrollToTop()
        order = Qt.SortOrder.DescendingOrder if is_descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicatorShown(True)
        self.horizontalHeader().setSortIndicator(position, order)
        for _ in self.filling():
            pass

    def _picked(self, line: int) -> None:
        if line >= 0:
            self._save.select(self.scopes[line])
