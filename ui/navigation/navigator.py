"""The tree of kinds and entries, and the search through it."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from modkit.jobs.live_checking import Names
from modkit.jobs.reading_ahead import all_ids, changed_ids, read_rows
from modkit.model.address import Address
from modkit.model.tables import Kind
from modkit.workspace.selection import nearest
from modkit.workspace.workspace import DeclinedError
from ui.navigation.name_search import MOST_FOUND, search_names
from ui.navigation.navigator_items import IndexedItem, Item
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets import theme
from ui.widgets.building import column, named, search_box, timer
from ui.widgets.lists import move_to

_MOST_LISTED = 500
_TYPING_PAUSE_MS = 120


class Navigator(Panel):
    """The panel on the left, which lists the kinds and their entries."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.search = search_box("Search names and identifiers")
        self.tree = named(QTreeWidget(), "Kinds and entries")
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(14)
        self.tree.setIconSize(QSize(self.fontMetrics().height(), self.fontMetrics().height()))
        self.setLayout(column(self.search, self.tree, margin=4))
        self._kinds: dict[str, Item] = {}
        self._built_for: tuple[str, list[str]] | None = None
        pause = timer(self, _TYPING_PAUSE_MS, self.show_data)
        self.search.textChanged.connect(lambda: pause.start())
        self.search.returnPressed.connect(self._open_first_found)
        self.tree.itemExpanded.connect(self._expanded)
        self.tree.currentItemChanged.connect(self._picked)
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
            return
        if selection.entry and self.session.workspace.data.kind(selection.kind).is_searched:
            kind.setExpanded(True)
        listed = (kind.child(position) for position in range(kind.childCount()))
        item = next((i for i in listed if isinstance(i, Item) and i.address == selection), kind)
        if item is not self.tree.currentItem():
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
        found = search_names(self.session.checker, kinds, wanted)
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
        elif sum(map(len, found.values())) == MOST_FOUND:
            _remark(root, "… and more")
        elif not found:
            _remark(root, "Nothing found")

    def _search_again(self) -> None:
        if self.search.text().strip():
            self._built_for = None
            self.show_data()

    def _open_first_found(self) -> None:
        self.show_data()
        if first := self.tree.topLevelItem(0):
            self.tree.setCurrentItem(first.child(0) or first)
            self.tree.setFocus()

    def _picked(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, Item):
            # Keep the field while stepping through a kind, to compare it from entry to entry.
            selection, address = self.session.selection, item.address
            if address.entry and address.kind == selection.kind:
                address = nearest(self.session.workspace, address._replace(field=selection.field))
            self.pick(address)


def _remark(parent: QTreeWidgetItem, text: str) -> None:
    if text:
        QTreeWidgetItem(parent, [text]).setFlags(Qt.ItemFlag.NoItemFlags)
