"""Questions and messages. Their text may come from files, so it is never read as markup."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from modkit.base.errors import ModkitError
from modkit.workspace.workspace import DeclinedError
from ui.widgets.typed_ahead import typed_ahead

_log = logging.getLogger(__name__)


def tell(parent: QWidget, headline: str, text: str, details: str = "") -> None:
    _log.info("%s %s", headline, text)
    box = _box(parent, QMessageBox.Icon.Warning, headline, text)
    box.setDetailedText(details)
    box.exec()


def inform(parent: QWidget, headline: str, text: str) -> None:
    _box(parent, QMessageBox.Icon.Information, headline, text).exec()


@contextmanager
def reporting(parent: QWidget, headline: str) -> Iterator[None]:
    """Tell the user if a block fails, unless they called it off."""
    try:
        yield
    except DeclinedError:
        pass
    except ModkitError as error:
        tell(parent, headline, str(error))


def ask(parent: QWidget, headline: str, text: str, answers: Sequence[str]) -> str | None:
    """The answer that the user picked, or None for Cancel."""
    box = _box(parent, QMessageBox.Icon.Question, headline, text)
    buttons = {box.addButton(each, QMessageBox.ButtonRole.AcceptRole): each for each in answers}
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(next(iter(buttons)))
    box.exec()
    return next((answer for each, answer in buttons.items() if each is box.clickedButton()), None)


def pick_folder(parent: QWidget, title: str, start: Path | None = None) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title, str(start or ""))
    return Path(chosen) if chosen else None


def pick_file(
    parent: QWidget, title: str, start: Path | None = None, *, new: bool = False
) -> Path | None:
    pick = QFileDialog.getSaveFileName if new else QFileDialog.getOpenFileName
    chosen, _ = pick(parent, title, str(start or ""))
    return Path(chosen) if chosen else None


def pick_new_file(parent: QWidget, title: str, suggested: Path, *suffixes: str) -> Path | None:
    """A name that has none of these suffixes is given the first."""
    path = pick_file(parent, title, suggested, new=True)
    if path is None or path.suffix.lower() in suffixes:
        return path
    return path.with_name(path.name + suffixes[0])


def _box(parent: QWidget, icon: QMessageBox.Icon, headline: str, text: str) -> QMessageBox:
    typed_ahead().interrupt()
    box = QMessageBox(icon, "Modkit", f"{headline}\n\n{text}".strip(), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
