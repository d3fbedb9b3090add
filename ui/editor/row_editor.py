"""Typing new rows into a list's own line of the form."""

from functools import partial

from PySide6.QtCore import QAbstractItemModel, Signal
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QStyle, QStyleOptionViewItem, QWidget

from modkit.edits import list_edits
from modkit.model.address import Address
from modkit.model.outline import Field
from schemas.fields import FieldSpec, ValueType
from ui.editor.cells import FIELD_ROLE, FieldDelegate
from ui.editor.completion import ListCompleter, names_of
from ui.editor.form_model import Column
from ui.session.session import Session
from ui.widgets.building import timer
from ui.widgets.lists import Index


class RowDelegate(FieldDelegate):
    """Edits a value as the table does, and gives a list a box that adds rows to it."""

    added = Signal(list, bool)
    """The rows, and whether the only one still needs its value."""

    def __init__(self, session: Session, view: QAbstractItemView) -> None:
        super().__init__(session, view)
        self.after = 0
        """The number of the row that the next ones go after. 0 is the end."""
        self._typed: tuple[Field, str, int] | None = None
        self._add_later = timer(self, 0, self._add)  # Once Qt has closed the editor.

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """The focus mark dims a value. Typing goes there unless a pair's key has the mark."""
        super().initStyleOption(option, index)
        if index.column() == Column.VALUE:
            option.state &= ~QStyle.StateFlag.State_HasFocus

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        shown: Field = index.data(FIELD_ROLE)
        if shown.spec.row is None:
            return super().createEditor(parent, option, index)
        editor = self._row_box(shown, shown.spec.row, parent)
        self._fields[editor] = shown
        self._session.close_editor = partial(self._commit_rows, editor)
        return editor

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        shown = self._fields[editor]
        if shown.spec.row is None:
            super().setModelData(editor, model, index)
        elif text := editor.property("text").strip():
            self._typed = shown, text, self.after
            self._add_later.start()

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        self.after = 0
        super().destroyEditor(editor, index)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        super().updateEditorGeometry(editor, option, index)
        if self._fields[editor].spec.row and (view := editor.parentWidget()):
            editor.resize(view.width() - editor.x(), editor.height())

    def _row_box(self, shown: Field, row: FieldSpec, parent: QWidget) -> QLineEdit:
        data, editor = self._session.workspace.data, QLineEdit(parent)
        editor.setMaxLength(2**31 - 1)
        specs = [*shown.specs, row, *row.children[:1]]
        if names := data.row_names(row.named_by):
            editor.setPlaceholderText(f"Such as: {names[0]} 2, {names[-1]} 1")
            ListCompleter(dict.fromkeys(names, ""), editor)
        elif target := data.reference_target(shown.address.kind, specs):
            value = ", then its value" if _has_value(row) else ""
            editor.setPlaceholderText(f"A name{value}. Commas between rows.")
            ListCompleter(names_of(self._session, target), editor)
        else:
            editor.setPlaceholderText("A new row")
        return editor

    def _commit_rows(self, editor: QWidget) -> None:
        """As before saving, which must not go without them."""
        self._commit(editor)
        self._session.close_editor = None
        self._add()

    def _add(self) -> None:
        if self._typed is None:
            return
        (shown, text, after), self._typed = self._typed, None
        workspace, row, rows = self._session.workspace, shown.spec.children[0], list[Address]()

        def add() -> Address | None:
            first = shown.address._replace(field=f"{shown.address.field}/{row.name}")
            rows.extend(list_edits.add_lines(workspace, first, text, 0 if row.named_by else after))
            return rows[-1] if rows and self._session.selection == shown.address else None

        if self._session.edit(add):
            self.added.emit(rows, len(rows) == 1 and self._lacks_value(row, rows[0], text))

    def _lacks_value(self, row: FieldSpec, address: Address, typed: str) -> bool:
        node = self._session.workspace.locate(address).deepest
        value = [leaf.text for _, leaf in node.leaves()][-1]
        return _has_value(row) and value in ("", "0") and not typed.endswith(" 0")


def _has_value(row: FieldSpec) -> bool:
    """A switch is on in a new row, so it need not be asked for."""
    value = row.children[1] if row.keyed else row if row.named_by else None
    return value is not None and value.type is not ValueType.BOOLEAN
