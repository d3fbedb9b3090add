"""What uses an entry."""

from functools import partial

from PySide6.QtWidgets import QWidget

from modkit.jobs.entry_listings import MENTIONS, USES, use_listings
from ui.session.results import HOW_TO_FOLLOW, ResultsWindow
from ui.session.session import Session
from ui.widgets.building import plain_label, row


class UsesWindow(ResultsWindow):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, "Used By")
        self.subject = plain_label()
        self.fill(row(self.subject, None))
        self.tabs.currentChanged.connect(self._focus_list)

    def bring_up(self) -> None:
        """About the selected entry."""
        entry = self.session.selection.without_field
        self.subject.setText(f"What uses {entry.entry}")
        super().bring_up()
        self.start(partial(use_listings, entry=entry))

    def summary(self) -> str:
        if self.count(USES) or self.count(MENTIONS):
            return HOW_TO_FOLLOW
        return "Nothing uses it."

    def _focus_list(self) -> None:
        if shown := self.tabs.currentWidget():
            shown.setFocus()
