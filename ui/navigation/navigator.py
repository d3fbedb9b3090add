"""The tree of kinds and entries, and the search through it."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu, QTreeWidget, QTreeWidgetItem

from modkit.base.grouping import grouped_by
from modkit.jobs.live_checking import Names
from modkit.jobs.reading_ahead import all_ids, changed_ids, read_rows
from modkit.model.address import Address
from modkit.model.tables import Kind
from modkit.workspace.selection import nearest
from modkit.workspace.workspace import DeclinedError
from ui.navigation.name_search import MOST_FOUND, Query, search_names
from ui.navigation.navigator_items import IndexedItem, Item
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets import theme
from ui.widgets.actions import action
from ui.widgets.building import column, named, search_box, timer
from ui.widgets.lists import items_of, move_to

_MOST_LISTED = 500
_TYPING_PAUSE_MS = 120


class _Tree(QTreeWidget):
    """A tree in which the right button selects nothing, so its menu knows what was selected."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            super().mousePressEvent(event)


class Navigator(Panel):
    """The panel on the left, which lists the kinds and their entries."""

    beside_requested = Signal(object)
    """With the address of an entry."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.search = search_box("Search names and identifiers")
        self.tree = named(_Tree(), "Kinds and entries")
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(14)
        self.tree.setIconSize(QSize(self.fontMetrics().height(), self.fontMetrics().height()))
        self.setLayout(column(self.search, self.tree, margin=4))
        self.commands: list[QAction] = []
        """For its context menu."""
        self._kinds: dict[str, Item] = {}
        self._best: Address | None = None
        self._has_more = False
        self._built_for: tuple[str, list[str]] | None = None
        pause = timer(self, _TYPING_PAUSE_MS, self.show_data)
        self.search.textChanged.connect(lambda: pause.start())
        self.search.returnPressed.connect(self._open_first_found)
        self.tree.itemExpanded.connect(self._expanded)
        self.tree.itemSelectionChanged.connect(self._picked)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._offer_commands)
        session.checker.indexed.connect(self._search_again)
        session.data_changed.connect(self._search_again)
        session.changes_switched.connect(self.show_data)

    def read_ahead(self, selection: Address) -> None:
        if selection.entry and self.session.workspace.data.kind(selection.kind).is_searched:
            self._listed(selection.kind, around=selection.entry)

    def show_data(self) -> None:
        kinds, wanted = self.session.workspace.data.kinds(), self.search.text().strip().lower()
        if self.session.shows_only_changes and self.session.workspace.game.has_mods and not wanted:
            kinds = [kind for kind in kinds if kind.is_modded]
        with self.following():
            if (wanted, [kind.name for kind in kinds]) != self._built_for:
                self._built_for = wanted, [kind.name for kind in kinds]
                if wanted:
                    self._list_found(kinds, wanted)
                else:
                    self._list_kinds(kinds)
            for item in self._kinds.values():
                if item.isExpanded():
                    self._expanded(item)
            self.show_selection()
        self.tree.viewport().update()

    def show_selection(self) -> None:
        selection = self.session.selection.without_field
        kind = self._kinds.get(selection.kind)
        if kind is None:
            if found := self._found(selection):
                move_to(self.tree, self.tree.indexFromItem(found))
            else:
                self.tree.clearSelection()
            return
        if selection.entry and self.session.workspace.data.kind(selection.kind).is_searched:
            kind.setExpanded(True)
        item = _item_under(kind, selection) or kind
        if item is not self.tree.currentItem() or not item.isSelected():
            move_to(self.tree, self.tree.indexFromItem(item))

    def _list_kinds(self, kinds: Iterable[Kind]) -> None:
        self._clear()
        groups: dict[str, QTreeWidgetItem] = {}
        for kind in sorted(
            kinds, key=lambda k: (not k.is_read, k.group, k.title if k.group else "")
        ):
            if kind.group and kind.group not in groups:
                groups[kind.group] = QTreeWidgetItem(self.tree, [kind.group])
                groups[kind.group].setFont(0, theme.bold())
            item = self._kinds[kind.name] = Item(self.session, Address(kind.name), kind.title)
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            groups.get(kind.group, self.tree.invisibleRootItem()).addChild(item)

    def _clear(self) -> None:
        self.tree.clear()
        self._kinds.clear()

    def _listed(self, kind: str, around: str = "") -> Sequence[str]:
        """A kind's entries, with those read that are in view. It touches no widget."""
        workspace = self.session.workspace
        ids = (changed_ids if self.session.shows_only_changes else all_ids)(workspace, kind)
        first = ids[:_MOST_LISTED]
        read_rows(workspace, kind, first, first.index(around) if around in first else 0)
        return ids

    def _expanded(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, Item) and item.address.kind in self._kinds:
            try:
                ids = in_thread(f"Reading {item.label}…", partial(self._listed, item.address.kind))
            except DeclinedError:
                item.setExpanded(False)
            else:
                self._fill(item, ids)

    def _fill(self, item: Item, ids: Sequence[str]) -> None:
        listed, left = ids[:_MOST_LISTED], len(ids) - _MOST_LISTED
        remark = f"… {left:,} more in the table" if left > 0 else "" if ids else "none"
        if item.listed != (listed, remark):
            item.listed = listed, remark
            with self.following():
                item.takeChildren()
                item.addChildren(
                    [Item(self.session, Address(item.address.kind, n)) for n in listed]
                )
            _remark(item, remark)

    def _found_item(self, kind: Kind, entry_id: str, name: str) -> Item:
        sort = IndexedItem if self._is_long(kind) else Item
        return sort(self.session, Address(kind.name, entry_id), name)

    def _is_long(self, kind: Kind) -> bool:
        return len(self.session.checker.names(kind.name)) > _MOST_LISTED

    def _search(self, kinds: Sequence[Kind], wanted: str) -> dict[Kind, Names]:
        hits = search_names(self.session, kinds, Query(wanted))
        self._has_more = len(hits) == MOST_FOUND
        found = {
            kind: {hit.entry: hit.name for hit in group if hit.entry}
            for kind, group in grouped_by(hits, lambda hit: hit.kind).items()
        }
        self._best = Address(hits[0].kind.name, hits[0].entry) if hits else None
        for kind, names in found.items():
            if names and not self._is_long(kind):
                read_rows(self.session.workspace, kind.name, list(names), 0)
        return found

    def _list_found(self, kinds: Sequence[Kind], wanted: str) -> None:
        checker, root = self.session.checker, self.tree.invisibleRootItem()
        try:
            found = in_thread("Searching…", partial(self._search, kinds, wanted))
        except DeclinedError:
            self._clear()
            self._built_for = None
            _remark(root, "Cancelled")
            return
        self._clear()
        for kind, names in found.items():
            item = Item(self.session, Address(kind.name), kind.title)
            item.addChildren([self._found_item(kind, *entry) for entry in names.items()])
            self.tree.addTopLevelItem(item)
            item.setExpanded(True)
        if checker.progress:
            _remark(root, "Still reading…")
        elif checker.is_cancelled and not checker.has_index:
            _remark(root, "Check Again to search all")
        elif self._has_more:
            _remark(root, "… and more")
        elif not found:
            _remark(root, "Nothing found")

    def _search_again(self) -> None:
        if self.search.text().strip():
            self._built_for = None
            self.show_data()

    def _open_first_found(self) -> None:
        self.show_data()
        if self.search.text().strip() and self._best and (item := self._found(self._best)):
            self.tree.setCurrentItem(item)
            self.tree.itemActivated.emit(item, 0)
            self.tree.setFocus()

    def _found(self, address: Address) -> Item | None:
        kinds = (item for item in items_of(self.tree) if isinstance(item, Item))
        kind = next((item for item in kinds if item.address.kind == address.kind), None)
        return kind and _item_under(kind, address)

    def _offer_commands(self, point: QPoint) -> None:
        item, before = self.tree.itemAt(point), self.session.selection
        if not isinstance(item, Item):
            return
        self.tree.setCurrentItem(item)  # The commands act on the selection.
        if self.session.selection.without_field != item.address:
            return  # The wait for it was cancelled.

        def open_beside() -> None:
            self.beside_requested.emit(address)
            self.session.reveal(before)

        address, menu = item.address, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if address.entry:
            menu.addAction(action(menu, "Open &Beside", open_beside))
        copy = partial(QApplication.clipboard().setText, str(address))
        menu.addAction(action(menu, "Copy the &Identifier", copy))
        menu.addSeparator()
        menu.addActions([each for each in self.commands if each.isEnabled()])
        menu.popup(self.tree.viewport().mapToGlobal(point))

    def _picked(self) -> None:
        """Not by the current item, which Qt also sets when a tree without one gets the focus."""
        item = next(iter(self.tree.selectedItems()), None)
        if isinstance(item, Item):
            # Keep the field while stepping through a kind, to compare it from entry to entry.
            selection, address = self.session.selection, item.address
            if address.entry and address.kind == selection.kind:
                address = nearest(self.session.workspace, address._replace(field=selection.field))
            self.pick(address)


def _item_under(kind: Item, address: Address) -> Item | None:
    items = (kind, *map(kind.child, range(kind.childCount())))
    return next(
        (item for item in items if isinstance(item, Item) and item.address == address), None
    )


def _remark(parent: QTreeWidgetItem, text: str) -> None:
    if text:
        QTreeWidgetItem(parent, [text]).setFlags(Qt.ItemFlag.NoItemFlags)
