"""Entries' icons in the window, and choosing one."""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QToolButton

from modkit.model.address import Address
from modkit.pictures import choosing_icons, icons
from ui.session.commands import command
from ui.session.session import Session
from ui.widgets import dialogs
from ui.widgets.building import tooltip

_SIDE = 40


def icon_for(session: Session, address: Address) -> QIcon | None:
    """For a model's `DecorationRole`. Quick enough to ask whenever a row is drawn."""
    icon = icons.icon_of(session.workspace, address)
    return _converted(icon) if icon else None


@lru_cache(maxsize=1024)
def _converted(icon: icons.Icon) -> QIcon:
    image = QImage(icon.rgba, *icon.size, QImage.Format.Format_RGBA8888)
    return QIcon(QPixmap.fromImage(image.copy()))


class IconButton(QToolButton):
    """Shows the selected entry's icon, and asks for another when it is clicked."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setText("Icon…")
        self.setAccessibleName("Choose the icon")
        self.setIconSize(QSize(_SIDE, _SIDE))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(self.choose.trigger)

    def show_entry(self) -> None:
        workspace, selection = self.session.workspace, self.session.selection
        field = icons.icon_field(workspace, selection)
        icon = icons.icon_of(workspace, selection)
        refusal = choosing_icons.refusal(workspace, selection)
        self.setVisible(icon is not None or not refusal)
        self.setIcon(_converted(icon) if icon else QIcon())
        self.setAutoRaise(icon is not None)
        self.setMinimumHeight(_SIDE + 6)
        found = str(icon.path) if icon else "Its picture was not found."
        if icon and icon.packed_as:
            found = f"{icon.packed_as}, packed in {found}"
        named = f"Named by {field.field} of {field.entry}." if field else ""
        self.setToolTip(tooltip(found, named, refusal or "Click to choose a picture."))

    @command("Choose &Icon…")
    def choose(self) -> None:
        session = self.session
        workspace, selection = session.workspace, session.selection
        if reason := choosing_icons.refusal(workspace, selection):
            session.refuse(reason)
        elif source := dialogs.pick_file(self.window(), "Choose a picture", workspace.path):
            session.edit(lambda: choosing_icons.choose_icon(workspace, selection, source))
