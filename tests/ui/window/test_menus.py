import gc
import re
from collections import Counter

import pytest
from PySide6.QtGui import QAction, QShortcut
from PySide6.QtWidgets import QAbstractButton, QLabel

from modkit.demo import DEMOS, writable_copy
from ui.window.help import CommandsDialog, submenus


def mnemonic(text):
    found = re.search("&(.)", text.replace("&&", ""))
    return found and found[1].upper()


def menus_in(menu):
    yield menu
    for item, inner in submenus(menu).items():
        if item in menu.actions():
            yield from menus_in(inner)


def repeated(values):
    return [value for value, count in Counter(filter(None, values)).items() if count > 1]


@pytest.mark.parametrize("demo", DEMOS, ids=lambda demo: demo.title)
def test_no_shortcut_or_mnemonic_has_two_meanings(user, demo):
    user.open(demo.request(writable_copy()))
    window = user.window
    menus = [*menus_in(window.menuBar())]
    for menu in menus:
        texts = [item.text() for item in menu.actions()]
        assert repeated(map(mnemonic, texts)) == [], texts
    commands = {item for menu in menus for item in menu.actions()}
    keys = [k.toString() for c in (*commands, *window.findChildren(QShortcut)) for k in keys_of(c)]
    assert "Ctrl+Z" in keys
    for tab in range(user.view.tabs.count()):
        user.view.tabs.setCurrentIndex(tab)
        buttons = [b for b in window.findChildren(QAbstractButton) if b.isVisible()]
        labels = [each for each in window.findChildren(QLabel) if each.isVisible() and each.buddy()]
        letters = (mnemonic(each.text()) for each in (*menus[0].actions(), *buttons, *labels))
        assert repeated([*keys, *(f"Alt+{letter}" for letter in letters if letter)]) == []


def test_the_menus_outlive_the_list_of_commands(user, demo, monkeypatch):
    monkeypatch.delattr(QAction, "menu")  # With it, PySide before 6.11.2 forgets the menus.
    CommandsDialog(user.window).deleteLater()
    gc.collect()
    user.open(demo.civ4)
    assert "&Save" in [item.text() for item in user.window.menus.file.actions()]


def keys_of(command):
    return command.keys() if isinstance(command, QShortcut) else command.shortcuts()
