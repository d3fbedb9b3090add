"""The menu bar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from modkit.demo import DEMOS
from modkit.storage import code_pages, settings
from modkit.workspace.game import Request
from ui.compare.merge_dialog import merge_upstream
from ui.widgets import dialogs, theme
from ui.widgets.building import action, menu_text
from ui.window import file_commands
from ui.window.help import show_about, show_commands
from ui.window.recent import recent_requests

if TYPE_CHECKING:
    from ui.window.main_window import MainWindow
    from ui.window.workspace_view import WorkspaceView

Key = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.starting = [
            action(
                window,
                "&Open Mod or Game Folder…",
                partial(file_commands.open_folder, window),
                Key.Open,
                tip="A game's own folder opens read-only",
            ),
            action(
                window,
                "Open Save or S&cenario…",
                partial(file_commands.open_file, window),
                "Ctrl+Shift+O",
                tip="Of any of the three games",
            ),
            action(
                window,
                "&New Mod…",
                partial(file_commands.new_mod, window),
                Key.New,
                tip="Start an empty mod",
            ),
        ]
        self.demos = [
            action(window, demo.title, partial(file_commands.open_demo, window, demo))
            for demo in DEMOS
        ]
        self.recent: list[QAction] = []
        self._quit = action(window, "&Quit", window.close, "Ctrl+Q")
        self._themes = QActionGroup(window)
        for name in theme.NAMES:
            choice = action(window, f"&{name.capitalize()}", partial(self._set_theme, name))
            choice.setCheckable(True)
            choice.setChecked(name == theme.chosen())
            self._themes.addAction(choice)
        self.file, self.edit, self.view = map(window.menuBar().addMenu, ("&File", "&Edit", "&View"))
        self.commands = action(
            window, "&Commands and Shortcuts…", partial(show_commands, window), "F1"
        )
        about = action(window, "&About Modkit", partial(show_about, window))
        window.menuBar().addMenu("&Help").addActions([self.commands, about])
        self._recent_menu = QMenu("Open &Recent", window)
        self._demo_menu = QMenu("Open &Demo", window)
        self._demo_menu.addActions(self.demos)

    def rebuild(self, view: "WorkspaceView | None") -> None:
        for menu in (self.file, self.edit, self.view, self._recent_menu):
            _empty(menu)
        self.recent = [self._recent_action(request) for request in recent_requests()]
        self._recent_menu.addActions(self.recent)
        self._recent_menu.setEnabled(bool(self.recent))
        self.file.addActions(self.starting)
        self.file.addMenu(self._recent_menu)
        self.file.addMenu(self._demo_menu)
        self.edit.setEnabled(view is not None)
        if view:
            self._add_file_commands(view)
            self._add_edit_commands(view)
            self._add_view_commands(view)
        _section(self.file, self._quit)
        _submenu(self.view, "&Theme", *self._themes.actions())

    def _recent_action(self, request: Request) -> QAction:
        reopen = partial(self._window.open, request)
        name = menu_text(request.path.name)
        return action(
            self._recent_menu,
            f"{name}   ({menu_text(str(request.path.parent))})",
            reopen,
            short_text=request.path.name,
        )

    def _add_file_commands(self, view: "WorkspaceView") -> None:
        window, workspace, file = self._window, view.session.workspace, self.file
        game, request, add = workspace.game, workspace.request, partial(_add, file)
        file.addSeparator()
        add("&Save", view.disk.save, Key.Save)
        if workspace.path.is_file():
            add("Save a Copy &As…", partial(file_commands.save_copy, view), "Ctrl+Shift+S")
            tip = "List what happened since an earlier save"
            add("Com&pare With…", partial(file_commands.compare, view), tip=tip)
        if game.has_mods and not workspace.data.read_only():
            tip = "Take in a parent mod's next version"
            add("Merge &Upstream…", partial(merge_upstream, view, view.session), tip=tip)
        if view.played:
            file.addActions([view.played.game.attach, view.played.game.detach])
        if game.is_played_with_mod:
            try_mod = partial(file_commands.try_mod, window, request)
            tip = "See what a mod does to these players and cities"
            add("Tr&y a Mod on This Game…", try_mod, "Ctrl+Shift+P", tip=tip)
        tip = "Load the files as they were before a save"
        add("&Backups…", partial(file_commands.restore, view), tip=tip)
        _section(file, *view.table.commands.for_files)
        if game.has_mods:
            tip = "One web page of the mod's changes, effects and findings"
            add("&Write Report…", view.navigation.write_report, tip=tip)
        file.addSeparator()
        add("&Game Folder…", window.change_game_folder)
        if game.has_mods or game.is_played_with_mod:
            text = "Other &Mods…" if game.has_mods else "Played With the &Mod…"
            add(text, partial(file_commands.choose_mods, window, request))
        if game.mods and game.mods.has_modules:
            toggled = replace(request, modules=not request.modules)
            text = "&Load Modules" if toggled.modules else "&Load Modules Only If the Ini Says So"
            add(text, partial(window.open, toggled))
        self._add_code_pages(request, workspace.files.code_page)
        add("Clos&e", window.close_workspace, "Ctrl+W")

    def _add_code_pages(self, request: Request, in_use: str) -> None:
        menu = self.file.addMenu("Code Page for &Text")
        for page, title in code_pages.TITLES.items():
            reopen = partial(self._window.open, replace(request, code_page=page))
            choice = action(menu, title, reopen, tip="For text that does not name its encoding")
            choice.setCheckable(page == in_use)
            choice.setChecked(page == in_use)
            choice.setEnabled(page != request.code_page)
            menu.addAction(choice)

    def _add_edit_commands(self, view: "WorkspaceView") -> None:
        commands = view.commands
        self.edit.addActions([commands.undo, commands.redo])
        cells = view.table.commands
        _section(self.edit, cells.copy, cells.paste)
        _submenu(self.edit, "C&hange Cells", *cells.bulk_edits)
        self.edit.addActions(list(cells.for_reverting))
        _section(self.edit, commands.add_entry, commands.clone_entry)
        self.edit.addActions([commands.rename_entry, commands.delete_entry])
        _section(self.edit, commands.fields.add_row, commands.fields.remove_field)
        _submenu(self.edit, "&Move", *commands.for_moving)
        _section(self.edit, *commands.for_words)
        if view.session.workspace.game.has_mods:
            self.edit.addAction(view.form.icon.choose)
        if view.solving:
            _section(self.edit, *view.solving.commands)

    def _add_view_commands(self, view: "WorkspaceView") -> None:
        def search() -> None:
            view.navigator.search.setFocus()
            view.navigator.search.selectAll()

        def step(offset: int) -> None:
            view.show_tab(view.tabs.currentIndex() + offset)

        tabs = self.view.addMenu("T&ab")
        for tab in range(view.tabs.count()):
            title = view.tabs.tabText(tab)
            _add(tabs, title, partial(view.show_tab, tab), f"Ctrl+{tab + 1}")
        _section(
            tabs,
            action(tabs, "&Next Tab", partial(step, 1), "Ctrl+PgDown Ctrl+Tab"),
            action(tabs, "&Previous Tab", partial(step, -1), "Ctrl+PgUp Ctrl+Shift+Tab"),
        )
        self.view.addActions(view.panes.commands)
        _section(self.view, *view.navigation.for_going)
        find = action(
            self.view, "&Find…", search, Key.Find, tip="Search identifiers and in-game names"
        )
        _section(self.view, find, *view.navigation.for_lists)
        _section(self.view, view.table.commands.only_changes)
        if view.previews:
            _section(self.view, *view.previews.commands)
        if view.played:
            self.view.addActions(view.played.commands)
        self.view.addSeparator()
        _add(self.view, "&Reload Changed Files", view.disk.refresh, "F5")
        _add(self.view, "Check Again", view.session.checker.start)
        _add(self.view, "Stop Checking", view.session.checker.cancel)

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


def _add(
    menu: QMenu, text: str, run: Callable[[], object], keys: Key | str = "", *, tip: str = ""
) -> None:
    """A command that lasts until the menu is emptied."""
    menu.addAction(action(menu, text, run, keys, tip=tip))


def _section(menu: QMenu, *actions: QAction) -> None:
    menu.addSeparator()
    menu.addActions(list(actions))


def _submenu(menu: QMenu, title: str, *actions: QAction) -> None:
    menu.addMenu(title).addActions(list(actions))
