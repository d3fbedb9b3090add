"""Declaring a menu command on the method that carries it out."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ui.session.session import Session
from ui.widgets.actions import Key, action


class Commands(QObject):
    """A group of commands for one session. Its `widget` is the parent of their dialogs."""

    def __init__(self, session: Session, widget: QWidget) -> None:
        super().__init__(widget)
        self.session, self.workspace, self.widget = session, session.workspace, widget


def command(
    text: str, keys: Key | str = "", tip: str = "", *, short: str = ""
) -> Callable[[Callable[[Any], object]], cached_property[QAction]]:
    """Turns a method of `Commands` or of a `Panel` into an action, which `Session.run` runs."""

    def declare(method: Callable[[Any], object]) -> cached_property[QAction]:
        def make(owner: Any) -> QAction:
            return action(
                owner, text, lambda: owner.session.run(method, owner), keys, tip, short=short
            )

        return cached_property(make)

    return declare
