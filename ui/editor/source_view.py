"""The Source tab: the file that the selection comes from, as text that can be edited."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPalette, QResizeEvent

from modkit.base.errors import ModkitError, Place
from modkit.edits.source.files import source_file
from modkit.model.address import Address
from modkit.model.findings import Finding, Severity
from modkit.workspace.excerpts import Excerpt, excerpt_at
from ui.editor.code_editor import CodeEditor
from ui.editor.source_commands import SourceCommands
from ui.editor.source_find import FindBar
from ui.editor.source_typing import SourceTyping
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.actions import action, button_for
from ui.widgets.building import column, plain_label, row, shrinkable, tooltip


class SourceView(Panel):
    """The panel that shows the selection in its file, and takes typing there."""

    file_requested = Signal(Place)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.path: Path | None = None
        """The file that is shown."""
        self._is_pinned = False
        """The user chose this file or typed in it, so it stays until the selection changes."""
        self._shown_for: Address | None = None
        self._is_text = False
        self._remark, self._fault = "", list[Finding]()
        self.title, self.note = shrinkable(plain_label()), shrinkable(plain_label(wrap=True))
        self.note.setFixedHeight(2 * self.fontMetrics().lineSpacing())
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.code = code = CodeEditor()
        self.finder = finder = FindBar(code)
        self.typing = SourceTyping(session, code)
        self.commands = commands = SourceCommands(
            session, self, self.current_place, self.file_requested.emit
        )
        find = action(self, "&Find in This File", finder.bring_up, tip="Ctrl+F", short="Find")
        code.keys |= {"Ctrl+F": finder.bring_up, "F3": finder.next, "Shift+F3": finder.previous}
        tools = [find, *commands.for_file]
        code.addActions([*tools, commands.choose_editor])
        header = row(self.title, *map(button_for, tools), grow=self.title)
        self.setLayout(column(header, finder, code, self.note, grow=code, margin=4))
        self.setFocusProxy(code)
        self.typing.settled.connect(self._show_settled)
        code.cursorPositionChanged.connect(self._show_note)
        session.checker.checked.connect(self._show_findings)
        session.selection_changed.connect(self._unpin_if_hidden)

    def current_place(self) -> Place | None:
        """The cursor's, or while the tab is hidden the selection's."""
        if self.isVisible() and self.path:
            return Place(self.path, self.code.line) if self._is_text else None
        place = self._place_of(self.session.selection)
        return place if place and place.offset is None else None

    def read_ahead(self, selection: Address) -> None:
        if self.typing.written:
            self.session.workspace.data.syntax_fault(self.typing.written)
        if (
            place := Place(self.typing.written)
            if self.typing.written
            else self._place_of(selection)
        ):
            excerpt_at(self.session.workspace, place)

    def show_data(self) -> None:
        if self.typing.is_committing or self.code.changes:
            return  # It is shown once it has settled.
        is_same = self._shown_for == self.session.selection
        if self._is_pinned and self.path and self.session.workspace.files.has(self.path):
            excerpt = self._excerpt(Place(self.path))
            if self.code.show_change(excerpt.text) or is_same:
                self._take_up(self.path)
                if self.typing.file or is_same:
                    return
        self._follow_selection()

    def show_selection(self) -> None:
        if not self.typing.is_committing and self._shown_for != self.session.selection:
            self.typing.finish(follows_cursor=False)
            self._follow_selection()

    def show_place(self, place: Place | None) -> None:
        self.typing.finish(follows_cursor=False)
        excerpt = self._excerpt(place)
        self._is_text = not excerpt.is_binary
        self._is_pinned = self._is_text
        self.code.suffix = place.file.suffix if place else ""
        self.code.show_excerpt(excerpt)
        self._take_up(place.file if place else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_title()

    def _unpin_if_hidden(self) -> None:
        self._is_pinned &= self.isVisible()

    def _follow_selection(self) -> None:
        self.show_place(self._place_of(self.session.selection))
        self._is_pinned = False

    def _place_of(self, selection: Address) -> Place | None:
        workspace = self.session.workspace
        table = workspace.data.table(selection.kind)
        if table.get(selection.entry):
            return workspace.locate(selection).deepest.place
        if table.problems and (
            not table.entries or table.problems[0].place.file in workspace.files.edits
        ):
            return table.problems[0].place
        return table.entries[0].root.place if table.entries else None

    def _excerpt(self, place: Place | None) -> Excerpt:
        try:
            return excerpt_at(self.session.workspace, place) if place else Excerpt("", None)
        except ModkitError as error:
            return Excerpt(error.cause, None)

    def _show_settled(self) -> None:
        written = self.typing.written
        if self.code.changes or self.path is None:
            self._show_note()
            return
        self._is_pinned = True
        show = self.code.show_as_stored if written else self.code.show_change
        show(self._excerpt(Place(written or self.path)).text)
        self._take_up(written or self.path)

    def _take_up(self, path: Path | None) -> None:
        """All that goes with the text that is now shown."""
        workspace = self.session.workspace
        self.path, self._shown_for = path, self.session.selection
        self.typing.file, self._remark, self._fault = None, "", []
        if path and self._is_text:
            try:
                self.typing.file = source_file(workspace, path)
            except ModkitError as error:
                self._remark = error.cause
        if self.typing.file and self.typing.file.is_inherited:
            owner = "mod" if workspace.game.has_mods else "scenario"
            self._remark = f"This file is inherited. Typing here gives your {owner} its own copy."
        if path and path in workspace.files.edits and (fault := workspace.data.syntax_fault(path)):
            message = (
                f"{fault.cause.rstrip('.')}. The game cannot read the file until this is mended."
            )
            self._fault = [Finding("", Severity.ERROR, fault.place or Place(path), message)]
        self.code.set_editable(self.typing.file is not None)
        self._show_title()
        self._show_findings()

    def _show_title(self) -> None:
        is_edited = self.path in self.session.workspace.files.edits
        title = (
            f"{self.path}{' (with unsaved edits)' * is_edited}"
            if self.path
            else "Nothing is selected."
        )
        room = max(self.title.width(), 100)
        self.title.setText(self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideLeft, room))
        self.title.setToolTip(tooltip(title))

    def _show_findings(self) -> None:
        if self.isVisible() and not self.code.changes:
            found = (f for f in self.session.checker.findings if f.place.file == self.path)
            self.code.show_findings(
                self._fault or [f for f in found if f.place.line and not f.is_hidden]
            )
            self._show_note()

    def _show_note(self) -> None:
        """The most pressing of: a refusal, a broken file, the cursor's findings, and the remark."""
        found, colours = self._fault or self.code.findings.get(self.code.line), theme.colours()
        text, colour = self._remark, colours.muted
        if self.typing.refusal:
            text, colour = self.typing.refusal, colours.error
        elif found:
            words = " ".join(f"{each.message} {each.advice}".strip() for each in found)
            text, colour = f"Line {found[0].place.line}: {words}", colours.of(found[0].severity)
        palette = self.note.palette()
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
        self.note.setPalette(palette)
        self.note.setText(text)
        self.note.setToolTip(tooltip(text))
