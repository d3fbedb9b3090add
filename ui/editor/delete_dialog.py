"""Showing all that deleting an entry touches, and asking what is to become of it."""

from PySide6.QtWidgets import QCheckBox, QRadioButton, QWidget

from modkit.base.words import capitalised, counted
from modkit.edits.removing import Consequence, RemovalPlan, Uses
from modkit.jobs.listings import Row
from ui.widgets.building import plain_label
from ui.widgets.forms import FormDialog
from ui.widgets.rows import RowsView

_WIDEST_COLUMN = 330


class DeleteDialog(FormDialog):
    """Lists an entry's uses and the entries that serve only it, with what happens to each."""

    def __init__(self, parent: QWidget, plan: RemovalPlan) -> None:
        super().__init__(parent, f"Delete {plan.entry.entry}", "Delete")
        self._plan = plan
        self.headline = plain_label(wrap=True)
        self.list = RowsView(("Entry", "What happens", "Field", "File"))
        parts = counted(len(plan.parts), "entry that serves", "entries that serve")
        self.whole = QCheckBox(f"&Also delete the {parts} only it")
        self.whole.setChecked(bool(plan.parts))
        self.take_out = QRadioButton("&Take the uses out, as listed")
        self.keep = QRadioButton("&Keep them, although they will name nothing")
        self.fill(self.headline, self.list, self.whole, self.take_out, self.keep)
        self.whole.setVisible(bool(plan.parts))
        self.resize(1040, 480)
        for choice in (self.whole, self.take_out, self.keep):
            choice.toggled.connect(self._show_plan)
        self._show_plan()

    @property
    def uses(self) -> Uses:
        if self.keep.isChecked() and not self.keep.isHidden():
            return Uses.KEEP
        return Uses.REMOVE if self.take_out.isChecked() else Uses.REFUSE

    def _show_plan(self) -> None:
        plan, whole = self._plan, self.whole.isChecked()
        uses = plan.outside_uses(whole=whole)
        harmful = plan.obstacles(Uses.REFUSE, whole=whole)
        needed = plan.obstacles(Uses.REMOVE, whole=whole)
        # Either changes how the game plays, so neither is preset.
        for choice in (self.take_out, self.keep):
            choice.setVisible(bool(harmful))
        self.take_out.setEnabled(not needed)
        self.set_ready(not plan.obstacles(self.uses, whole=whole))
        self.headline.setText(_headline(plan.entry.entry, len(uses), len(harmful), len(needed)))
        fate = "Is deleted too" if whole else "Stays, unused"
        parts = (Row((part.entry, fate, "", "")) for part in plan.parts)
        self.list.show_rows([*(_row(use, is_kept=self.uses is Uses.KEEP) for use in uses), *parts])
        for section in range(3):
            width = self.list.sizeHintForColumn(section) + 12
            self.list.setColumnWidth(section, max(80, min(width, _WIDEST_COLUMN)))


def _headline(name: str, uses: int, harmful: int, needed: int) -> str:
    if not uses:
        return f"No other entry uses {name}."
    start = f"{name} has {counted(uses, 'use')}."
    if needed:
        return f"{start} {needed:,} cannot be taken out, and must first name another entry."
    if harmful:
        return f"{start} Taking {harmful:,} of them out changes how other entries play."
    return f"{start} Each is only about it, and is taken out."


def _row(use: Consequence, *, is_kept: bool) -> Row:
    verdict = "Stays, and names nothing" if is_kept else capitalised(use.verdict)
    return Row(
        (
            use.user.entry if use.user else "",
            verdict,
            use.field,
            use.place.short if use.place else "",
        )
    )
