"""The layers that set the selected value, looked up once the user pauses."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape

from PySide6.QtCore import QObject, Signal

from modkit.base.errors import ModkitError
from modkit.xml.chain import Link, Role, chain, hidden_versions
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.building import coloured, timer

_PAUSE_MS = 150
_LONGEST_VALUE = 24


class LayerLine(QObject):
    """A line of text that names each layer's value, to be shown with a field's notes."""

    traced = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.html = ""
        self._session = session
        self._steps: Iterator[object] = iter(())
        self._timer = timer(self, _PAUSE_MS, self._step)

    def restart(self) -> None:
        self.html = ""
        if self._session.workspace.game.has_mods:
            self._steps = self._trace()
            self._timer.start(_PAUSE_MS)

    def _step(self) -> None:
        if self._session.close_editor:  # Parsing a hidden file would hold up a keystroke.
            self._timer.start(_PAUSE_MS)
        elif next(self._steps, self) is not self:
            self._timer.start(0)

    def _trace(self) -> Iterator[object]:
        """A file for each step, so that keys are handled in between."""
        workspace, selection = self._session.workspace, self._session.selection
        with suppress(ModkitError):  # The field is gone, and another selection is on its way.
            yield from hidden_versions(workspace.data, selection)
            links = chain(workspace.data, selection)
            if len(links) > 1:
                self.html = _as_html(links, with_values=bool(selection.field))
                self.traced.emit()


def _as_html(links: Sequence[Link], *, with_values: bool) -> str:
    colours, parts = theme.colours(), []
    for link in links:
        value = link.text if with_values and link.role is not Role.COPY else ""
        value = value if len(value) <= _LONGEST_VALUE else value[: _LONGEST_VALUE - 1] + "…"
        text = f"{link.origin.layer_name}: " + (f"{value} ({link.role})" if value else link.role)
        parts.append(
            f"<b>{escape(text)}</b>" if link.is_in_effect else coloured(text, colours.muted)
        )
    return " → ".join(parts)
