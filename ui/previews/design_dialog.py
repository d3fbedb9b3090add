"""Any of a game's designers: its inputs, what they would make, and Apply."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from modkit.base.errors import ModkitError
from modkit.base.words import capitalised
from modkit.model.colours import colours_of_entry
from modkit.model.sections import Section
from modkit.model.tables import GameData
from modkit.rules.designers import Design, Designer, UnfinishedError
from modkit.rules.inputs import OneEntry
from schemas.colours import COLOUR_FIELDS
from ui.previews.controls import Control, EntriesControl, control_for
from ui.previews.live_text import Cell, LiveText, Table
from ui.tasks.waiting import in_thread
from ui.widgets import theme
from ui.widgets.building import coloured, plain_label, row, timer
from ui.widgets.forms import FormDialog
from ui.widgets.swatches import swatch

_PAUSE_MILLISECONDS = 80
_NARROWEST_LIST = 28


class DesignDialog(FormDialog):
    """A designer's inputs, with the design that they give."""

    def __init__(
        self,
        parent: QWidget,
        designer: Designer,
        data: GameData,
        given: Mapping[str, object],
        apply: Callable[[Design], str | None],
    ) -> None:
        """`apply` returns None, or why it made no edit."""
        adds = designer.adds_content
        super().__init__(parent, "New " * adds + designer.title, "Add" if adds else "Apply")
        self.design: Design | None = None
        self._designer, self._data, self._given, self._apply = designer, data, dict(given), apply
        self._pause = timer(self, _PAUSE_MILLISECONDS, self._redesign)
        self.controls: dict[str, Control] = {}
        form = QFormLayout(verticalSpacing=6)
        for item in designer.inputs:
            control = control_for(item, partial(self._choose, item.name))
            with QSignalBlocker(control):
                control.show_value(item.read(given.get(item.name), data), data)
            if isinstance(item, OneEntry) and isinstance(control, QComboBox):
                _dress_list(control, data, item.kind)
            form.addRow(item.label, control)
            self.controls[item.name] = control
        self.shown = LiveText()
        self.shown.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        about = plain_label(designer.about, wrap=True)
        if adds:
            self.fill(about, row(form, self.shown, grow=self.shown, spacing=12))
            self.resize(980, 400)
        else:
            self.fill(about, form, self.shown)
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
        if isinstance(control := self.controls[name], EntriesControl):
            control.show_value(value or (), self._data)
        self.accept_button.setEnabled(True)  # Enter may come before the pause is over.
        self._pause.start()

    def _redesign(self) -> None:
        self._pause.stop()
        self.design, work = None, partial(self._designer.design, self._data, self._given)
        try:
            self.design = design = in_thread("Working it out…", work, can_cancel=False)
        except UnfinishedError as error:
            self.shown.show_page([coloured(f"{capitalised(error.cause)}.", theme.colours().muted)])
        except ModkitError as error:
            self._refuse(error.cause)
        else:
            self.shown.show_page([*_page(design, is_prose=self._designer.adds_content)])
        self.set_ready(self.design)

    def _refuse(self, reason: str) -> None:
        self.shown.show_refusal(capitalised(reason))


def _dress_list(box: QComboBox, data: GameData, kind: str) -> None:
    """The longest name does not decide its width, and colours are shown."""
    box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(_NARROWEST_LIST)
    for index in range(box.count()) if kind in COLOUR_FIELDS else ():
        entry = data.table(kind).get(box.itemData(index))
        box.setItemIcon(index, swatch(*colours_of_entry(data, entry)))


def _page(design: Design, *, is_prose: bool) -> Iterator[Table | str]:
    colours = theme.colours()
    yield f"<h3>{escape(design.headline)}</h3>"
    yield from (f"<p>{coloured(f'⚠ {note}', colours.changed_text)}</p>" for note in design.notes)
    for section in design.sections:
        yield f"<h4>{escape(section.title)}</h4>"
        if is_prose:
            yield [*map(_fact, (section.headings, *section.rows))]
            continue
        headings = _cells(section, section.headings, colours.muted)
        yield [headings, *(_cells(section, texts, colours.text) for texts in section.rows)]


def _fact(texts: Sequence[str]) -> list[Cell]:
    label, fact = texts
    return [Cell(label, f'width="32%" style="color:{theme.colours().muted}"'), Cell(fact)]


def _cells(section: Section, texts: Sequence[str], colour: str) -> list[Cell]:
    def attributes(column: int) -> str:
        shade = f' bgcolor="{theme.colours().changed}"' * (column == section.stressed)
        return f'align="{"right" if column else "left"}" style="color:{colour}"{shade}'

    return [Cell(text, attributes(column)) for column, text in enumerate(texts)]
