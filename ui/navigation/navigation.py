"""Getting from entry to entry: back and forward, by references, and from lists of results."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from modkit.base.errors import Place
from modkit.jobs.listings import shown_address
from modkit.model.address import Address
from modkit.model.tables import Entry
from modkit.workspace.selection import nearest
from modkit.xml.chain import chain
from ui.compare.compare_window import CompareWindow
from ui.compare.report_dialog import ReportDialog
from ui.navigation.field_index import FieldIndex
from ui.navigation.search_windows import SearchWindow, UsesWindow
from ui.session.commands import Commands, command
from ui.session.results import ResultsWindow, TaskWindow
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets.forms import ChoiceDialog


class Navigation(Commands):
    """The commands that lead to another entry, and the windows that list where to go."""

    place_chosen = Signal(Place)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent)
        self._visited, self._position = [session.selection], 0
        self.fields = FieldIndex(session)
        self._windows: dict[type, TaskWindow] = {}
        self.for_going, self.for_lists = [self.back, self.forward], []
        if self.workspace.game.has_mods:
            self.for_going.append(self.follow)
            self.for_lists = [self.search, self.used_by, self.layers, self.compare]
        elif self.workspace.game.is_searchable:
            self.for_lists = [self.search, self.used_by]
        session.selection_changed.connect(self._note_selection)
        self._note_selection()

    def window(
        self, kind: type[SearchWindow | CompareWindow | UsesWindow | ReportDialog]
    ) -> TaskWindow:
        """Made on first use, and kept with its results."""
        if kind not in self._windows:
            self._windows[kind] = made = kind(self.session, self.widget)
            if isinstance(made, ResultsWindow):
                made.chosen.connect(partial(self.session.run, self._go_to))
        return self._windows[kind]

    @property
    def visited(self) -> list[Address]:
        """The latest first."""
        return [self._visited[self._position], *reversed(self._visited)]

    def stop(self) -> None:
        self.fields.stop()
        for window in self._windows.values():
            window.close()

    @command("&Back", "Alt+Left")
    def back(self) -> None:
        self._step(-1)

    @command("For&ward", "Alt+Right")
    def forward(self) -> None:
        self._step(1)

    @command("&Used By…", "Shift+F12", "List what refers to this entry")
    def used_by(self) -> None:
        self.window(UsesWindow).bring_up()

    @command("Search &Values and Comments…", "Ctrl+Shift+F", short="Search")
    def search(self) -> None:
        self.window(SearchWindow).bring_up()

    @command("&Compare…", "Ctrl+Shift+D", "With the game, another folder or a git revision")
    def compare(self) -> None:
        self.window(CompareWindow).bring_up()

    @command("&Write Report…", tip="One web page of the mod's changes, effects and findings")
    def write_report(self) -> None:
        self.window(ReportDialog).bring_up()

    @command("F&ollow Reference", "F12", "Go to the entry that the value names")
    def follow(self) -> None:
        shown, data = self.session.selected_field(), self.workspace.data
        node = shown.whole.node if shown else None
        name = (node.key if node.children else node.text) if node else ""

        def find() -> Entry | None:
            targets = (data.table(kind).get(name) for kind in data.likely_kinds(name))
            return next(filter(None, targets), None)

        if target := in_thread(f"Looking for {name}…", find):
            self.session.reveal(target.address)
        else:
            self.session.announced.emit("This value names no entry.")

    @command("La&yers…", "Ctrl+L", "List the files that set this value, and which wins")
    def layers(self) -> None:
        selection = self.session.selection
        links = in_thread("Reading the layers…", partial(chain, self.workspace.data, selection))
        rows = [
            (link.origin.layer_name, link.role, link.status, link.place.short, link.text[:200])
            for link in links
        ]
        headings = ("Layer", "Role", "Status", "File", "Value")
        dialog = ChoiceDialog(self.widget, f"Layers of {selection}", "Go There", headings, rows)
        self._go_to(links[dialog.choice()].place)

    def _go_to(self, target: Address | Place) -> None:
        if isinstance(target, Place):
            self.place_chosen.emit(target)
        else:
            find = partial(shown_address, self.workspace, target)
            self.session.reveal(in_thread(f"Reading {target.entry or target.kind}…", find))

    def _note_selection(self) -> None:
        """Each entry is noted once, at the field where it was left."""
        selection, last = self.session.selection, self._visited[self._position]
        if selection.without_field != last.without_field:
            self._position += 1
            self._visited[self._position :] = [selection]
        self._visited[self._position] = selection
        self.back.setEnabled(self._position > 0)
        self.forward.setEnabled(self._position < len(self._visited) - 1)
        self.used_by.setEnabled(bool(selection.entry))
        self.layers.setEnabled(bool(selection.entry))

    def _step(self, direction: int) -> None:
        position = self._position + direction
        # The entry may have been deleted or renamed since.
        find = partial(nearest, self.workspace, self._visited[position])
        self._visited[position] = address = in_thread("Reading the entry…", find)
        before, self._position = self._position, position
        if not self.session.select(address):
            self._position = before
        elif address.entry:
            self.session.reveal_requested.emit()
        self._note_selection()
