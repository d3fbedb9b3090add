"""Finding, choosing, moving and pinning a table's columns."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QHeaderView, QMenu

from modkit.base.errors import ModkitError
from ui.editor.cells_view import CellsView
from ui.editor.column_dialog import ColumnDialog
from ui.editor.table_choices import NAME_COLUMN, ColumnChoice
from ui.editor.table_layout import column_key
from ui.editor.table_model import TableModel
from ui.session.commands import Commands, command
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets.actions import action
from ui.widgets.building import search_box, timer, tooltip

_FIND_HELP = (
    "Goes to a column, and adds it if it is not shown.",
    "PrereqTech.iCost is a field of the entry that another names. iCost/iCombat divides two.",
)


class ColumnCommands(Commands):
    """The box that finds a column, the headings' menu, and dragging a heading."""

    def __init__(
        self,
        session: Session,
        view: CellsView,
        model: TableModel,
        use: Callable[[ColumnChoice], None],
    ) -> None:
        """`use` shows and remembers a choice."""
        super().__init__(session, view)
        self._view, self._model, self._use = view, model, use
        self.finder = search_box("Find column")
        self.finder.setToolTip(tooltip(*_FIND_HELP))
        self._names = QStringListModel(self)
        self._completer = completer = QCompleter(self._names, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.finder.setCompleter(completer)
        # Later, as Enter in the list reaches both, and the list then writes into the box.
        finding = timer(self, 0, partial(session.run, self._find))
        self.finder.returnPressed.connect(finding.start)
        completer.activated.connect(lambda _name: finding.start())
        self._dropped = 0, 0
        self._moving = timer(self, 0, lambda: session.run(self._move, *self._dropped))
        for header in (view.horizontalHeader(), view.pinned.horizontalHeader()):
            header.setSectionsMovable(True)
            header.sectionMoved.connect(partial(self._dragged, header))
            header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            header.customContextMenuRequested.connect(partial(self._show_menu, header))
        model.modelReset.connect(self._list_names)

    @property
    def _choice(self) -> ColumnChoice:
        layout = self._model.layout
        return layout.arrangement.choice.or_usual(layout.available.usual)

    @command("Choose C&olumns…", tip="Show, hide, order and pin the columns", short="Columns…")
    def choose(self) -> None:
        layout = self._model.layout
        dialog = ColumnDialog(self._view, layout.available, layout.arrangement.choice)
        dialog.ask()
        self._use(dialog.choice)

    @command("Find Colu&mn", "Ctrl+Shift+K", "Go to a column, or add one")
    def start_finding(self) -> None:
        self.finder.setFocus()

    def menu_for(self, section: int) -> QMenu:
        menu, layout = QMenu(self._view), self._model.layout
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def offer(text: str, is_enabled: bool, run: Callable[..., None], *given: object) -> None:
            menu.addAction(made := action(menu, text, partial(self.session.run, run, *given)))
            made.setEnabled(is_enabled)

        if section >= 0:
            name, choice, count = layout.fields[section], self._choice, len(layout.fields)
            is_pinned, rest = section < layout.pinned, choice.without(name)
            pinned = choice.pinning(name, not is_pinned)
            offer("Un&pin" if is_pinned else "&Pin", True, self._use, pinned)
            offer("&Hide", count > 1 and bool(rest.shown), self._use, rest)
            offer("Move &Left", section > 0, self._move, section, section - 1)
            offer("Move &Right", section < count - 1, self._move, section, section + 1)
            menu.addSeparator()
        menu.addAction(self.choose)
        offer("&Usual Columns", bool(layout.arrangement.choice.shown), self._use, ColumnChoice())
        return menu

    def _show_menu(self, header: QHeaderView, point: QPoint) -> None:
        self.menu_for(header.logicalIndexAt(point)).popup(header.mapToGlobal(point))

    def _list_names(self) -> None:
        self._names.setStringList(self._model.layout.available.names)

    def _dragged(self, header: QHeaderView, _section: int, old: int, new: int) -> None:
        """The model has the order, so that copying and pasting follow what is seen."""
        with QSignalBlocker(header):
            header.moveSection(new, old)
        self._dropped = old, new
        self._moving.start()

    def _move(self, old: int, new: int) -> None:
        layout = self._model.layout
        name, beside = layout.fields[old], layout.fields[new]
        choice = self._choice
        if beside not in choice.shown:  # It is shown for the moment only, in front of the rest.
            choice = choice.placing(beside, layout.fields[new - 1]) if new else choice
        choice = choice.pinning(name, new < layout.pinned)
        self._use(choice.placing(name, beside, is_after=new > old))

    def _find(self) -> None:
        if not (typed := "".join(self.finder.text().split())):
            return
        available = self._model.layout.available
        try:
            name = column_key(in_thread("Reading…", partial(available.find, typed)))
        except ModkitError:
            matches = [name for name in available.names if typed.lower() in name.lower()]
            if len(matches) != 1:
                raise
            [name] = matches
        self.finder.clear()
        self.session.refuse("")
        if name not in self._choice.shown:
            fields, current = self._model.layout.fields, self._view.currentIndex().column()
            self._use(self._choice.placing(name, fields[current] if current > 0 else NAME_COLUMN))
        if name not in (fields := self._model.layout.fields):
            raise ModkitError(f"{name or 'The name'} is left out as unused or unchanged.")
        self._view.go_to_column(fields.index(name))
