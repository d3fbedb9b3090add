"""The panels of one open workspace, as tabs and panes."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QTabWidget, QTreeWidgetItem, QWidget

from modkit.base.errors import Place
from modkit.model.address import Address
from modkit.model.editor import FollowUp
from modkit.workspace.selection import nearest
from modkit.workspace.workspace import DeclinedError, Workspace
from ui.card.side_pane import SidePane
from ui.editor.edit_commands import EditCommands
from ui.editor.entry_form import EntryForm
from ui.editor.entry_table import EntryTable
from ui.editor.field_notes import FieldNotes
from ui.editor.second_entry import SecondEntry
from ui.editor.source_view import SourceView
from ui.editor.text_panel import TextPanel
from ui.navigation.mod_overview import ModOverview
from ui.navigation.navigation import Navigation
from ui.navigation.navigator import Navigator
from ui.navigation.problems import Problems
from ui.previews.preview_panel import PreviewPanel
from ui.previews.solve_commands import SolveCommands
from ui.saves.attached_save_panel import AttachedSavePanel
from ui.saves.map_panel import MapPanel
from ui.saves.overview_panel import OverviewPanel
from ui.saves.timeline_panel import TimelinePanel
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.waiting import in_thread, in_window
from ui.widgets import dialogs
from ui.widgets.building import column, holding, timer
from ui.window.crash_recovery import CrashRecovery
from ui.window.disk_sync import DiskSync
from ui.window.docks import BOTTOM, LEFT, RIGHT, Docks
from ui.window.memory import LeftOff
from ui.window.panes import Panes

_MOST_LAST_ENTRIES = 5


class WorkspaceView(QWidget):
    """A session with all its panels and commands."""

    def __init__(
        self, workspace: Workspace, conditions: Mapping[str, object], left_off: LeftOff
    ) -> None:
        super().__init__()
        workspace.confirm, workspace.accepts = self._confirm, self._accepts
        self.session = session = Session(workspace, self)
        self._earlier_entries = left_off.entries
        self._example = None if left_off.entries else session.selection
        if left_off.entries and workspace.data.has_kind(left_off.entries[0].kind):
            session.selection = self._resolved(left_off.entries[0], can_cancel=False)
        self.commands = EditCommands(session, self)
        self.navigation = Navigation(session, self)
        self.disk = DiskSync(session)
        self.recovery = CrashRecovery(session, self)
        self.navigator = Navigator(session)
        self.table = EntryTable(session, self.commands.for_entries)
        self.form = EntryForm(session, self.commands.fields)
        self.source = SourceView(session)
        self.source.commands.save = self.disk.save
        self.source.file_requested.connect(self._show_place)
        self.text = TextPanel(session) if workspace.game.has_mods else None
        self.notes = FieldNotes(session)
        self.previews = PreviewPanel(session, conditions) if workspace.rules else None
        self.side = SidePane(session, self.previews)
        self.solving = SolveCommands(session, self.previews, self) if self.previews else None
        self.save_panel = None
        if self.previews and workspace.game.has_mods:
            self.save_panel = AttachedSavePanel(session, self.previews)
        self.problems = Problems(session)
        self.second = SecondEntry(session)
        data = workspace.data
        has_timeline = workspace.rules and workspace.game.calendar.fields
        self.overview = OverviewPanel(session) if data.overview() else None
        has_mods = workspace.game.has_mods
        self.mod_overview = ModOverview(session, left_off.entries) if has_mods else None
        self.map = MapPanel(session) if data.map else None
        self.timeline = TimelinePanel(session) if has_timeline else None
        self.form.view.addAction(self.commands.delete_entry)
        self.form.view.addActions(list(self.table.commands.for_reverting))

        self.tabs = QTabWidget(documentMode=True)
        for title, panel in (
            ("Table", self.table),
            ("Entry", self.form),
            ("Source", self.source),
            ("Text", self.text),
            ("Overview", self.overview or self.mod_overview),
            ("Map", self.map),
            ("Timeline", self.timeline),
        ):
            if panel:
                self.tabs.addTab(panel, title)
        titled = {self.tabs.tabText(n): self.tabs.widget(n) for n in range(self.tabs.count())}
        self._working_tab = titled.get(left_off.tab)
        """The last one other than a mod's overview."""
        self.tabs.setCurrentWidget(self._working_tab or self._first_tab())
        if self.mod_overview and not conditions:  # They are given to show a preview at once.
            self.tabs.setCurrentWidget(self.mod_overview)
        editor = holding(column(self.tabs, self.notes))
        self.docks = Docks(editor)
        self._add_panes()
        self._fill_context_menus()
        self.setLayout(column(self.disk, self.docks, grow=self.docks))
        first, *others = self.docks.all.values()
        self.panes = Panes(self, [self.disk, first, editor, *others])

        self._shown_tab = self._earlier_tab = self.tabs.currentIndex()
        self._go_back = timer(self, 0, lambda: self.show_tab(self._earlier_tab))
        self._offer_going_back()
        self.tabs.currentChanged.connect(self._tab_changed)
        self.navigator.tree.itemClicked.connect(self._show_picked)
        self.navigator.tree.itemActivated.connect(self._show_picked)
        self.problems.place_chosen.connect(self._show_place)
        self.navigation.place_chosen.connect(self._show_place)
        if self.previews:
            self.previews.place_chosen.connect(self._show_place)
            self.previews.wanted.connect(self.docks.all[self.side].bring_up)
        if self.mod_overview:
            self.mod_overview.entry_chosen.connect(self.go_to)
            self.mod_overview.check_chosen.connect(self.problems.narrow_to)
        session.selection_changed.connect(self.leave_overview)
        session.refusal_changed.connect(self._show_notes)
        self._show_notes()
        session.reveal_requested.connect(self._show_form)
        self.commands.text_requested.connect(self._show_text)
        self.disk.resolved.connect(self.focus_editor)
        self.recovery.recovered.connect(self.disk.refresh)
        session.checker.start()

    def stop(self) -> None:
        self.disk.stop()
        self.recovery.stop()
        self.navigation.stop()
        self.session.checker.stop()
        if self.mod_overview:
            self.mod_overview.stop()

    @property
    def is_busy(self) -> bool:
        """Whether more is going to appear by itself."""
        overview = self.mod_overview
        return self.session.checker.is_checking or bool(overview and overview.is_filling)

    def last_entries(self) -> list[Address]:
        """Of this visit and earlier ones, the latest first, each at the field where it was left."""
        latest: dict[Address, Address] = {}
        for address in (*self.navigation.visited, *self._earlier_entries):
            if address.entry and address != self._example:
                latest.setdefault(address.without_field, address)
        return [*latest.values()][:_MOST_LAST_ENTRIES]

    def left_off(self) -> LeftOff:
        shown = self.tabs.currentWidget()
        tab = self._working_tab if shown is self.mod_overview else shown
        title = self.tabs.tabText(self.tabs.indexOf(tab)) if tab else ""
        return LeftOff(tuple(self.last_entries()), title)

    def go_to(self, address: Address) -> None:
        """Show an entry or its field in the form, and a kind or its field in the table."""

        def go() -> None:
            if self.session.select(self._resolved(address)):
                has_entry = address.entry and self.session.selection.entry
                self.tabs.setCurrentWidget(self.form if has_entry else self.table)
                self.focus_editor()

        self.session.run(go)

    def leave_overview(self) -> None:
        if self.tabs.currentWidget() is self.mod_overview:
            self.tabs.setCurrentWidget(self._working_tab or self.table)

    def _resolved(self, address: Address, *, can_cancel: bool = True) -> Address:
        """As much of it as exists. A kind's field is that of its first entry."""
        workspace = self.session.workspace

        def find() -> Address:
            first = iter(workspace.data.table(address.kind).positions if address.field else ())
            return nearest(workspace, address._replace(entry=address.entry or next(first, "")))

        return in_thread(f"Reading {address.entry or address.kind}…", find, can_cancel=can_cancel)

    def _show_notes(self) -> None:
        is_about_entry = self.tabs.currentWidget() is not self.mod_overview
        self.notes.setVisible(is_about_entry or bool(self.session.refusal))

    def focus_editor(self) -> None:
        if panel := self.tabs.currentWidget():
            panel.setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return self.panes.tab_on(forward=forward) or super().focusNextPrevChild(forward)

    def show_tab(self, position: int) -> None:
        self.tabs.setCurrentIndex(position % self.tabs.count())
        self.focus_editor()

    def _add_panes(self) -> None:
        docks = self.docks
        docks.add("Navigator", self.navigator, LEFT, 230)
        if panel := self.save_panel:
            docks.add("Saved Game", panel, BOTTOM, 220)
            docks.offer(panel, panel.save.game_state is not None)
            panel.save.attached.connect(lambda: docks.offer(panel, bool(panel.save.game_state)))
        docks.add("Problems", self.problems, BOTTOM, 150)
        docks.add("Card and Preview", self.side, RIGHT, 430)
        docks.add("Second Entry", self.second, RIGHT, 430)
        docks.offer(self.second, False)

    def _fill_context_menus(self) -> None:
        commands, navigation = self.commands, self.navigation
        uses = [each for each in navigation.for_lists if each is navigation.used_by]
        going = [each for each in navigation.for_going if each is navigation.follow]
        for view in (self.form.view, self.table.view):
            view.addActions([*going, *uses, self.second.open_selected])
        self.navigator.commands += [commands.add_entry, commands.clone_entry]
        self.navigator.commands += [commands.rename_entry, commands.delete_entry, *uses]
        self.navigator.beside_requested.connect(self.second.show_entry)

    def _tab_changed(self, position: int) -> None:
        self._earlier_tab, self._shown_tab = self._shown_tab, position
        if self.tabs.currentWidget() is not self.mod_overview:
            self._working_tab = self.tabs.currentWidget()
        self._show_notes()
        self._offer_going_back()
        self.session.finish_editing()

    def _offer_going_back(self) -> None:
        """Later, as Qt is in the middle of changing the tab when the wait for one is cancelled."""
        for position in range(self.tabs.count()):
            if isinstance(panel := self.tabs.widget(position), Panel):
                panel.go_back = None if position == self._shown_tab else self._go_back.start

    def _first_tab(self) -> QWidget:
        """Where the field that the game offers to try can be typed into, if this file has it."""
        if self.session.selection == self.session.workspace.game.first_view:
            return self.timeline or self.table
        return self.overview or self.map or self.table

    def _show_form(self) -> None:
        self.tabs.setCurrentWidget(self.form)
        self.focus_editor()

    def _show_text(self, language: str) -> None:
        if self.text:
            self.tabs.setCurrentWidget(self.text)
            self.text.show_language(language)

    def _show_picked(self, item: QTreeWidgetItem) -> None:
        if item is not self.navigator.tree.currentItem():
            return  # The wait for it was cancelled.
        stays = (self.source, self.map) if self.map and self.map.has_selection else (self.source,)
        if self.tabs.currentWidget() not in (*stays, self.text):
            self.tabs.setCurrentWidget(self.form if self.session.selection.entry else self.table)

    def _show_place(self, place: Place) -> None:
        if place.line is not None or place.offset is not None:
            self.tabs.setCurrentWidget(self.source)
            self.source.show_place(place)

    def _confirm(self, warnings: Sequence[str]) -> bool:
        text = "\n\n".join(dict.fromkeys(warnings))
        return bool(
            in_window(lambda: dialogs.ask(self, "Make this edit?", text, ["Make the Edit"]))
        )

    def _accepts(self, follow_up: FollowUp) -> bool:
        answer = in_window(lambda: dialogs.ask(self, follow_up.question, "", ["Yes", "No"]))
        if answer is None:
            raise DeclinedError("The edit was not made.")
        return answer == "Yes"
