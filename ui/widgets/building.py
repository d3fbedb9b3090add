"""Small helpers for building widgets. Qt guesses at markup, so these keep text plain."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMainWindow,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

_FRAME = QSize(16, 40)


def plain_label(text: str = "", *, wrap: bool = False) -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    return label


def tooltip(*paragraphs: str) -> str | None:
    return "".join(f"<p>{escape(text)}</p>" for text in paragraphs if text) or None


def coloured(text: str, colour: str) -> str:
    return f'<span style="color:{colour}">{escape(text)}</span>'


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def search_box(hint: str) -> QLineEdit:
    box = QLineEdit()
    box.setPlaceholderText(hint)
    box.setAccessibleName(hint)
    box.setClearButtonEnabled(True)
    return box


def action(
    parent: QObject,
    text: str,
    run: Callable[[], object],
    shortcut: QKeySequence.StandardKey | str = "",
    short_text: str = "",
    *,
    tip: str = "",
) -> QAction:
    made = QAction(text, parent)
    if isinstance(shortcut, str):
        made.setShortcuts([QKeySequence(keys) for keys in shortcut.split()])
    else:
        made.setShortcuts(shortcut)
    keys = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    title = made.iconText() + (f" ({keys})" if keys else "")
    made.setToolTip(f"{title}\n{tip}".strip())
    made.setStatusTip(tip)
    if short_text:
        made.setIconText(short_text)
    made.triggered.connect(lambda _checked=False: run())
    return made


def timer(
    parent: QObject, milliseconds: int, run: Callable[[], object], *, repeats: bool = False
) -> QTimer:
    made = QTimer(parent, interval=milliseconds, singleShot=not repeats)
    made.timeout.connect(run)
    return made


def button_for(source: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(source)
    button.setAccessibleName(source.toolTip().partition("\n")[0])  # Its text may be an arrow.
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


def fit_screen(window: QWidget) -> bool:
    """Shrink it to leave room for its title bar. Says whether it was too large."""
    fitted = window.size().boundedTo(window.screen().availableSize() - _FRAME)
    if is_too_large := fitted != window.size():
        window.resize(fitted)
    return is_too_large


def row(*parts: QWidget | QLayout | None) -> QBoxLayout:
    """None stands for stretching space."""
    return _filled(QHBoxLayout(), parts)


def column(*parts: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    layout = _filled(QVBoxLayout(), parts)
    layout.setContentsMargins(margin, margin, margin, margin)
    return layout


def _filled(layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...]) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(4)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def running_application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def foremost_window() -> QWidget | None:
    """Of this program's, even while another program is in front."""
    shown = (window for window in QApplication.topLevelWidgets() if window.isVisible())
    main = next((window for window in shown if isinstance(window, QMainWindow)), None)
    return QApplication.activeModalWidget() or QApplication.activeWindow() or main
