"""Searching values and comments."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from modkit.jobs.listings import search_listings
from ui.session.results import HOW_TO_FOLLOW, ResultsWindow
from ui.session.session import Session
from ui.widgets.building import row, search_box


class SearchWindow(ResultsWindow):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, "Search Values and Comments")
        self.text = search_box("Text in a value or a comment")
        # Not the default button: Enter on a row would then search again.
        button = QPushButton("&Search", autoDefault=False)
        self.fill(row(self.text, button))
        self.status.setText("Type a few letters and press Enter. Every table is searched.")
        button.clicked.connect(self._search)
        self.text.returnPressed.connect(self._search)

    def bring_up(self) -> None:
        super().bring_up()
        self.text.setFocus()
        self.text.selectAll()

    def summary(self) -> str:
        if self.count("Matches"):
            return HOW_TO_FOLLOW
        return "No value or comment has this text."

    def _search(self) -> None:
        if text := self.text.text().strip():
            self.start(partial(search_listings, text=text))
