"""A visit to every command, tab, filter and sort of the window, on a mod's largest tables."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QMessageBox

from modkit.model.address import Address
from modkit.workspace.game import Request
from modkit.xml.data import XmlData
from schemas.fields import ValueType
from ui.app.collector import CycleCollector
from ui.editor.change_dialogs import BulkEditDialog
from ui.editor.entry_dialogs import CommentDialog, NewEntryDialog, RenameDialog
from ui.editor.missing_text import MissingTextDialog
from ui.navigation.search_windows import SearchWindow
from ui.session.results import ResultsWindow
from ui.widgets import dialogs
from ui.widgets.building import timer
from ui.window.help import commands_in
from ui.window.main_window import MainWindow

if TYPE_CHECKING:  # Importing it is a part of opening.
    from ui.window.workspace_view import WorkspaceView

Step = tuple[str, Callable[[], object]]
_LEAVING = ("Close", "Quit", "Load Modules", "Game Folder", "Launch", "Open in Editor")
_PAUSE_SECONDS = 0.25
"""Long enough for what the window does once the user pauses."""


class Tourist:
    """A user who goes through the window's commands, one after another."""

    def __init__(self, scratch: Path) -> None:
        self.window = MainWindow()
        CycleCollector(self.window, self.window.outdated)
        self.window.show()
        self._names = (f"TOUR_ENTRY_{number}" for number in range(1000))
        timer(self.window, 50, self._answer_dialog, repeats=True).start()
        dialogs.pick_file = lambda *_, **__: scratch / "table.csv"
        dialogs.pick_folder = lambda *_: None
        self._visited: set[QAction] = set()

    @property
    def view(self) -> "WorkspaceView":
        assert self.window.view is not None
        return self.window.view

    def take(self, action: Callable[[], object]) -> None:
        self.window.activateWindow()
        action()
        resumed = time.perf_counter() + _PAUSE_SECONDS
        self._wait_until(lambda: time.perf_counter() > resumed)
        for results in self.window.findChildren(ResultsWindow):
            self._wait_until(lambda: not results.is_running)  # noqa: B023 - it is done with at once
            results.close()
        if self.window.view and self.view.session.refusal:
            print(f"Refused: {self.view.session.refusal}", file=sys.stderr)
            self.view.session.refuse("")

    def steps(self, request: Request) -> Iterator[Step]:
        yield "Open", partial(self.window.open, request)
        view = self.view
        checker, data = view.session.checker, view.session.workspace.data
        assert isinstance(data, XmlData)
        yield "Check", partial(self._wait_until, lambda: not checker.is_checking)
        yield "Show hidden problems", view.problems.everything.toggle
        sizes = {
            kind.name: sum(source.path.stat().st_size for source in data.sources(kind.name))
            for kind in data.kinds()
        }
        largest = sorted(sizes, key=sizes.__getitem__, reverse=True)
        texts = next(kind for kind in largest if kind.lower() == "text")
        numbers = next(kind for kind in largest if kind != texts)
        for kind, visits in ((numbers, (self._looking, self._editing)), (texts, (self._looking,))):
            for visit in visits:
                yield from ((f"{kind}: {title}", action) for title, action in visit(kind))
        yield from self._whole_mod()

    def _looking(self, kind: str) -> Iterator[Step]:
        view, session, table = self.view, self.view.session, self.view.table
        view.show_tab(0)
        yield "show", partial(session.select, Address(kind))
        yield "go to the last row", partial(self._go_to_cell, -1)
        yield "go to the middle row", partial(self._go_to_cell, table.model.rowCount() // 2)
        for tab in (*range(1, view.tabs.count()), 0):
            yield f"{view.tabs.tabText(tab)} tab", partial(view.show_tab, tab)
        yield (
            "scroll",
            partial(table.view.verticalScrollBar().setValue, table.model.rowCount() // 4),
        )
        yield "filter", partial(QTest.keyClicks, table.filter, "an")
        yield "clear the filter", table.filter.clear
        sort = table.view.horizontalHeader().setSortIndicator
        for title, column in (("sort by name", 0), ("sort by a field", 2), ("unsort", -1)):
            yield title, partial(sort, column, Qt.SortOrder.DescendingOrder)
        for box in (table.hide_defaults, table.only_changes):
            yield f"{box.text()} on", box.toggle
            yield f"{box.text()} off", box.toggle
        yield "select a column", partial(table.view.selectColumn, 1)
        yield self._command(table.commands.copy)
        yield "select all", table.view.selectAll
        yield "select one", partial(self._go_to_cell, 0)

    def _editing(self, kind: str) -> Iterator[Step]:
        view, commands, cells = self.view, self.view.commands, self.view.table.commands
        yield "go to a number", partial(self._go_to_cell, view.table.model.rowCount() // 2)
        yield "type a value", partial(self._press, "7", "3", "Return")
        for command in (commands.undo, commands.redo, cells.revert, view.navigation.layers):
            yield self._command(command)
        for count in (20, 1000):
            yield f"select {count} cells", partial(self._select_cells, count)
            QApplication.clipboard().setText(str(count))
            for command in (cells.paste, cells.bulk_edits[1], commands.undo, cells.revert):
                yield self._command(command)
        yield "select one", partial(self._go_to_cell, 5)
        for command in (
            *cells.for_files,
            commands.lower_entry,
            commands.comment,
            commands.clone_entry,
            commands.rename_entry,
            commands.delete_entry,
            commands.add_entry,
            commands.undo,
        ):
            yield self._command(command)
        yield "go to a reference", partial(self._go_to_cell, 5, is_reference=True)
        yield self._command(view.navigation.used_by)
        yield "offer its names", partial(self._press, "F2", "Escape")
        yield self._command(view.navigation.follow)
        yield self._command(view.navigation.back)
        yield self._command(commands.edit_text)
        yield "type a text", partial(self._press, "A", "Return")
        yield "Save", view.disk.save

    def _whole_mod(self) -> Iterator[Step]:
        view, navigator = self.view, self.view.navigator
        yield "Find", partial(navigator.search.setText, "an")
        yield "Find nothing", partial(navigator.search.setText, "no such thing")
        yield "Find no more", navigator.search.clear
        search = view.navigation.window(SearchWindow)
        assert isinstance(search, SearchWindow)
        search.bring_up()
        search.text.setText("20")
        yield "Search values", search.text.returnPressed.emit
        if previews := view.previews:
            for topic in range(previews.topics.count()):
                title = previews.topics.itemText(topic)
                yield f"Preview: {title}", partial(previews.topics.setCurrentIndex, topic)
                for rule in range(1, previews.rule_box.count()):
                    title = previews.rule_box.itemText(rule)
                    yield f"Preview: {title}", partial(previews.rule_box.setCurrentIndex, rule)
                for menu in previews.conditions.findChildren(QMenu):
                    yield f"Preview: {title}, a list to tick", menu.aboutToShow.emit
        yield (
            "Go to a previewed field",
            partial(view.session.reveal, view.session.workspace.game.first_view),
        )
        yield from self._other_commands()
        yield "Close", self.window.close_workspace

    def _other_commands(self) -> Iterator[Step]:
        """All that the menus have left, but for those that close the mod."""
        for menu, command in list(commands_in(self.window.menuBar())):
            is_leaving = (
                "Open" in menu or "Code Page" in menu or command.iconText().startswith(_LEAVING)
            )
            if command.isEnabled() and command not in self._visited and not is_leaving:
                yield self._command(command)

    def _command(self, command: QAction) -> Step:
        self._visited.add(command)
        return command.iconText(), command.trigger

    def _go_to_cell(self, row: int, *, is_reference: bool = False) -> None:
        """To a number, if the table has any."""
        model, data = self.view.table.model, self.view.session.workspace.data
        specs = [spec for spec in model.layout.columns if spec and not spec.is_group]
        if is_reference:
            wanted = [spec for spec in specs if data.reference_target(model.kind, [spec])]
        else:
            wanted = [spec for spec in specs if spec.type is ValueType.INTEGER and not spec.choices]
            wanted.sort(key=lambda spec: "Cost" not in spec.name)
        self.view.table.view.setFocus()
        field = (wanted or specs)[0].name
        self.view.session.select(Address(model.kind, model.layout.ids[row], field))

    def _select_cells(self, count: int) -> None:
        table = self.view.table.view
        top = table.currentIndex().siblingAtRow(0)
        bottom = top.siblingAtRow(min(count, table.model().rowCount()) - 1)
        replace = QItemSelectionModel.SelectionFlag.ClearAndSelect
        table.selectionModel().select(QItemSelection(top, bottom), replace)

    def _press(self, *keys: str) -> None:
        for key in keys:
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(key))
            QApplication.processEvents()

    def _answer_dialog(self) -> None:
        """Fill it in, and accept it once it lets itself be."""
        dialog = QApplication.activeModalWidget()
        match dialog:
            case QMessageBox():
                (dialog.defaultButton() or dialog.buttons()[0]).click()
            case NewEntryDialog() | RenameDialog() if not dialog.identifier.isModified():
                dialog.identifier.setText(next(self._names))
                dialog.identifier.setModified(True)
            case BulkEditDialog() if not dialog.value.text():
                dialog.value.setText("1")
            case BulkEditDialog() if dialog.summary.text().startswith(("Refused", "Nothing")):
                print(dialog.summary.text(), file=sys.stderr)
                dialog.reject()
            case CommentDialog():
                dialog.box.setPlainText("Seen on the tour")
                dialog.accept()
            case NewEntryDialog() | RenameDialog() | BulkEditDialog():
                dialog.accept_button.click()
            case MissingTextDialog() if dialog.count.text() == "Reading…":
                pass
            case QDialog():
                dialog.reject()

    @staticmethod
    def _wait_until(is_done: Callable[[], object]) -> None:
        while not is_done():
            QApplication.processEvents()
            # The program's own loop does this. Here it would pile up until some dialog's did.
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            time.sleep(0.002)
