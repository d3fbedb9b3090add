"""Dialogs with something to fill in or to choose from."""

from collections.abc import Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QDialog, QDialogButtonBox, QWidget

from modkit.workspace.workspace import DeclinedError
from ui.widgets import theme
from ui.widgets.building import Part, column, fit_screen, plain_label
from ui.widgets.lists import list_widget


class FormDialog(QDialog):
    """A dialog with Cancel and one button that accepts it."""

    def __init__(self, parent: QWidget | None, title: str, accept: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(520)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.accept_button = self.buttons.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole)
        # The style barely marks the one that Enter presses.
        self.accept_button.setFont(theme.bold())
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def showEvent(self, event: QShowEvent) -> None:
        fit_screen(self)
        super().showEvent(event)

    def fill(self, *parts: Part) -> None:
        self.setLayout(column(*parts, self.buttons, spacing=10, margin=12))
        for view in self.findChildren(QAbstractItemView):
            view.setAccessibleName(view.accessibleName() or self.windowTitle())
        self.accept_button.setDefault(True)  # Only now can the dialog hear of it.

    def set_ready(self, is_ready: object) -> None:
        """Qt gives Enter to Cancel if a dialog opens with its button disabled, so take it back."""
        self.accept_button.setEnabled(bool(is_ready))
        self.accept_button.setDefault(True)

    def ask(self) -> None:
        """Show it, once only. Raises DeclinedError if the user cancels."""
        is_accepted = self.exec()
        self.deleteLater()  # Its parent would keep it, and any outdated data that it holds.
        if not is_accepted:
            raise DeclinedError("Cancelled.")


class ChoiceDialog(FormDialog):
    """A list from which one row is chosen."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        accept: str,
        headings: Sequence[str],
        rows: Sequence[Sequence[str]],
        hint: str = "",
    ) -> None:
        super().__init__(parent, title, accept)
        self.list = list_widget(title, headings, rows)
        self.list.itemDoubleClicked.connect(self.accept)
        self.fill(*[plain_label(hint, wrap=True)] * bool(hint), self.list)
        self.set_ready(rows)
        self.resize(860, 320)

    def choice(self) -> int:
        self.ask()
        return self.list.currentIndex().row()
