"""Making the actions behind menus and tool buttons."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QToolButton

Key = QKeySequence.StandardKey


def action(
    parent: QObject,
    text: str,
    run: Callable[[], object],
    keys: Key | str = "",
    tip: str = "",
    *,
    short: str = "",
    checked: bool | None = None,
) -> QAction:
    """`keys` are shortcuts with spaces between them, and `short` is the text of its button."""
    made = QAction(text, parent, checkable=checked is not None, checked=bool(checked))
    made.setShortcuts([*map(QKeySequence, keys.split())] if isinstance(keys, str) else keys)
    first = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    title = made.iconText() + (f" ({first})" if first else "")
    made.setToolTip(f"{title}\n{tip}".strip())
    made.setStatusTip(tip)
    made.setIconText(short)
    made.triggered.connect(lambda _checked=False: run())
    return made


def keep_keys_local(*actions: QAction) -> None:
    """Their keys work only in the views that list them, as a text box has its own use for them."""
    for each in actions:
        each.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)


def button_for(source: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(source)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    button.setAccessibleName(source.toolTip().partition("\n")[0])  # Its text may be an arrow.
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button
