"""The menu bar."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

import modkit
from modkit.demo import DEMOS, Demo, writable_copy
from modkit.storage import code_pages, settings
from modkit.workspace.game import Request
from ui.widgets import dialogs, theme
from ui.widgets.actions import Key, action
from ui.widgets.building import menu_text
from ui.widgets.line_icons import Shape
from ui.window.docks import BOTTOM, LEFT, RIGHT
from ui.window.file_commands import FileCommands
from ui.window.file_dialogs import NewModDialog
from ui.window.go_to import show_go_to
from ui.window.help import commands_in, show_about, show_commands, show_log
from ui.window.recent import last_folder, recent_requests
from ui.window.toolbar import Toolbar
from ui.window.workspace_window import WorkspaceWindow

if TYPE_CHECKING:
    from ui.window.workspace_view import WorkspaceView


class Menus:
    """The menu bar, which is filled anew for each thing that is opened."""

    def __init__(self, window: WorkspaceWindow) -> None:
        self._window = window
        add = partial(action, window)
        read_only, any_game = "A game's own folder opens read-only", "Of any of the three games"
        self.starting = [
            add("&Open Mod or Game Folder…", self._open_folder, Key.Open, read_only),
            add("Open Save or S&cenario…", self._open_file, "Ctrl+Shift+O", any_game),
            add("&New Mod…", self._new_mod, Key.New, "Start an empty mod"),
        ]
        self.demos = [add(demo.title, partial(self._open_demo, demo)) for demo in DEMOS]
        self.recent: list[QAction] = []
        self._quit = add("&Quit", window.close, "Ctrl+Q")
        self._themes = QActionGroup(window)
        for name in theme.NAMES:
            choose, is_chosen = partial(self._set_theme, name), name == theme.chosen()
            self._themes.addAction(add(f"&{name.capitalize()}", choose, checked=is_chosen))
        self.go_to = add(
            "Go to Anything…",
            partial(show_go_to, window),
            "Ctrl+P",
            "An entry, a field or a command",
        )
        self.go_to.setIconText("Go To (Ctrl+P)")
        self.toolbar = Toolbar(window)
        window.addToolBar(self.toolbar)
        self.file, self.edit, self.view = map(window.menuBar().addMenu, ("&File", "&Edit", "&View"))
        self.commands = add("&Commands and Shortcuts…", partial(show_commands, window), "F1")
        log = add("Show the &Log…", partial(show_log, window), tip="To send with a fault's report")
        about = add("&About Modkit", partial(show_about, window))
        self.help = window.menuBar().addMenu("&Help")
        self.help.addActions([self.commands, log, about])

    def rebuild(self) -> None:
        view = self._window.view
        self.toolbar.empty()
        self.toolbar.setVisible(view is not None)
        for menu in (self.file, self.edit, self.view):
            _empty(menu)
        self.view.addAction(self.go_to)
        self.file.addActions(self.starting)
        recent = self.file.addMenu("Open &Recent")
        self.recent = [self._add_recent(recent, request) for request in recent_requests()]
        recent.setEnabled(bool(self.recent))
        _submenu(self.file, "Open &Demo", *self.demos)
        self.edit.setEnabled(view is not None)
        if view:
            commands = FileCommands(self._window, view.session, view)
            save = action(view, "&Save", view.disk.save, Key.Save)
            self._add_file_commands(view, commands, save)
            self._add_edit_commands(view)
            self._add_view_commands(view)
            self._fill_toolbar(view, commands, save)
        _section(self.file, self._quit)
        _submenu(self.view, "&Theme", *self._themes.actions())

    def _open_folder(self) -> None:
        title = "Open a mod or a game's folder"
        if folder := dialogs.pick_folder(self._window, title, last_folder()):
            self._window.open(Request(folder))

    def _open_file(self) -> None:
        if file := dialogs.pick_file(self._window, "Open a save or scenario", last_folder()):
            self._window.open(Request(file))

    def _open_demo(self, demo: Demo) -> None:
        with dialogs.reporting(self._window, "The demo could not be set up."):
            self._window.open(demo.request(writable_copy()), demo.inputs)

    def _new_mod(self) -> None:
        with dialogs.reporting(self._window, "The mod was not created."):
            dialog = NewModDialog(self._window)
            dialog.ask()
            modkit.new(dialog.folder, game=dialog.game.currentData())
            self._window.open(Request(dialog.folder))

    def _add_recent(self, menu: QMenu, request: Request) -> QAction:
        text = menu_text(f"{request.path.name}   ({request.path.parent})")
        return _add(menu, text, partial(self._window.open, request))

    def _add_file_commands(
        self, view: "WorkspaceView", commands: FileCommands, save: QAction
    ) -> None:
        workspace, file = view.session.workspace, self.file
        game, request = workspace.game, workspace.request
        _section(file, save)
        if workspace.path.is_file():
            file.addActions([commands.save_copy, commands.compare])
        if game.mods and not workspace.data.read_only():
            if game.mods.launch:
                file.addAction(commands.launch)
            file.addAction(commands.merge)
        if view.save_panel:
            file.addActions([view.save_panel.save.attach, view.save_panel.save.detach])
        if game.is_played_with_mod:
            file.addAction(commands.try_mod)
            commands.choose_mods.setText("Played With the &Mod…")
        file.addAction(commands.restore)
        _section(file, *view.table.commands.for_files)
        if game.has_mods:
            file.addAction(view.navigation.write_report)
        _section(file, commands.choose_game_folder)
        if game.has_mods or game.is_played_with_mod:
            file.addAction(commands.choose_mods)
        if view.previews:
            file.addAction(view.previews.source_question.choose)
        if game.mods and game.mods.has_modules:
            text = "&Load Modules" + " Only If the Ini Says So" * request.modules
            _add(file, text, partial(commands.reopen, modules=not request.modules))
        pages, tip = file.addMenu("Code Page for &Text"), "For text that does not name its encoding"
        for page, title in code_pages.TITLES.items():
            reopen, in_use = partial(commands.reopen, code_page=page), workspace.files.code_page
            choice = _add(pages, title, reopen, tip=tip, checked=page == in_use or None)
            choice.setEnabled(page != request.code_page)
        _add(file, "Clos&e", self._window.close_workspace, "Ctrl+W")

    def _add_edit_commands(self, view: "WorkspaceView") -> None:
        commands = view.commands
        self.edit.addActions([commands.undo, commands.redo])
        cells = view.table.commands
        _section(self.edit, cells.copy, cells.paste)
        _submenu(self.edit, "C&hange Cells", *cells.bulk_edits)
        self.edit.addActions(list(cells.for_reverting))
        _section(self.edit, commands.add_entry, commands.clone_entry)
        if commands.jobs:
            _submenu(self.edit, "New", *commands.jobs)
        self.edit.addActions([commands.rename_entry, commands.delete_entry])
        _section(self.edit, commands.fields.add_row, commands.fields.remove_field)
        self.edit.addActions(view.form.list_commands.for_menu)
        _submenu(self.edit, "&Move", *commands.for_moving)
        _section(self.edit, *commands.for_words)
        source = view.source.commands
        _submenu(self.edit, "Source", *source.for_file, source.choose_editor)
        if view.session.workspace.game.has_mods:
            self.edit.addAction(view.form.icon.choose)
        if view.solving:
            _section(self.edit, *view.solving.commands)

    def _add_view_commands(self, view: "WorkspaceView") -> None:
        def search() -> None:
            view.navigator.wanted.emit()
            view.navigator.search.setFocus()
            view.navigator.search.selectAll()

        def step(offset: int) -> None:
            view.show_tab(view.tabs.currentIndex() + offset)

        tabs = self.view.addMenu("T&ab")
        for tab in range(view.tabs.count()):
            title = view.tabs.tabText(tab)
            _add(tabs, title, partial(view.show_tab, tab), f"Ctrl+{tab + 1}")
        tabs.addSeparator()
        _add(tabs, "&Next Tab", partial(step, 1), "Ctrl+PgDown Ctrl+Tab")
        _add(tabs, "&Previous Tab", partial(step, -1), "Ctrl+PgUp Ctrl+Shift+Tab")
        _submenu(self.view, "Panes", *view.docks.switches, view.docks.reset)
        self.view.addActions(view.panes.commands)
        _section(self.view, *view.navigation.for_going, view.second.open_selected)
        find = action(self.view, "&Find…", search, Key.Find, "Search identifiers and in-game names")
        _section(self.view, find, *view.navigation.for_lists)
        _section(self.view, view.table.commands.only_changes)
        _submenu(self.view, "Table", *view.table.for_menu)
        if view.previews:
            _section(self.view, *view.previews.commands)
        if view.save_panel:
            self.view.addActions(view.save_panel.commands)
        self.view.addSeparator()
        _add(self.view, "&Reload Changed Files", view.disk.refresh, "F5")
        _add(self.view, "Check Again", view.session.checker.start)
        _add(self.view, "Stop Checking", view.session.checker.cancel)

    def _fill_toolbar(self, view: "WorkspaceView", files: FileCommands, save: QAction) -> None:
        edits, going = view.commands, view.navigation
        new = QMenu("New", view)
        new.addActions([*edits.jobs])
        new.menuAction().setToolTip("Something with all that it needs, in one step")
        jobs = {new.menuAction(): Shape.NEW} if edits.jobs else {}
        groups = [
            {self.starting[0]: Shape.OPEN, save: Shape.SAVE},
            {edits.undo: Shape.UNDO, edits.redo: Shape.REDO},
            {going.back: Shape.BACK, going.forward: Shape.FORWARD, self.go_to: Shape.FIND},
            {edits.add_entry: Shape.ADD, edits.clone_entry: Shape.CLONE} | jobs,
            {view.second.open_selected: Shape.BESIDE, going.used_by: Shape.USES},
            {going.search: Shape.SEARCH, going.compare: Shape.COMPARE},
            {files.launch: Shape.LAUNCH},
        ]
        # The menus have only what this game can do.
        offered = {each for _, each in commands_in(self._window.menuBar())} | {*jobs}
        left = [{each: group[each] for each in group if each in offered} for group in groups]
        sides = {LEFT: Shape.LEFT_PANE, BOTTOM: Shape.BOTTOM_PANE, RIGHT: Shape.RIGHT_PANE}
        docks = {view.docks.first_in(side): shape for side, shape in sides.items()}
        right = {dock.switch: shape for dock, shape in docks.items() if dock}
        self.toolbar.fill(left, right)

    def _set_theme(self, name: str) -> None:
        theme.apply(name)
        with dialogs.reporting(self._window, "The theme will not be remembered."):
            settings.remember("theme", name)


def _empty(menu: QMenu) -> None:
    """PySide's `clear` also destroys the actions that a menu only borrows."""
    for item in menu.actions():
        menu.removeAction(item)
        if item.parent() is menu:
            item.deleteLater()
        elif isinstance(part := item.parent(), QMenu) and part.parent() is menu:
            part.deleteLater()


def _add(menu: QMenu, *arguments: Any, **options: Any) -> QAction:
    """An `action` that lasts until the menu is emptied."""
    menu.addAction(made := action(menu, *arguments, **options))
    return made


def _section(menu: QMenu, *actions: QAction) -> None:
    menu.addSeparator()
    menu.addActions(list(actions))


def _submenu(menu: QMenu, title: str, *actions: QAction) -> None:
    menu.addMenu(title).addActions(list(actions))
