"""A box in which one number field is typed directly, outside any table."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence

from modkit.model.address import Address
from ui.editor.cells import NumberEdit
from ui.session.session import Session


class ValueBox(NumberEdit):
    def __init__(self, session: Session, address: Address) -> None:
        super().__init__()
        self._session, self._address = session, address
        self.setAccessibleName(address.field)
        self.setMaximumWidth(70)
        self.textChanged.connect(self._try)

    def show_value(self) -> None:
        if self._session.close_editor != self._hand_in:
            location = self._session.workspace.locate(self._address)
            self.spec = location.spec
            with QSignalBlocker(self):
                self.setText(location.deepest.text)
            if self.hasFocus():
                self.selectAll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._session.select(self._address)
        self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._hand_in()

    def event(self, event: QEvent) -> bool:
        # With nothing typed, Undo and Redo mean the document's.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            if is_history and self._session.close_editor != self._hand_in:
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._hand_in()
        elif event.key() == Qt.Key.Key_Escape:
            self._session.close_editor = None
            self._session.end_trial()
            self.show_value()
        else:
            super().keyPressEvent(event)

    def _try(self, text: str) -> None:
        self._session.close_editor = self._hand_in
        self._session.try_value(self._address, text)

    def _hand_in(self) -> None:
        if self._session.close_editor == self._hand_in:
            self._session.close_editor = None
            self._session.queue_value(self._address, self.text())
