"""The card above the previews."""

from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from ui.card.card_panel import CardPanel
from ui.previews.preview_panel import PreviewPanel
from ui.session.session import Session
from ui.widgets.building import column, split

_UNLIMITED = 2**24 - 1


class SidePane(QWidget):
    """Shares its height between the two. Without a preview to show, the card takes it."""

    def __init__(self, session: Session, previews: PreviewPanel | None) -> None:
        super().__init__()
        self.card = CardPanel(session)
        if previews is None:
            self.setLayout(column(self.card))
            return
        self._previews = previews
        self._below = QScrollArea(widgetResizable=True)
        self._below.setFrameShape(QFrame.Shape.NoFrame)
        self._below.setWidget(previews)
        self._below.setFocusPolicy(previews.focusPolicy())
        self._sizes = [270, 450]
        shares = dict(zip((self.card, self._below), self._sizes, strict=True))
        self._splitter = split(shares, grow=self.card, vertical=True)
        self._splitter.setStretchFactor(1, 1)
        self.setLayout(column(self._splitter))
        previews.idleness_changed.connect(self._make_room)

    def _make_room(self, is_idle: bool) -> None:
        if is_idle:
            self._sizes = self._splitter.sizes()
            self._below.setFixedHeight(self._previews.idle_height())
        else:
            self._below.setMinimumHeight(0)
            self._below.setMaximumHeight(_UNLIMITED)
            self._splitter.setSizes(self._sizes)
