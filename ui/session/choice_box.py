"""A box in which one field's value is picked from a list, outside any table."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox

from modkit.model.address import Address
from ui.session.session import Session


class ChoiceBox(QComboBox):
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
        if current not in options:
            options = {current: current, **options}
        with QSignalBlocker(self):
            self.clear()
            for value, label in options.items():
                self.addItem(label, value)
            self.setCurrentIndex(self.findData(current))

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
