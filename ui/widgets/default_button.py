"""The button that Enter presses."""

from PySide6.QtWidgets import QPushButton


def offer(button: QPushButton, is_ready: bool) -> None:
    """Qt gives Enter to Cancel if a dialog opens with this button disabled, so take it back."""
    button.setEnabled(is_ready)
    button.setDefault(True)
