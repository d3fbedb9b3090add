"""The windows that search the whole mod: for a text, and for the uses of an entry."""

from functools import partial

from PySide6.QtWidgets import QWidget

from modkit.jobs.entry_listings import MENTIONS, USES, use_listings
from modkit.jobs.listings import TAGS, search_listings
from ui.session.results import HOW_TO_FOLLOW, ResultsWindow
from ui.session.session import Session
from ui.widgets.building import button, plain_label, search_box


class SearchWindow(ResultsWindow):
    """The list of values and comments that hold a text."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, "Search Values and Comments")
        self.text = search_box("Text in a value, a comment or a tag's name")
        self.fill(self.text, button("&Search", self._search))
        self.status.setText("Type a few letters and press Enter. Every table is searched.")
        self.text.returnPressed.connect(self._search)

    def bring_up(self) -> None:
        super().bring_up()
        self.text.setFocus()
        self.text.selectAll()

    def summary(self) -> str:
        if self.count("Matches"):
            return HOW_TO_FOLLOW
        if self.count(TAGS):
            self.tabs.setCurrentWidget(self.lists[TAGS])
            return HOW_TO_FOLLOW
        return "No value or comment has this text."

    def _search(self) -> None:
        if text := self.text.text().strip():
            self.start(partial(search_listings, text=text))


class UsesWindow(ResultsWindow):
    """The list of what uses the selected entry."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, "Used By")
        self.subject = plain_label()
        self.fill(self.subject, None)
        self.tabs.currentChanged.connect(self._focus_list)

    def bring_up(self) -> None:
        """About the selected entry."""
        entry = self.session.selection.without_field
        data = self.session.workspace.data
        name = data.name_of(*entry[:2]) if data.kind(entry.kind).name_field else ""
        self.subject.setText(f"What uses {name or entry.entry}")
        super().bring_up()
        self.start(partial(use_listings, entry=entry))

    def summary(self) -> str:
        if self.count(USES) or self.count(MENTIONS):
            return HOW_TO_FOLLOW
        return "Nothing uses it."

    def _focus_list(self) -> None:
        if shown := self.tabs.currentWidget():
            shown.setFocus()
