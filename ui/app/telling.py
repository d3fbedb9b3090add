"""Reaching the user while there is no window. Started by a double click, there is no console."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from modkit.cli import printing

_WARNING_ICON, _INFORMATION_ICON, _IN_FRONT = 0x30, 0x40, 0x10000


def has_display() -> bool:
    if os.environ.get("QT_QPA_PLATFORM") in ("offscreen", "minimal"):
        return False
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def tell(
    text: str, stream: TextIO | None, *, is_error: bool = True, is_attended: bool = True
) -> None:
    """An error that goes to no terminal may well go unread. A box would stall a script."""
    if stream is not None:
        printing.say(printing.printable(text), stream)
    is_read = stream is not None and (stream.isatty() or not is_error)
    if is_attended and not is_read and has_display():
        show_box(text, is_error=is_error)


def show_box(text: str, *, is_error: bool) -> None:
    if sys.platform == "win32":  # Its own box works even if Qt is what failed.
        import ctypes

        icon = _WARNING_ICON if is_error else _INFORMATION_ICON
        ctypes.WinDLL("user32").MessageBoxW(None, text, "Modkit", icon | _IN_FRONT)
        return
    with suppress(ImportError):
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QApplication, QMessageBox

        _application = QApplication.instance() or QApplication([])
        sign = QMessageBox.Icon.Warning if is_error else QMessageBox.Icon.Information
        QMessageBox(sign, "Modkit", text, textFormat=Qt.TextFormat.PlainText).exec()
