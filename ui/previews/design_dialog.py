"""Any of a game's designers: its inputs, what they would make, and Apply."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from modkit.base.errors import ModkitError
from modkit.base.words import capitalised
from modkit.model.sections import Section
from modkit.model.tables import GameData
from modkit.rules.designers import Design, Designer
from ui.previews.controls import Control, control_for
from ui.previews.live_text import Cell, LiveText, Table
from ui.widgets import theme
from ui.widgets.building import coloured, plain_label, timer
from ui.widgets.forms import FormDialog

_PAUSE_MILLISECONDS = 80


class DesignDialog(FormDialog):
    """A designer's inputs, above the design that they give."""

    def __init__(
        self,
        parent: QWidget,
        designer: Designer,
        data: GameData,
        given: Mapping[str, object],
        apply: Callable[[Design], str | None],
    ) -> None:
        """`apply` returns None, or why it made no edit."""
        super().__init__(parent, designer.title, "Apply")
        self.design: Design | None = None
        self._designer, self._data, self._given, self._apply = designer, data, dict(given), apply
        self._pause = timer(self, _PAUSE_MILLISECONDS, self._redesign)
        self.controls: dict[str, Control] = {}
        form = QFormLayout()
        for item in designer.inputs:
            control = control_for(item, partial(self._choose, item.name))
            with QSignalBlocker(control):
                control.show_value(item.read(given.get(item.name), data), data)
            form.addRow(item.label, control)
            self.controls[item.name] = control
        self.shown = LiveText()
        self.shown.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fill(plain_label(designer.about, wrap=True), form, self.shown)
        self.resize(700, 640)
        self._redesign()

    def accept(self) -> None:
        self._redesign()
        objection = self._apply(self.design) if self.design else ""
        if objection is None:
            super().accept()
        elif objection:
            self._refuse(objection)

    def _choose(self, name: str, value: object) -> None:
        self._given[name] = value
        self.accept_button.setEnabled(True)  # Enter may come before the pause is over.
        self._pause.start()

    def _redesign(self) -> None:
        self._pause.stop()
        try:
            self.design = design = self._designer.design(self._data, self._given)
        except ModkitError as error:
            self.design = None
            self._refuse(error.cause)
        else:
            self.shown.show_page([*_page(design)])
        self.accept_button.setEnabled(self.design is not None)

    def _refuse(self, reason: str) -> None:
        self.shown.show_refusal(capitalised(reason))


def _page(design: Design) -> Iterator[Table | str]:
    colours = theme.colours()
    yield f"<h3>{escape(design.headline)}</h3>"
    yield from (f"<p>{coloured(f'⚠ {note}', colours.changed_text)}</p>" for note in design.notes)
    for section in design.sections:
        yield f"<h4>{escape(section.title)}</h4>"
        headings = _cells(section, section.headings, colours.muted)
        yield [headings, *(_cells(section, texts, colours.text) for texts in section.rows)]


def _cells(section: Section, texts: Sequence[str], colour: str) -> list[Cell]:
    def attributes(column: int) -> str:
        shade = f' bgcolor="{theme.colours().changed}"' * (column == section.stressed)
        return f'align="{"right" if column else "left"}" style="color:{colour}"{shade}'

    return [Cell(text, attributes(column)) for column, text in enumerate(texts)]
