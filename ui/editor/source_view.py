"""The Source tab: the file that the selection comes from, with its line marked."""

from PySide6.QtCore import Qt

from modkit.base.errors import ModkitError, Place
from modkit.model.address import Address
from modkit.workspace.excerpts import Excerpt, excerpt_at
from ui.editor.code_view import CodeView
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets.building import column, plain_label, shrinkable, tooltip


class SourceView(Panel):
    """The panel that shows the selection in its file."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.title = shrinkable(plain_label())
        self.code = CodeView()
        self.setLayout(column(self.title, self.code, margin=4))
        self.setFocusProxy(self.code)

    def read_ahead(self, selection: Address) -> None:
        if place := self._place_of(selection):
            excerpt_at(self.session.workspace, place)

    def show_data(self) -> None:
        self.show_place(self._place_of(self.session.selection))

    def _place_of(self, selection: Address) -> Place | None:
        workspace = self.session.workspace
        table = workspace.data.table(selection.kind)
        if table.get(selection.entry):
            return workspace.locate(selection).deepest.place
        if table.entries:
            return table.entries[0].root.place
        return table.problems[0].place if table.problems else None

    def show_place(self, place: Place | None) -> None:
        files = self.session.workspace.files
        try:
            excerpt = excerpt_at(self.session.workspace, place) if place else Excerpt("", None)
        except ModkitError as error:
            excerpt = Excerpt(error.cause, None)
        state = " (with unsaved edits)" if place and place.file in files.edits else ""
        title = f"{place}{state}" if place else "Nothing is selected."
        self.title.setText(
            self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideLeft, self.width() - 12)
        )
        self.title.setToolTip(tooltip(title))
        self.code.show_excerpt(excerpt)
