"""Rich text that changes on every keystroke."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget


class Readout(QWidget):
    """Its label is in no layout, where each new text would have the whole window laid out anew."""

    def __init__(self, lines: int, padding: int = 0) -> None:
        super().__init__()
        self.label = QLabel(self, textFormat=Qt.TextFormat.RichText)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + padding)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label.resize(event.size())
