"""Copying and pasting the form's lines, and clearing a list."""

import re
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QWidget

from modkit.base.errors import ModkitError
from modkit.base.words import counted, listed
from modkit.edits import copying_fields, list_edits
from modkit.edits.copying_fields import Copied
from modkit.jobs.live_checking import Names
from modkit.model.address import Address
from modkit.model.name_matching import only_match
from ui.editor.completion import ListCompleter, names_of
from ui.editor.form_view import FormView
from ui.session.commands import Commands, command
from ui.session.session import Session
from ui.widgets.actions import Key, keep_keys_local
from ui.widgets.building import form, plain_label
from ui.widgets.forms import FormDialog


class ListCommands(Commands):
    """The commands for the lines that are selected in one form."""

    _last_copy: ClassVar[dict[tuple[str, str], Sequence[Copied]]] = {}
    """By its kind and its text, which is all that the clipboard holds. For every form."""

    def __init__(self, session: Session, view: FormView) -> None:
        super().__init__(session, view)
        self._view = view
        self.for_menu = (self.copy_to, self.clear)
        self.all = (self.copy, self.paste, *self.for_menu)
        keep_keys_local(*self.all)
        self.update(is_shown=False)

    def update(self, *, is_shown: bool) -> None:
        selection = self.session.selection
        shown = self.session.selected_field() if is_shown else None
        is_in_list = shown and (shown.spec.row or any(spec.repeats for spec in shown.specs))
        self.copy.setEnabled(shown is not None)
        self.copy_to.setEnabled(shown is not None)
        self.paste.setEnabled(is_shown and bool(selection.entry))
        self.clear.setEnabled(bool(is_in_list))

    @command("Copy Lines", Key.Copy)
    def copy(self) -> None:
        parts = self._copied()
        text = copying_fields.as_text(parts)
        self._last_copy.clear()
        self._last_copy[self.session.selection.kind, text] = parts
        QGuiApplication.clipboard().setText(text)
        self.session.announced.emit(f"Copied {counted(len(parts), 'line')}")

    @command("Paste Lines", Key.Paste, "Lines such as 'Cannon 100', XML, or what was copied here")
    def paste(self) -> None:
        text = QGuiApplication.clipboard().text().replace("\r\n", "\n")
        selection, places = self.session.selection, list[Address]()
        parts = self._last_copy.get((selection.kind, text), ())

        def paste() -> Address | None:
            places.extend(copying_fields.paste(self.workspace, selection, text, parts))
            return places[-1] if places else None

        if self.session.edit(paste):
            self._view.select(places)

    @command("Copy to Entries…", "Ctrl+Shift+C", "Give other entries the selected values and rows")
    def copy_to(self) -> None:
        parts, kind = self._copied(), self.session.selection.kind
        dialog = CopyToDialog(self.widget, parts, names_of(self.session, kind))
        dialog.ask()
        entries = [Address(kind, entry) for entry in dialog.chosen]

        def copy() -> None:
            copying_fields.paste_into(self.workspace, entries, parts)

        if self.session.edit(copy):
            self.session.announced.emit(f"Copied to {listed(dialog.chosen)}")

    @command("Clear List", "Ctrl+Shift+Del", "Remove every row of the selected list")
    def clear(self) -> None:
        if rows := list_edits.list_at(self.workspace, self.session.selection):
            self.session.edit(partial(list_edits.clear_list, self.workspace, rows))

    def _copied(self) -> list[Copied]:
        chosen = self._view.selected() or [self.session.selection]
        if parts := copying_fields.copied(self.workspace, chosen):
            return parts
        raise ModkitError("there is nothing here to copy")


class CopyToDialog(FormDialog):
    """Asks which entries are to get some lines."""

    def __init__(self, parent: QWidget, parts: Sequence[Copied], names: Names) -> None:
        super().__init__(parent, "Copy to Entries", "Copy")
        self._names = names
        self.chosen: list[str] = []
        self.entries = QLineEdit(placeholderText="Names or identifiers, with commas between them")
        self.verdict = plain_label(wrap=True)
        ListCompleter(names, self.entries)
        lines = [
            line.replace("\t", "  ")[:90] for line in copying_fields.as_text(parts).split("\n")
        ]
        shown = lines[:6] + [f"and {len(lines) - 6:,} more"] * bool(lines[6:])
        rows = {"Lines": plain_label("\n".join(shown)), "&Entries": self.entries, " ": self.verdict}
        self.fill(form(rows))
        self.entries.textChanged.connect(self._read)
        self._read("")

    def _read(self, text: str) -> None:
        typed = [part.strip() for part in re.split("[,;\n]", text) if part.strip()]
        try:
            self.chosen = [*dict.fromkeys(only_match(self._names, t, "entry") for t in typed)]
            self.verdict.setText(listed(self.chosen, 8))
        except ModkitError as error:
            self.chosen = []
            self.verdict.setText(error.cause)
        self.set_ready(self.chosen)
