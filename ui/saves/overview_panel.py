"""The Overview tab: the state of a saved game at a glance."""

from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser

from modkit.model.address import Address
from modkit.model.sections import Section
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.building import coloured, column, named


class OverviewPanel(Panel):
    """The panel that sums up a save in a few tables."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.text = named(QTextBrowser(openLinks=False), "Overview")
        self.text.document().setDocumentMargin(10)
        self.setLayout(column(self.text, margin=4))
        self.setFocusProxy(self.text)
        self._links: list[Address] = []
        self.text.anchorClicked.connect(self._follow)

    def show_data(self) -> None:
        self._links, scrolled = [], self.text.verticalScrollBar().value()
        sections = self.session.workspace.data.overview()
        self.text.setHtml("".join(self._table(section) for section in sections if section.rows))
        self.text.verticalScrollBar().setValue(scrolled)

    def show_selection(self) -> None:
        """It is the same whatever is selected."""

    def _table(self, section: Section) -> str:
        muted = theme.colours().muted
        rows = [[coloured(heading, muted) for heading in section.headings]]
        for number, (first, *rest) in enumerate(section.rows):
            label = coloured(first, muted)
            if section.links:
                self._links.append(section.links[number])
                label = f'<a href="entry:{len(self._links) - 1}">{escape(first)}</a>'
            rows.append([label, *map(escape, rest)])
        cells = (
            "".join(f'<td style="padding-right:12px">{cell}</td>' for cell in row)
            for row in rows
            if row
        )
        body = "".join(f"<tr>{row}</tr>" for row in cells)
        return (
            f'<h3>{escape(section.title)}</h3><table cellspacing="0" cellpadding="1">{body}</table>'
        )

    def _follow(self, url: QUrl) -> None:
        self.session.reveal(self._links[int(url.path())])
