"""The card above the previews."""

from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from ui.card.card_panel import CardPanel
from ui.previews.preview_panel import PreviewPanel
from ui.session.session import Session
from ui.widgets.building import column, split, timer

_UNLIMITED = 2**24 - 1
_CARDS_SHARE, _LEAST_FOR_CARD = 0.42, 160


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
        self._is_dragged = False
        self._splitter.splitterMoved.connect(self._note_drag)
        fitting = timer(self, 0, self._fit)  # Once the rule's conditions have been laid out.
        previews.asked.connect(lambda: fitting.start())

    def _note_drag(self) -> None:
        self._is_dragged = True

    def _fit(self) -> None:
        """The card gives way to a tall preview, unless the user has shared the height out."""
        if not (self._is_dragged or self._previews.is_idle):
            previews, height = self._previews, sum(self._splitter.sizes())
            needed = max(previews.minimumSizeHint().height(), previews.heightForWidth(self.width()))
            card = max(_LEAST_FOR_CARD, min(int(height * _CARDS_SHARE), height - needed))
            self._splitter.setSizes([card, height - card])

    def _make_room(self, is_idle: bool) -> None:
        if is_idle:
            self._sizes = self._splitter.sizes()
            self._below.setFixedHeight(self._previews.idle_height())
        else:
            self._below.setMinimumHeight(0)
            self._below.setMaximumHeight(_UNLIMITED)
            self._splitter.setSizes(self._sizes)
