"""The Text tab: an entry's name and other texts in every language, and a box to edit one."""

from typing import NamedTuple

from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSizePolicy,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from modkit.base.words import listed
from modkit.edits import text_edits
from modkit.edits.xml.texts import AnyTexts, TextSlot, Wording
from modkit.jobs.reading_ahead import until_changed
from modkit.model.address import Address
from modkit.model.paths import top_field
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.building import column, holding, named, plain_label, row, running_application, timer
from ui.widgets.inputs import TextBox

_LANGUAGE, _TEXT, _NOTE = range(3)
_LONGEST_SHOWN = 200


class _Line(NamedTuple):
    """One text in one language."""

    slot: TextSlot
    language: str
    wording: Wording

    @property
    def identity(self) -> object:
        return self.slot.address, self.language


class TextPanel(Panel):
    """The panel in which the selected entry's texts are translated."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tree = named(QTreeWidget(), "Texts")
        self.tree.setHeaderLabels(["Language", "Text", "Notes"])
        self.tree.setUniformRowHeights(True)
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_TEXT, QHeaderView.ResizeMode.Stretch)
        self.box = TextBox("Text", lines=5)
        self.gender, self.plural = QLineEdit(), QLineEdit()
        self.caption, self.hint = plain_label(wrap=True), plain_label(wrap=True)
        texts = text_edits.mod_editor_of(session.workspace).texts
        self.hint.setText(f"Enter commits and moves on. {texts.hint}")
        self.others = named(QComboBox(placeholderText="Another language"), "Another language")
        self.others.addItems([*texts.optional_languages()])
        self.others.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if not self.others.count():  # Shown before it has a parent, it would be a window.
            self.others.hide()
        labels = plain_label("Gender"), plain_label("Plural")
        grammar = holding(row(labels[0], self.gender, labels[1], self.plural))
        self.editor = holding(column(self.box, grammar, self.hint))
        grammar.setVisible(texts.has_grammar)
        for fixed in (grammar, self.hint):
            fixed.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        below = column(row(self.caption, self.others), self.editor, grow=self.editor, margin=4)
        layout = column(self.tree, below)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.setFocusProxy(self.tree)

        self._lines: dict[QTreeWidgetItem, _Line] = {}
        self._line: _Line | None = None
        self._typed: _Line | None = None
        """What has been typed but not committed. It outlives the selection that it was for."""
        self._language = ""
        self._commit_timer = timer(self, 0, self._commit)
        self.tree.currentItemChanged.connect(self._pick_line)
        self.tree.itemActivated.connect(self._start_typing)
        self.others.textActivated.connect(self.show_language)
        self.box.textChanged.connect(self._note_typing)
        self.box.entered.connect(self._commit_and_advance)
        self.box.escaped.connect(self._revert)
        for box, example in ((self.gender, "Male, Female or Neuter"), (self.plural, "0 or 1")):
            box.setPlaceholderText(example)
            box.setAccessibleName(example)
            box.textEdited.connect(self._note_typing)
            box.returnPressed.connect(self._commit_and_advance)
        running_application().focusChanged.connect(self._commit_if_left)

    def show_language(self, language: str) -> None:
        """Start typing the selected entry's first text in a language."""
        self.session.finish_editing()
        self.others.setCurrentIndex(-1)
        self._language, self._line = language or self._language, None
        with self.following():
            self.show_data()
        self._start_typing()

    def read_ahead(self, selection: Address) -> None:
        workspace = self.session.workspace
        texts, entry = text_edits.mod_editor_of(workspace).texts, workspace.data.lookup(selection)
        for slot in texts.slots(entry) if entry else ():
            self._sharers(texts, slot)
            text_edits.states_of(workspace, texts, slot.key, text_edits.wordings_of(texts, slot))

    def show_data(self) -> None:
        workspace, selection = self.session.workspace, self.session.selection
        texts, entry = text_edits.mod_editor_of(workspace).texts, workspace.data.lookup(selection)
        previous, scrolled = self._line, self.tree.verticalScrollBar().value()
        self._lines = {}
        self.tree.clear()
        for slot in texts.slots(entry) if entry else ():
            self._add_slot(texts, slot)
        self.tree.expandAll()
        self.tree.verticalScrollBar().setValue(scrolled)

        def nearness(item: QTreeWidgetItem) -> tuple[bool, ...]:
            line = self._lines[item]
            is_same = previous is not None and line.identity == previous.identity
            return is_same, line.slot.address == selection, line.language == self._language

        if self._lines:
            self.tree.setCurrentItem(max(self._lines, key=nearness))
        else:
            self._show_line(None)
            self.caption.setText("This entry has no text." if entry else "Select an entry.")

    def _add_slot(self, texts: AnyTexts, slot: TextSlot) -> None:
        colours, wordings = theme.colours(), text_edits.wordings_of(texts, slot)
        if slot.key and self._language:
            wordings.setdefault(self._language, Wording())
        is_defined = texts.find(slot.key) is not None
        about = slot.key if is_defined else _about_undefined(texts, slot)
        if sharers := self._sharers(texts, slot):
            about += f", shared with {listed(sharers, 2)}"
        heading = QTreeWidgetItem(self.tree, [f"{slot.label}   {about}"])
        heading.setFirstColumnSpanned(True)
        heading.setBackground(_LANGUAGE, QColor(colours.stripe))
        heading.setFont(_LANGUAGE, theme.bold())
        states = text_edits.states_of(self.session.workspace, texts, slot.key, wordings)
        # Until there is a text, there is nothing to translate.
        for language, wording in [*wordings.items()][: None if slot.key else 1]:
            state = states.get(language, "") if slot.key else ""
            note = " · ".join(filter(None, (wording.gender, wording.plural)))
            shown = " ".join(wording.text[:_LONGEST_SHOWN].split())
            item = QTreeWidgetItem(heading, [language, shown, state or note[:24]])
            item.setForeground(_NOTE, QColor(colours.changed_text if state else colours.muted))
            self._lines[item] = _Line(slot, language, wording)

    def _sharers(self, texts: AnyTexts, slot: TextSlot) -> list[str]:
        """Those of its own kind, which are quick to find. An edit looks in every table."""
        field = slot.via or slot.address
        if not field.field or not texts.is_key(slot.key):
            return []
        purpose = TextPanel, field.kind, top_field(field.field.rpartition("/")[2])
        users = until_changed(
            self.session.workspace, purpose, lambda: texts.entries_by_value(field)
        )
        found = users.get(slot.address.entry if slot.via else slot.key, [])
        return [entry for entry in found if entry != field.entry]

    def _pick_line(self, item: QTreeWidgetItem | None) -> None:
        line = self._lines.get(item.child(0) or item) if item else None
        if line:
            self._language = line.language
            self._show_line(line)

    def _show_line(self, line: _Line | None) -> None:
        if line and self._typed and self._typed.identity == line.identity:
            line = self._typed
        self._line = None  # Filling the boxes is not typing.
        wording = line.wording if line else Wording()
        self.box.setPlainText(wording.text)
        self.gender.setText(wording.gender)
        self.plural.setText(wording.plural)
        self.editor.setEnabled(line is not None)
        self.caption.setText(f"{line.slot.label} in {line.language}" if line else "")
        self._line = line

    def _start_typing(self) -> None:
        self.box.setFocus()
        self.box.selectAll()

    def _note_typing(self) -> None:
        if self._line:
            wording = Wording(self.box.typed, self.gender.text(), self.plural.text())
            self._typed = self._line._replace(wording=wording)
            self.session.close_editor = self._commit

    def _commit_if_left(self, _old: QWidget | None, new: QWidget | None) -> None:
        """Later, as the click that took the focus is still under way."""
        if self._typed and new and not self.editor.isAncestorOf(new):
            self._commit_timer.start()

    def _commit(self) -> bool:
        typed = self._take_typed()
        if typed is None:
            return True
        if self.session.edit(lambda: text_edits.set_text(self.session.workspace, *typed)):
            return True
        if self._line and self._line.identity == typed.identity:
            self._show_line(typed)  # It is still there to be put right.
        return False

    def _commit_and_advance(self) -> None:
        self._note_typing()
        if self._commit() and self._line:
            items = list(self._lines)
            here = [line.identity for line in self._lines.values()].index(self._line.identity)
            self.tree.setCurrentItem(items[min(here + 1, len(items) - 1)])
            # In the list, Ctrl+Z takes back the edit, where in the box it would take back typing.
            self.tree.setFocus()

    def _revert(self) -> None:
        self._take_typed()
        self._pick_line(self.tree.currentItem())
        self.tree.setFocus()

    def _take_typed(self) -> _Line | None:
        typed, self._typed = self._typed, None
        if typed:
            self.session.close_editor = None
        return typed


def _about_undefined(texts: AnyTexts, slot: TextSlot) -> str:
    if texts.is_key(slot.key):
        return f"{slot.key} is not defined yet"
    return "is written out, without a key" if slot.key else "is not set"
