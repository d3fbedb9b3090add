"""Completing the name of an entry while it is being typed."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QApplication, QCompleter, QLineEdit

from modkit.jobs.live_checking import Names
from modkit.model.colours import colours_of_entry
from modkit.model.name_matching import best_matches, is_identifier_like
from modkit.workspace.workspace import DeclinedError
from schemas.colours import COLOUR_FIELDS
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets.lists import Index
from ui.widgets.swatches import swatch

_NAME_GAP = "   "
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class NameCompleter(QCompleter):
    """Matches identifiers and in-game names, and fills in the identifier."""

    def __init__(self, names: Names, editor: QLineEdit) -> None:
        super().__init__([f"{key}{_NAME_GAP}{name[:60]}" for key, name in names.items()], editor)
        self.names, self.editor = names, editor
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setFilterMode(Qt.MatchFlag.MatchContains)
        self.setMaxVisibleItems(12)
        if popup := self.popup():
            popup.setMinimumWidth(420)
        editor.setCompleter(self)

    def pathFromIndex(self, index: Index) -> str:
        return str(index.data()).partition(_NAME_GAP)[0]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """With no line of the list chosen, Enter would only close the list."""
        popup = self.popup()
        is_enter = isinstance(event, QKeyEvent) and event.key() in _ENTER
        if not (is_enter and event.type() == QEvent.Type.KeyPress and popup and watched is popup):
            return super().eventFilter(watched, event)
        if popup.selectionModel().hasSelection():
            return super().eventFilter(watched, event)
        popup.hide()
        self.finish()
        QApplication.sendEvent(self.editor, event)
        return True

    def finish(self) -> None:
        """Enter was pressed while the list was open."""


class ReferenceCompleter(NameCompleter):
    """Completes one name, and lets Enter take the entry that alone fits best."""

    def __init__(self, names: Names, editor: QLineEdit, is_unknown: Callable[[str], bool]) -> None:
        super().__init__(names, editor)
        self._is_unknown = is_unknown

    def finish(self) -> None:
        typed = self.editor.text().strip()
        found = best_matches(self.names, typed) if self._is_unknown(typed) else []
        # TXT_KEY_GUARD is a key of its own, and not the start of TXT_KEY_GUARD_PEDIA.
        if len(found) == 1 and not (is_identifier_like(typed) and f"{typed}_" in found[0]):
            self.editor.setText(found[0])


class ListCompleter(NameCompleter):
    """Completes the last of several names with commas between them."""

    def splitPath(self, path: str) -> list[str]:
        return [re.split("[,;]", path)[-1].strip() or "\n"]  # No name has a line break.

    def pathFromIndex(self, index: Index) -> str:
        earlier = re.sub("[^,;]*$", "", self.completionPrefix())
        return f"{earlier} {super().pathFromIndex(index)}".lstrip()


def names_of(session: Session, kind: str) -> Names:
    """No names, if the user would not wait for them."""
    with suppress(DeclinedError):
        return in_thread("Reading the names…", partial(session.checker.names, kind))
    return {}


def complete_reference(session: Session, editor: QLineEdit, kind: str) -> None:
    names = names_of(session, kind)
    completer = ReferenceCompleter(
        names, editor, lambda text: session.workspace.data.is_dangling(kind, text)
    )
    if kind in COLOUR_FIELDS:
        data, model = session.workspace.data, QStandardItemModel(completer)
        for key in names:
            colours = colours_of_entry(data, data.table(kind).get(key))
            model.appendRow(QStandardItem(swatch(*colours), key))
        completer.setModel(model)
