"""Light and dark colours."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from modkit.model.findings import Severity
from modkit.storage import settings

NAMES = ("system", "light", "dark")


@dataclass(frozen=True)
class Colours:
    """A theme's colours, by what they are for."""

    window: str
    base: str
    stripe: str
    text: str
    muted: str
    accent: str
    selection: str
    changed: str
    changed_text: str
    error: str
    comment: str
    series: tuple[str, ...]

    def of(self, severity: Severity) -> str:
        return {Severity.ERROR: self.error, Severity.WARNING: self.changed_text}.get(
            severity, self.muted
        )


LIGHT = Colours(
    window="#f2f3f5",
    base="#ffffff",
    stripe="#f7f8fa",
    text="#1c2026",
    muted="#69707c",
    accent="#1a62c6",
    selection="#cfe1fa",
    changed="#fff0c2",
    changed_text="#925400",
    error="#c0281c",
    comment="#2e7239",
    series=("#2a9d8f", "#b5529c", "#d98324"),
)
DARK = Colours(
    window="#1e2025",
    base="#30343c",
    stripe="#353942",
    text="#e4e7ec",
    muted="#a6adb9",
    accent="#72adff",
    selection="#36578a",
    changed="#5a4a1a",
    changed_text="#f3c25b",
    error="#ff8a7e",
    comment="#86c48f",
    series=("#57cbbd", "#e08ccb", "#f0a95a"),
)


def colours() -> Colours:
    return DARK if QApplication.palette().base().color().lightness() < 128 else LIGHT


def bold() -> QFont:
    font = QFont()
    font.setBold(True)
    return font


def chosen() -> str:
    name = settings.recall("theme", NAMES[0])
    return name if name in NAMES else NAMES[0]


def apply(name: str) -> None:
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    scheme = DARK if name == "dark" or (name == "system" and system_is_dark) else LIGHT
    palette, role = QPalette(QColor(scheme.stripe), QColor(scheme.window)), QPalette.ColorRole
    texts = (role.Text, role.WindowText, role.ButtonText)
    for colour, roles in (
        (scheme.base, (role.Base, role.ToolTipBase)),
        (scheme.stripe, (role.AlternateBase,)),
        (scheme.text, (*texts, role.HighlightedText, role.ToolTipText)),
        (scheme.muted, (role.PlaceholderText,)),
        (scheme.accent, (role.Link, role.Accent)),
        (scheme.selection, (role.Highlight,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.muted))
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)
    QApplication.setPalette(for_check_boxes(palette), "QCheckBox")  # type: ignore[arg-type]


def for_check_boxes(palette: QPalette) -> QPalette:
    """The style outlines one in a darker shade of the window's colour, which is lost on dark."""
    changed = QPalette(palette)
    if colours() is DARK:
        changed.setColor(QPalette.ColorRole.Window, QColor(DARK.muted))
    return changed
