"""One box for going to an entry or a field, and for running a command."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtGui import QColor

from modkit.model.address import Address
from modkit.workspace.workspace import DeclinedError
from ui.navigation.name_search import MOST_FOUND, Match, Query, search_names
from ui.tasks.waiting import in_thread
from ui.widgets import theme
from ui.widgets.building import plain_label, search_box, timer
from ui.widgets.forms import FormDialog
from ui.widgets.lists import Index, ListModel, Role, list_view, steer_from
from ui.window.help import commands_in, described
from ui.window.workspace_window import WorkspaceWindow

if TYPE_CHECKING:
    from ui.window.workspace_view import WorkspaceView

_TYPING_PAUSE_MS = 80
_ONLY_COMMANDS = ">"


class Choice(NamedTuple):
    """One line of the box."""

    match: Match
    name: str
    detail: str
    sort: str
    run: Callable[[], object]


class _Choices(ListModel[Choice]):
    """The lines of the box."""

    headings = ("Name", "Identifier or keys", "Sort")

    def cells(self, item: Choice) -> Sequence[str]:
        return item.name, item.detail, item.sort

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ForegroundRole and index.column():
            return QColor(theme.colours().muted)
        return super().data(index, role)


class GoToDialog(FormDialog):
    """Finds entries, kinds, fields and commands as their names are typed."""

    def __init__(self, window: WorkspaceWindow) -> None:
        super().__init__(window, "Go To", "Go")
        self._view = view = window.view
        self._commands = [
            (described(each), menu, each.trigger)
            for menu, each in commands_in(window.menuBar())
            if each.isEnabled()
        ]
        self.text = search_box("An entry, a field or a command. Start with > for commands alone.")
        self.choices = _Choices(self)
        self.list = list_view("Matches", self.choices, 250, 260)
        self.list.setHeaderHidden(True)
        self.status = plain_label()
        self.fill(self.text, self.list, self.status)
        self.resize(760, 440)
        steer_from(self.text, self.list)
        self._listed_for: str | None = None
        self._pause = timer(self, _TYPING_PAUSE_MS, self._search)
        self.text.textChanged.connect(lambda: self._pause.start())
        self.list.doubleClicked.connect(self.accept)
        if view:
            view.session.checker.indexed.connect(self._search)
            view.navigation.fields.completed.connect(self._search)
        self._search()

    @property
    def chosen(self) -> Choice | None:
        index = self.list.currentIndex()
        return self.choices.shown[index.row()] if index.isValid() else None

    def accept(self) -> None:
        if self._listed_for != self.text.text():  # Enter came before the pause.
            self._search()
        if self.chosen:
            super().accept()

    def _search(self) -> None:
        self._pause.stop()
        typed, view = self.text.text(), self._view
        wanted = typed.strip().removeprefix(_ONLY_COMMANDS)
        query = Query(wanted)
        found = [*self._matching_commands(query)]
        if view and not typed.strip():
            found = [*_visited(view), *found]
        elif view and wanted == typed.strip():
            view.navigation.fields.start()
            with suppress(DeclinedError):
                found += in_thread("Searching…", partial(_places, view, query))
        # When more results come, the line that the user has moved to stays the chosen one.
        kept = self.chosen if typed == self._listed_for and self.list.currentIndex().row() else None
        found = sorted(found, key=lambda each: each.match)[:MOST_FOUND] if wanted else found
        self._listed_for = typed
        self.choices.show(found)
        alike = (n for n, each in enumerate(found) if kept and each[:-1] == kept[:-1])
        self.list.setCurrentIndex(self.choices.index(next(alike, 0), 0))
        is_reading = view and (view.session.checker.progress or view.navigation.fields.is_reading)
        self.status.setText("Still reading…" if is_reading else "" if found else "Nothing found")

    def _matching_commands(self, query: Query) -> Iterator[Choice]:
        for (title, keys, tip), menu, run in self._commands:
            if (match := query.match("", title.rstrip("…"), f"{menu} {tip}")) is not None:
                yield Choice(match, title, keys, f"Command in {menu}", run)


def show_go_to(window: WorkspaceWindow) -> None:
    if window.view and not window.view.session.finish_editing():
        return
    dialog = GoToDialog(window)
    with suppress(DeclinedError):
        dialog.ask()
        if dialog.chosen:
            dialog.chosen.run()


def _visited(view: "WorkspaceView") -> Iterator[Choice]:
    data, checker = view.session.workspace.data, view.session.checker
    for address in view.last_entries():
        if address[:2] != view.session.selection[:2] and data.has_kind(address.kind):
            kind = data.kind(address.kind)
            names = checker.names(kind.name) if checker.has_names(kind) else {address.entry: ""}
            if address.entry in names:
                name, go = names[address.entry] or address.entry, partial(view.go_to, address)
                yield Choice(Match.ANYWHERE, name, address.entry, kind.title, go)


def _places(view: "WorkspaceView", query: Query) -> list[Choice]:
    """Of equal matches, the selected entry's fields come first and other kinds' fields last."""
    session = view.session
    kinds, selection = session.workspace.data.kinds(), session.selection
    titles = {kind.name: kind.title for kind in kinds}
    near: list[Choice] = []
    far: list[Choice] = []
    for kind, tag, label, top in view.navigation.fields.fields():
        if kind in titles and (match := query.match(tag, label, titles[kind])) is not None:
            is_near = kind == selection.kind and bool(selection.entry)
            go = partial(view.go_to, Address(kind, selection.entry * is_near, top))
            sort = f"Field of {selection.entry if is_near else titles[kind]}"
            path = tag if tag == top else f"{tag} in {top}"
            (near if is_near else far).append(Choice(match, label, path, sort, go))
    entries = []
    for match, found, entry, name in search_names(session, kinds, query):
        go = partial(view.go_to, Address(found.name, entry))
        name, sort = " ".join(name.split()), found.title if entry else "Table"
        identifier = entry or found.name
        entries.append(Choice(match, name or identifier, identifier * bool(name), sort, go))
    return [*near, *entries, *far]
