"""What the panels share: following the session, and doing no work while hidden."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QWidget

from modkit.model.address import Address
from ui.session.session import Session
from ui.widgets.building import timer


class Panel(QWidget):
    """A part of the window that shows the session's data and follows its selection."""

    wanted = Signal()
    """Its pane is to be opened and brought to the front."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.go_back: Callable[[], None] | None = None
        """Hides it again. Without that, the wait for it to be shown cannot be cancelled."""
        self._is_following = False
        session.readers.append(self)
        session.data_changed.connect(self._data_changed)
        session.selection_changed.connect(self._selection_changed)

    def read_ahead(self, selection: Address) -> None:
        """Read the files that showing this will need. On another thread: touch no widget."""

    def show_data(self) -> None:
        """Show the session's data, and its selection."""
        raise NotImplementedError

    def show_selection(self) -> None:
        self.show_data()

    @contextmanager
    def following(self) -> Iterator[None]:
        """While a view is being moved to the selection, its own signals must not select."""
        before, self._is_following = self._is_following, True
        try:
            yield
        finally:
            self._is_following = before

    def pick(self, address: Address) -> None:
        """The user chose something in this panel."""
        if not self._is_following and not self.session.select(address):
            self._selection_changed()  # Its list goes back to what is still selected.
            timer(self, 0, self._mark_current).start()

    def _mark_current(self) -> None:
        """Later, as a click goes on to highlight its cell, though typing would go elsewhere."""
        if isinstance(view := self.focusWidget(), QAbstractItemView):
            with self.following():
                view.setCurrentIndex(view.currentIndex())

    def showEvent(self, event: QShowEvent) -> None:
        if event.spontaneous():
            return
        if self.session.read_for([self], self.session.selection, can_cancel=bool(self.go_back)):
            self._data_changed()
        elif self.go_back:
            self.go_back()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._data_changed()
        super().changeEvent(event)

    def _data_changed(self) -> None:
        if self.isVisible():
            with self.following():
                self.show_data()

    def _selection_changed(self) -> None:
        if self.isVisible():
            with self.following():
                self.show_selection()
