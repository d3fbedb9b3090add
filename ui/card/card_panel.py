"""The card of the selected entry. It follows every key that is typed into one of its fields."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel

from modkit.base.errors import ModkitError
from modkit.cards.access import access_to, tried_fields
from modkit.cards.card import CardMaker, Section, Tone
from modkit.jobs.reading_ahead import until_changed
from modkit.model.address import Address
from modkit.model.cards import Access, entries_in
from modkit.workspace.selection import nearest
from ui.card.card_text import CardText
from ui.editor.icons import icon_for
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets.building import column, plain_label, row, shrinkable, timer

_ICON_SIDE = 36
_FIRST_MS = 30
_PAUSE_MS = 150
"""Before the checker's process is asked, so that it is spared what is only passed on the way."""


class CardPanel(Panel):
    """An entry's icon and name, and its card."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.icon = QLabel()
        self.name = shrinkable(plain_label(bold=True))
        self.identifier = shrinkable(plain_label())
        self.identifier.setEnabled(False)
        self.text = CardText(self._name_of)
        self.access: Access | None = None
        """None until the checker's process has answered for this entry."""
        self._entry = Address("")
        self._names: dict[Address, str] = {}
        self._pause = timer(self, _PAUSE_MS, self._ask)
        self._first_showing = timer(self, _FIRST_MS, self._show_first)
        heading = row(self.icon, column(self.name, self.identifier, spacing=0), spacing=8)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self.text, grow=self.text, margin=4))
        self.setFocusProxy(self.text)
        self.text.entry_chosen.connect(partial(session.run, self._reveal))
        self.text.more_wanted.connect(self._show_whole)
        session.trial_changed.connect(self._typed)
        session.checker.checked.connect(self._note_checker)

    def showEvent(self, event: QShowEvent) -> None:
        if self._entry.kind:
            super().showEvent(event)
        else:
            self._first_showing.start()  # So that opening a mod does not wait for the card.

    def _show_first(self) -> None:
        if self.isVisible() and not self._entry.kind:
            self.session.read_for([self], self.session.selection, can_cancel=False)
            self.show_data()

    def read_ahead(self, selection: Address) -> None:
        if maker := self._maker(selection):
            sections = maker.card(access=self._access_at_hand(selection)).sections
            for entry in entries_in(line for s in sections for line in (s.title, *s.lines)):
                self.session.checker.name_of(entry)
            self.session.workspace.data.name(maker.entry)

    def show_selection(self) -> None:
        if self.session.selection.without_field != self._entry:
            self.show_data()

    def show_data(self) -> None:
        entry, data = self.session.selection.without_field, self.session.workspace.data
        if entry != self._entry:
            self._entry, self.access, self.text.is_whole = entry, None, False
            self.text.start_anew()
        self._names = {}
        self.access = self._access_at_hand(entry) or self.access
        title = data.kind(entry.kind).title if data.has_kind(entry.kind) else ""
        found = data.lookup(entry)
        name, icon = found and data.name(found), found and icon_for(self.session, entry)
        self.name.setText(name or entry.entry or title)
        self.identifier.setText(f"{title}: {entry.entry}" if name else title if found else "")
        self.icon.setVisible(bool(icon))
        if icon:
            self.icon.setPixmap(icon.pixmap(_ICON_SIDE))
        self._typed()

    def _typed(self) -> None:
        if self.isVisible():
            self._show_card()
            self._pause.start()

    def _show_card(self) -> None:
        try:
            maker = self._maker(self._entry)
            tried = self.session.trials.get(self._entry)
            sections = [*maker.card(tried, self.access).sections] if maker else []
        except ModkitError as error:
            self.text.show_sections([Section((), [(str(error),)], Tone.ALARM)])
            return
        if aside := self._aside(has_entry=maker is not None):
            sections.append(Section((), [(aside,)], Tone.ASIDE))
        self.text.show_sections(sections)

    def _aside(self, *, has_entry: bool) -> str:
        if not has_entry:
            return "Select an entry to see it as the player meets it."
        if self.access is not None:
            return ""
        if self.session.checker.is_cancelled:
            return "Who gets it and what names it are not known while checking is stopped."
        return "Finding out who gets it and what names it…"

    def _maker(self, selection: Address) -> CardMaker | None:
        workspace = self.session.workspace
        if (entry := workspace.data.lookup(selection)) is None:
            return None
        inputs = [workspace.data, entry]
        return workspace.files.remember(CardMaker, inputs, lambda: CardMaker(workspace, entry))

    def _access_at_hand(self, selection: Address) -> Access | None:
        """A small file has no checker's process, and needs none."""
        workspace, entry = self.session.workspace, selection.without_field
        if not workspace.setup.is_small or workspace.data.lookup(entry) is None:
            return None
        return until_changed(workspace, (Access, entry), partial(access_to, workspace, entry))

    def _ask(self) -> None:
        workspace, entry = self.session.workspace, self._entry
        if not workspace.setup.is_small and (found := workspace.data.lookup(entry)):
            tried = tried_fields(found.root, self.session.trials.get(entry, found.root))
            work = partial(access_to, entry=entry, tried=tried)
            self.session.checker.ask(work, partial(self._answered, entry))

    def _answered(self, entry: Address, answer: Access | ModkitError) -> None:
        if entry == self._entry:
            self.access = Access(caveat=str(answer)) if isinstance(answer, ModkitError) else answer
            self._show_card()

    def _note_checker(self) -> None:
        if self.session.checker.is_cancelled:
            self.access = None
        if self.access is None and self._entry.kind:
            self._typed()  # Checking may have begun anew, and dropped the question.

    def _name_of(self, entry: Address) -> str:
        if entry not in self._names:
            self._names[entry] = self.session.checker.name_of(entry)
        return self._names[entry]

    def _show_whole(self) -> None:
        self.text.is_whole = True
        self._show_card()

    def _reveal(self, entry: Address) -> None:
        entry = Address(*entry)
        found = in_thread(
            f"Reading {entry.entry}…", partial(nearest, self.session.workspace, entry)
        )
        if found != entry:
            raise ModkitError(f"there is no {entry.kind} called {entry.entry}")
        self.session.reveal(entry)
