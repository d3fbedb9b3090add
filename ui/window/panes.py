"""Moving the keyboard's focus through the window: by pane with F6, by control with Tab."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLayout, QWidget

from ui.widgets.actions import action
from ui.window.docks import Dock


class Panes(QObject):
    """The commands that move the focus from pane to pane."""

    def __init__(self, parent: QWidget, panes: Sequence[QWidget]) -> None:
        super().__init__(parent)
        self._panes = panes
        self.commands = [
            action(self, "N&ext Pane", lambda: self._step(1), "F6"),
            action(self, "&Previous Pane", lambda: self._step(-1), "Shift+F6"),
        ]

    def tab_on(self, *, forward: bool) -> bool:
        """Qt's own order is that of creation, which puts a rebuilt control last."""
        in_view = (pane for pane in self._panes if not isinstance(pane, Dock) or pane.is_in_front)
        stops = [stop for pane in in_view for stop in tab_stops(pane)]
        focused, reasons = QApplication.focusWidget(), Qt.FocusReason
        for position, stop in enumerate(stops):
            if focused and stop.isAncestorOf(focused):
                reason = reasons.TabFocusReason if forward else reasons.BacktabFocusReason
                _give_focus(stops[(position + (1 if forward else -1)) % len(stops)], reason)
                return True
        return False

    def _step(self, direction: int) -> None:
        focused = QApplication.focusWidget()
        panes = [pane for pane in self._panes if any(tab_stops(pane))]
        holding = (n for n, pane in enumerate(panes) if focused and pane.isAncestorOf(focused))
        position = next(holding, -1 if direction > 0 else 0)
        pane = panes[(position + direction) % len(panes)]
        pane.raise_()
        _give_focus(_main_control(pane))


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """The controls in it that Tab stops at, in reading order."""
    if not (widget.isVisible() and widget.isEnabled()):
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
        return
    children = [c for c in widget.children() if isinstance(c, QWidget) and not c.isWindow()]
    layout = widget.layout()
    for child in _laid_out(layout) if layout else sorted(children, key=lambda c: (c.y(), c.x())):
        yield from tab_stops(child)


def _laid_out(layout: QLayout) -> list[QWidget]:
    """By `indexOf`, since PySide keeps the wrapper that `itemAt` gives after its item is gone."""
    places: dict[int, list[QWidget]] = {}
    for part in layout.children():
        if isinstance(part, QLayout):
            places[layout.indexOf(part)] = _laid_out(part)
    owner = layout.parentWidget()
    for child in owner.children() if owner else ():
        if isinstance(child, QWidget) and layout.indexOf(child) >= 0:
            places[layout.indexOf(child)] = [child]
    return [widget for place in sorted(places) for widget in places[place]]


def _main_control(pane: QWidget) -> QWidget:
    """The control that a pane is for: the one that it names, or else its list, or its first."""
    stops = [*tab_stops(pane)]
    named = [stop for stop in stops if _is_proxy(stop, pane)]
    lists = [stop for stop in stops if isinstance(stop, QAbstractItemView)]
    return (named or lists or stops)[0]


def _is_proxy(stop: QWidget, pane: QWidget) -> bool:
    holder = stop.parentWidget()
    while holder and holder is not pane and holder.focusProxy() is not stop:
        holder = holder.parentWidget()
    # A tab widget names its bar, but it is for its page.
    return bool(holder and holder.focusProxy() is stop and not stop.inherits("QTabBar"))


def _give_focus(
    widget: QWidget, reason: Qt.FocusReason = Qt.FocusReason.ShortcutFocusReason
) -> None:
    widget.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    widget.activateWindow()  # A pane may float.
    widget.setFocus(reason)
