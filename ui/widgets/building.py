"""Small helpers for building widgets. Qt guesses at markup, so these keep text plain."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QFormLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMainWindow,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QWidget,
)

from ui.widgets import theme

W = TypeVar("W", bound=QWidget)
Part = QWidget | QLayout | None
"""Of a layout. None is stretching space."""
_FRAME = QSize(16, 40)


class LiveLabel(QWidget):
    """Rich text that changes on every keystroke, without having the window laid out anew."""

    def __init__(self, lines: int, padding: int = 0) -> None:
        super().__init__()
        self.label = QLabel(self, textFormat=Qt.TextFormat.RichText)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + padding)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label.resize(self.size())  # An event that a wait has put off has an old size.


def plain_label(text: str = "", *, wrap: bool = False, bold: bool = False) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if bold:
        label.setFont(theme.bold())
    return label


def show_or_hide(label: QLabel, text: str) -> None:
    label.setText(text)
    label.setVisible(bool(text))


def tooltip(*paragraphs: str) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in paragraphs if text)


def coloured(text: str, colour: str) -> str:
    return f'<span style="color:{colour}">{escape(text)}</span>'


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def named(widget: W, name: str) -> W:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def shrinkable(widget: W) -> W:
    """Its text does not decide how wide it is."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return widget


def search_box(hint: str) -> QLineEdit:
    return named(QLineEdit(placeholderText=hint, clearButtonEnabled=True), hint)


def button(text: str, run: Callable[[], object]) -> QPushButton:
    """It leaves Enter to a dialog's main button."""
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: run())
    return made


def combo_box(name: str, options: Mapping[Any, str] | None = None) -> QComboBox:
    box = named(QComboBox(), name)
    for value, text in (options or {}).items():
        box.addItem(text, value)
    return box


def set_options(box: QComboBox, options: Mapping[Any, str], chosen: object) -> None:
    """Each value with its text. The box sends no signal."""
    with QSignalBlocker(box):
        box.clear()
        for value, text in options.items():
            box.addItem(text, value)
        box.setCurrentIndex([*options].index(chosen) if chosen in options else -1)


def timer(
    parent: QObject, milliseconds: int, run: Callable[[], object], *, repeats: bool = False
) -> QTimer:
    made = QTimer(parent, interval=milliseconds, singleShot=not repeats)
    made.timeout.connect(run)
    return made


def row(*parts: Part, grow: QWidget | None = None, spacing: int = 4) -> QBoxLayout:
    """The part to `grow` takes all the spare room."""
    layout = column(*parts, grow=grow, spacing=spacing)
    layout.setDirection(QBoxLayout.Direction.LeftToRight)
    return layout


def column(
    *parts: Part, grow: QWidget | None = None, spacing: int = 4, margin: int = 0
) -> QBoxLayout:
    layout = QBoxLayout(QBoxLayout.Direction.TopToBottom)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part, stretch=part is grow)
    return layout


def form(rows: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    for label, field in rows.items():
        layout.addRow(label, field)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def split(
    sizes: Mapping[QWidget, int], *, grow: QWidget | None = None, vertical: bool = False
) -> QSplitter:
    way = Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal
    splitter = QSplitter(way, childrenCollapsible=False)
    for position, widget in enumerate(sizes):
        splitter.addWidget(widget)
        splitter.setStretchFactor(position, widget is grow)
    splitter.setSizes([*sizes.values()])
    return splitter


def fit_screen(window: QWidget) -> bool:
    """Shrink it to leave room for its title bar. Says whether it was too large."""
    fitted = window.size().boundedTo(window.screen().availableSize() - _FRAME)
    if is_too_large := fitted != window.size():
        window.resize(fitted)
    return is_too_large


def running_application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def foremost_window() -> QWidget | None:
    """Of this program's, even while another program is in front."""
    shown = (window for window in QApplication.topLevelWidgets() if window.isVisible())
    main = next((window for window in shown if isinstance(window, QMainWindow)), None)
    return QApplication.activeModalWidget() or QApplication.activeWindow() or main
