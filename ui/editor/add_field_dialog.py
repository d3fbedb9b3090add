"""The dialog of Add Field."""

from PySide6.QtWidgets import QLineEdit, QWidget

from modkit.base.errors import ModkitError
from modkit.edits.adding_fields import new_field, reminder
from modkit.model.new_fields import TYPES, NewField
from modkit.model.tables import GameData
from schemas.fields import type_by_prefix
from ui.widgets.building import combo_box, form, plain_label
from ui.widgets.forms import FormDialog

_TITLES = {"integer": "Whole number", "boolean": "0 or 1", "decimal": "Decimal", "text": "Text"}


class AddFieldDialog(FormDialog):
    """Asks for a new tag of one kind of entry, and says at once what is wrong with it."""

    def __init__(self, parent: QWidget, data: GameData, kind: str) -> None:
        super().__init__(parent, f"Add a Field to {data.kind(kind).title}", "Add Field")
        self._data, self._kind = data, kind
        self.tag = QLineEdit(placeholderText="Such as iUpkeep or bAmphibious")
        self.type, self.value = combo_box("Type", _TITLES), QLineEdit()
        places = {child.name: f"After {child.name}" for child in data.kind_spec(kind).children}
        self.after = combo_box("Place", {"": "Last"} | places)
        self.verdict = plain_label(wrap=True)
        self.verdict.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        rows = {"&Tag": self.tag, "T&ype": self.type, "&Value": self.value, "&Place": self.after}
        self.fill(form({**rows}), self.verdict)
        self.tag.textChanged.connect(self._guess_type)
        self._is_type_chosen = False
        self.type.activated.connect(lambda: setattr(self, "_is_type_chosen", True))
        for changed in (
            self.tag.textChanged,
            self.value.textChanged,
            self.type.currentIndexChanged,
        ):
            changed.connect(self._judge)
        self._judge()

    def field(self) -> NewField:
        chosen = self.type.currentData(), self.value.text(), self.after.currentData()
        return new_field(self._data, self._kind, self.tag.text(), *chosen)

    def _guess_type(self) -> None:
        if not self._is_type_chosen:
            guess = type_by_prefix(self.tag.text().strip("< >"))
            word = next((word for word, each in TYPES.items() if each is guess), "text")
            self.type.setCurrentIndex(self.type.findData(word))

    def _judge(self) -> None:
        count = len(self._data.table(self._kind).entries)
        does = f"The tag is declared in the schema, and written into all {count:,} entries."
        try:
            field = self.field()
        except ModkitError as error:
            self.verdict.setText(error.cause if self.tag.text() else does)
            self.set_ready(False)
        else:
            self.value.setPlaceholderText(field.value)
            self.verdict.setText(f"{does} {reminder(field.tag)}")
            self.set_ready(True)
