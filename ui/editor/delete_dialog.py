"""Asking what is to become of the uses of an entry that is being deleted."""

from collections.abc import Sequence

from PySide6.QtWidgets import QRadioButton, QWidget

from modkit.base.words import counted
from modkit.edits.removing import Obstacle, Uses
from modkit.jobs.listings import Row
from modkit.model.address import Address
from ui.widgets.building import plain_label
from ui.widgets.forms import FormDialog
from ui.widgets.rows import RowsView


class DeleteDialog(FormDialog):
    """Lists the uses that decide how other entries play, with what taking each out does."""

    def __init__(self, parent: QWidget, entry: Address, obstacles: Sequence[Obstacle]) -> None:
        super().__init__(parent, f"Delete {entry.entry}", "Delete")
        needed = sum(not obstacle.outcome for obstacle in obstacles)
        headline = f"Deleting {entry.entry} would break {counted(len(obstacles), 'use')}."
        if needed:
            headline += f" {needed:,} cannot be taken out, and must first name another entry."
        self.list = RowsView(("Entry", "Field", "If it is taken out", "File"))
        self.list.show_rows([*map(_row, obstacles)])
        self.list.resizeColumnToContents(2)  # The outcome is what the choice is made by.
        self.take_out = QRadioButton("&Take the uses out, as listed")
        self.keep = QRadioButton("&Keep them, although they will name nothing")
        self.take_out.setEnabled(not needed)
        self.fill(plain_label(headline, wrap=True), self.list, self.take_out, self.keep)
        self.resize(960, 480)
        self.set_ready(False)  # Either changes the game, so neither is preset.
        for choice in (self.take_out, self.keep):
            choice.toggled.connect(lambda: self.set_ready(True))

    @property
    def uses(self) -> Uses:
        return Uses.KEEP if self.keep.isChecked() else Uses.REMOVE


def _row(obstacle: Obstacle) -> Row:
    user, field, place, _ = obstacle
    file = place.short if place else ""
    return Row((user.entry if user else "", field, obstacle.verdict, file))
