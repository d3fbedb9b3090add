"""Any of a game's designers: its inputs, what they would make, and Apply."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from html import escape

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QTextBrowser, QWidget

from modkit.base.errors import ModkitError
from modkit.base.words import capitalised
from modkit.model.tables import GameData
from modkit.rules.designers import Design, Designer, Listing
from ui.previews.controls import Control, control_for
from ui.widgets import theme
from ui.widgets.building import coloured, plain_label, timer
from ui.widgets.forms import FormDialog

_PAUSE_MILLISECONDS = 80


class DesignDialog(FormDialog):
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
        self.shown = QTextBrowser()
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
            scrolled = self.shown.verticalScrollBar().value()
            self.shown.setHtml("".join(_page(design)))
            self.shown.verticalScrollBar().setValue(scrolled)
        self.accept_button.setEnabled(self.design is not None)

    def _refuse(self, reason: str) -> None:
        self.shown.setHtml(coloured(capitalised(reason), theme.colours().error))


def _page(design: Design) -> Iterator[str]:
    yield f"<h3>{escape(design.headline)}</h3>"
    yield from (f"<p>{coloured(f'⚠ {n}', theme.colours().changed_text)}</p>" for n in design.notes)
    for listing in design.listings:
        yield f"<h4>{escape(listing.title)}</h4>"
        yield '<table width="99%" cellspacing="0" cellpadding="2">'
        yield from _rows(listing)
        yield "</table>"


def _rows(listing: Listing) -> Iterator[str]:
    colours = theme.colours()
    for number, cells in enumerate([listing.headings, *listing.rows]):
        yield "<tr>"
        for column, cell in enumerate(cells):
            shade = f' bgcolor="{colours.changed}"' if column == listing.stressed else ""
            text = coloured(cell, colours.text if number else colours.muted)
            yield f'<td align="{"right" if column else "left"}"{shade}>{text}</td>'
        yield "</tr>"
