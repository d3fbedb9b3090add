"""How a field looks and is edited, in the table and in the form alike."""

from typing import Any

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from modkit.model.nodes import in_words
from modkit.model.outline import Field
from schemas.fields import ValueType
from ui.editor.completion import complete_reference
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.building import set_options
from ui.widgets.inputs import NumberEdit
from ui.widgets.lists import Index, Role

FIELD_ROLE = Role.UserRole
"""The field that editing a cell changes."""

SHOWN_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_LONGEST_SHOWN = 300


def value_text(shown: Field) -> str:
    if shown.node is None:
        return "" if _is_switch(shown) or shown.spec.required else shown.spec.default
    if _is_switch(shown):
        return ""
    return in_words(shown.node, shown.spec)[:_LONGEST_SHOWN]


def value_data(shown: Field, role: int) -> Any:
    match role:
        case Role.DisplayRole:
            return value_text(shown)
        case Role.CheckStateRole if _is_switch(shown):
            return Qt.CheckState.Checked if shown.text == "1" else Qt.CheckState.Unchecked
        case Role.BackgroundRole if shown.differs:
            return QColor(theme.colours().changed)
        case Role.ForegroundRole if shown.node is None or shown.spec.is_group or shown.spec.locked:
            return QColor(theme.colours().muted)
    return shown if role == FIELD_ROLE else None


def value_flags(shown: Field) -> Qt.ItemFlag:
    if shown.spec.is_group or shown.spec.locked:
        return SHOWN_ONLY
    return SHOWN_ONLY | (
        Qt.ItemFlag.ItemIsUserCheckable if _is_switch(shown) else Qt.ItemFlag.ItemIsEditable
    )


def toggle(session: Session, shown: Field | None, state: Any, role: int) -> bool:
    """A model's `setData`: only check boxes come this way."""
    if shown is None or role != Role.CheckStateRole:
        return False
    session.queue_value(shown.address, str(int(Qt.CheckState(state) == Qt.CheckState.Checked)))
    return True


def make_editable(view: QAbstractItemView, model: QAbstractItemModel, session: Session) -> None:
    triggers = QAbstractItemView.EditTrigger
    view.setModel(model)
    view.setItemDelegate(FieldDelegate(session, view))
    view.setEditTriggers(triggers.AllEditTriggers & ~triggers.CurrentChanged)
    view.setAlternatingRowColors(True)
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)


def start_editing(session: Session, view: QAbstractItemView, index: QModelIndex) -> None:
    if session.close_editor is None and index.flags() & Qt.ItemFlag.ItemIsEditable:
        view.edit(index)


def _is_switch(shown: Field) -> bool:
    """A switch that is missing or holds something else is text, so that the fault can be seen."""
    return shown.spec.type is ValueType.BOOLEAN and (
        shown.text in ("0", "1") or not (shown.text or shown.spec.required)
    )


class FieldDelegate(QStyledItemDelegate):
    """Makes a cell's editor, previews what is typed in it, and commits that."""

    def __init__(self, session: Session, view: QAbstractItemView) -> None:
        super().__init__(view)
        self._session = session
        self._fields: dict[QWidget, Field] = {}

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        shown: Field = index.data(FIELD_ROLE)
        editor = (
            self._choice_box(shown, parent) if shown.spec.choices else self._line(shown, parent)
        )
        # The field is held on to: by the time of the commit, its row may have moved.
        self._fields[editor] = shown
        self._session.close_editor = lambda: self._commit(editor)
        return editor

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if option.features & QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator:
            option.palette = theme.for_check_boxes(option.palette)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(super().sizeHint(option, index).width(), option.fontMetrics.height() + 7)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Done once, on creation: a change elsewhere must not wipe out what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        shown = self._fields[editor]
        text = editor.currentData() if isinstance(editor, QComboBox) else editor.property("text")
        if text != _starting_text(shown):
            self._session.queue_value(shown.address, text)

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        self._fields.pop(editor, None)
        if not self._fields:
            self._session.close_editor = None
            self._session.end_trial()
        super().destroyEditor(editor, index)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        area = option.rect
        wanted = editor.fontMetrics().horizontalAdvance(self._fields[editor].text) + 40
        room = editor.parentWidget().width() - area.left()  # type: ignore[union-attr]
        editor.setGeometry(
            area.left(), area.top(), max(area.width(), min(wanted, room)), area.height()
        )

    def _commit(self, editor: QWidget) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def _line(self, shown: Field, parent: QWidget) -> QLineEdit:
        session = self._session
        editor = (NumberEdit if shown.spec.type is ValueType.INTEGER else QLineEdit)(parent)
        if isinstance(editor, NumberEdit):
            editor.spec = shown.spec
        editor.setMaxLength(2**31 - 1)  # The default would cut a long text short.
        editor.setText(_starting_text(shown))
        editor.selectAll()
        editor.textChanged.connect(lambda text: session.try_value(shown.address, text))
        if target := session.workspace.data.reference_target(shown.address.kind, shown.specs):
            complete_reference(session, editor, target)
        return editor

    def _choice_box(self, shown: Field, parent: QWidget) -> QComboBox:
        box, current = QComboBox(parent), _starting_text(shown)
        choices = shown.spec.choices
        set_options(box, choices if current in choices else {current: current, **choices}, current)

        def try_choice(position: int) -> None:
            self._session.try_value(shown.address, box.itemData(position))

        box.highlighted.connect(try_choice)
        box.currentIndexChanged.connect(try_choice)
        return box


def _starting_text(shown: Field) -> str:
    return shown.text if shown.node else shown.spec.implied
