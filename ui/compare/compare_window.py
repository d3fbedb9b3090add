"""Comparing the mod with the game, another folder or a git revision."""

from functools import partial

from PySide6.QtWidgets import QWidget

from modkit.base.errors import ModkitError
from modkit.base.words import counted
from modkit.jobs.listings import comparison_listings
from ui.compare.earlier_version import EarlierVersion
from ui.session.results import ResultsWindow
from ui.session.session import Session
from ui.widgets.building import button


class CompareWindow(ResultsWindow):
    """The lists of what differs from an earlier version of the mod."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, f"What Changed in {session.workspace.path.name}")
        self.earlier = EarlierVersion(session.workspace.path)
        self.fill(self.earlier, button("&Compare", self.compare))
        for line in (self.earlier.folder, self.earlier.revision):
            line.returnPressed.connect(self.compare)
        self.earlier.folder.browsed.connect(self.compare)
        self._compared_with = ""

    def bring_up(self) -> None:
        was_open = self.isVisible()
        super().bring_up()
        if not was_open:
            self.compare()

    def compare(self) -> None:
        try:
            earlier = self.earlier.chosen()
        except ModkitError as error:
            self.status.setText(str(error))
            return
        self._compared_with = str(earlier or "the game")
        self.start(partial(comparison_listings, earlier=earlier))

    def summary(self) -> str:
        changes, risks = self.count("Changes"), self.count("Existing saves")
        text = f"{counted(changes, 'change')} from {self._compared_with}."
        if files := self.count("Other files"):
            text += f" {counted(files, 'other file differs', 'other files differ')}."
        if effects := self.count("Effects"):
            text += f" {counted(effects, 'effect')} in play."
        if risks:
            text += f" Changes to {counted(risks, 'table')} may break existing saves."
        return text + " Some files were left out." * bool(self.count("Left out"))
