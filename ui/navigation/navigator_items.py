"""The lines of the navigator."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidgetItem

from modkit.model.address import Address
from modkit.model.outline import entry_differs
from ui.editor.icons import icon_for
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.building import tooltip
from ui.widgets.lists import Role

_LONGEST_NAME = 49
_CHANGED_MARK = "● "


class Item(QTreeWidgetItem):
    """A kind or an entry. Its name and mark are worked out only when it is drawn."""

    def __init__(self, session: Session, address: Address, label: str = "") -> None:
        super().__init__()
        self.address = address
        self.label = label
        self.listed: tuple[Sequence[str], str] | None = None
        """A kind's entries, and the remark under them."""
        self._session = session

    def data(self, column: int, role: int) -> Any:
        if role == Role.DisplayRole:
            return _CHANGED_MARK * self._is_changed() + self._text()
        if role == Role.ForegroundRole and self._is_changed():
            return QColor(theme.colours().changed_text)
        if role == Role.DecorationRole:
            return icon_for(self._session, self.address)
        if role == Role.ToolTipRole:
            baseline = self._session.workspace.setup.labels[0].lower()
            return tooltip(str(self.address), f"Not the {baseline} version" * self._is_changed())
        return None

    def _text(self) -> str:
        if not self.address.entry:
            return self.label
        name = self._session.workspace.data.name_of(self.address.kind, self.address.entry)
        return _entry_text(self.address.entry, name)

    def _is_changed(self) -> bool:
        workspace = self._session.workspace
        if not self.address.entry:
            return any(k.is_modded for k in workspace.data.kinds() if k.name == self.address.kind)
        entry = workspace.data.lookup(self.address)
        return entry is not None and entry_differs(workspace.data, workspace.baseline, entry)


class IndexedItem(Item):
    """An entry that a search found in a long table, which drawing it must not read."""

    def data(self, column: int, role: int) -> Any:
        if role == Role.DisplayRole:
            return _entry_text(self.address.entry, self.label)
        return tooltip(str(self.address)) if role == Role.ToolTipRole else None


def _entry_text(entry_id: str, name: str) -> str:
    name = " ".join(name.split())
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1].rstrip() + "…"
    return f"{name}  ·  {entry_id}" if name else entry_id
