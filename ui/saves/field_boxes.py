"""Boxes in which one field is edited directly, outside any table."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox

from modkit.model.address import Address
from ui.session.session import Session
from ui.widgets.actions import Key
from ui.widgets.building import set_options
from ui.widgets.inputs import NumberEdit


class ValueBox(NumberEdit):
    """A number field's box, which previews as it is typed in."""

    def __init__(self, session: Session, address: Address) -> None:
        super().__init__()
        self._session, self._address = session, address
        self.setAccessibleName(address.field)
        self.setMaximumWidth(70)
        self.textChanged.connect(self._try)

    def show_value(self) -> None:
        if self._session.close_editor != self._commit:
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
        self._commit()

    def event(self, event: QEvent) -> bool:
        # With nothing typed, Undo and Redo mean the document's.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_history = event.matches(Key.Undo) or event.matches(Key.Redo)
            if is_history and self._session.close_editor != self._commit:
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._commit()
        elif event.key() == Qt.Key.Key_Escape:
            self._session.close_editor = None
            self._session.end_trial()
            self.show_value()
        else:
            super().keyPressEvent(event)

    def _try(self, text: str) -> None:
        self._session.close_editor = self._commit
        self._session.try_value(self._address, text)

    def _commit(self) -> None:
        if self._session.close_editor == self._commit:
            self._session.close_editor = None
            self._session.queue_value(self._address, self.text())


class ChoiceBox(QComboBox):
    """A field's list of choices, which previews the highlighted one."""

    def __init__(self, session: Session, address: Address) -> None:
        super().__init__()
        self._session, self._address = session, address
        self.setAccessibleName(address.field)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.view().installEventFilter(self)
        self.highlighted.connect(lambda n: session.try_value(address, self.itemData(n)))
        self.activated.connect(lambda n: session.queue_value(address, self.itemData(n)))

    def show_value(self) -> None:
        data, location = self._session.workspace.data, self._session.workspace.locate(self._address)
        spec, options = location.spec, dict(location.spec.choices)
        if kind := spec.refers_to:
            options = {key: data.name_of(kind, key) or key for key in data.table(kind).positions}
            options = {spec.default: "Not set", **options}
        current = location.node.text if location.node else spec.default
        set_options(self, options if current in options else {current: current, **options}, current)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._session.select(self._address)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Escape closes the list without a call to `hidePopup`.
        if event.type() == QEvent.Type.Hide:
            self._session.end_trial()
        return False

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past must not edit the file."""
        event.ignore()
