"""Getting from entry to entry: back and forward, by references, and from lists of results."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from modkit.base.errors import Place
from modkit.jobs.listings import shown_address
from modkit.model.address import Address
from modkit.model.tables import Entry
from modkit.workspace.selection import nearest
from modkit.workspace.workspace import DeclinedError
from modkit.xml.chain import chain
from ui.compare.compare_window import CompareWindow
from ui.compare.report_dialog import ReportDialog
from ui.navigation.search_window import SearchWindow
from ui.navigation.uses_window import UsesWindow
from ui.session.results import ResultsWindow
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets.building import action
from ui.widgets.forms import ChoiceDialog


class Navigation(QObject):
    place_chosen = Signal(Place)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._parent = session, parent
        self._trail, self._position = [session.selection], 0
        self.back = action(self, "&Back", lambda: self._step(-1), "Alt+Left")
        self.forward = action(self, "For&ward", lambda: self._step(1), "Alt+Right")
        self.follow = action(
            self,
            "F&ollow Reference",
            self._follow,
            "F12",
            tip="Go to the entry that the value names",
        )
        self.used_by = action(
            self,
            "&Used By…",
            lambda: self.window(UsesWindow).bring_up(),
            "Shift+F12",
            tip="List what refers to this entry",
        )
        self.layers = action(
            self,
            "La&yers…",
            self._show_layers,
            "Ctrl+L",
            tip="List the files that set this value, and which wins",
        )
        self.search = action(
            self,
            "Search &Values and Comments…",
            lambda: self.window(SearchWindow).bring_up(),
            "Ctrl+Shift+F",
        )
        self.compare = action(
            self,
            "&Compare…",
            lambda: self.window(CompareWindow).bring_up(),
            "Ctrl+Shift+D",
            tip="With the game, another folder or a git revision",
        )
        self._report: ReportDialog | None = None
        self._windows: dict[type, ResultsWindow] = {}
        self.for_going, self.for_lists = [self.back, self.forward], []
        if session.workspace.game.has_mods:
            self.for_going.append(self.follow)
            self.for_lists = [self.search, self.used_by, self.layers, self.compare]
        session.selection_changed.connect(self._note_selection)
        self._note_selection()

    def window(self, kind: type[SearchWindow | CompareWindow | UsesWindow]) -> ResultsWindow:
        """Made on first use, and kept with its results."""
        if kind not in self._windows:
            self._windows[kind] = kind(self._session, self._parent)
            self._windows[kind].chosen.connect(self._go_to)
        return self._windows[kind]

    def write_report(self) -> None:
        self._report = self._report or ReportDialog(self._session, self._parent)
        self._report.bring_up()

    def stop(self) -> None:
        if self._report:
            self._report.close()
        for window in self._windows.values():
            window.close()

    def _go_to(self, target: Address | Place) -> None:
        if not self._session.finish_editing():
            return
        if isinstance(target, Place):
            self.place_chosen.emit(target)
            return
        with suppress(DeclinedError):
            find = partial(shown_address, self._session.workspace, target)
            self._session.reveal(in_thread(f"Reading {target.entry or target.kind}…", find))

    def _show_layers(self) -> None:
        self._session.finish_editing()
        selection = self._session.selection
        try:
            links = in_thread(
                "Reading the layers…", partial(chain, self._session.workspace.data, selection)
            )
        except DeclinedError:
            return
        rows = [
            (link.origin.layer_name, link.role, link.status, link.place.short, link.text[:200])
            for link in links
        ]
        headings = ("Layer", "Role", "Status", "File", "Value")
        dialog = ChoiceDialog(self._parent, f"Layers of {selection}", headings, rows)
        dialog.resize(860, 280)
        if dialog.exec():
            self._go_to(links[dialog.chosen].place)

    def _note_selection(self) -> None:
        """The trail has one stop for each entry, at the field where it was left."""
        selection, stop = self._session.selection, self._trail[self._position]
        if (selection.kind, selection.entry) != (stop.kind, stop.entry):
            self._position += 1
            self._trail[self._position :] = [selection]
        self._trail[self._position] = selection
        self.back.setEnabled(self._position > 0)
        self.forward.setEnabled(self._position < len(self._trail) - 1)
        self.used_by.setEnabled(bool(selection.entry))
        self.layers.setEnabled(bool(selection.entry))

    def _step(self, direction: int) -> None:
        if not self._session.finish_editing():
            return
        session, position = self._session, self._position + direction
        with suppress(DeclinedError):
            # The entry may have been deleted or renamed since.
            find = partial(nearest, session.workspace, self._trail[position])
            self._trail[position] = stop = in_thread("Reading the entry…", find)
            before, self._position = self._position, position
            if not session.select(stop):
                self._position = before
            elif stop.entry:
                session.reveal_requested.emit()
            self._note_selection()

    def _follow(self) -> None:
        self._session.finish_editing()
        shown, data = self._session.selected_field(), self._session.workspace.data
        node = shown.whole.node if shown else None
        name = (node.key if node.children else node.text) if node else ""

        def find() -> Entry | None:
            targets = (data.table(kind).get(name) for kind in data.likely_kinds(name))
            return next(filter(None, targets), None)

        with suppress(DeclinedError):
            if target := in_thread(f"Looking for {name}…", find):
                self._session.reveal(target.address)
            else:
                self._session.announced.emit("This value names no entry.")
