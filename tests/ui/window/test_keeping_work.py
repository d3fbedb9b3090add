"""The window's imports, exports and restores lose no later work."""

import shutil

from PySide6.QtCore import QTimer

from modkit.storage.mod_folders import contents_of
from tests.helpers import make_link, opened, replace_in, write
from tests.ui.editor.test_table import accepting, open_table, thresholds
from ui.widgets import dialogs
from ui.widgets.forms import ChoiceDialog

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


def test_a_conflicting_import_asks_and_an_edited_sheet_is_spared(user, demo, tmp_path, monkeypatch):
    table, file = open_table(user, demo), tmp_path / "culture.csv"
    monkeypatch.setattr(dialogs, "pick_file", lambda *_, **__: file)
    table.commands.files.export.trigger()
    copy = shutil.copy(file, tmp_path / "copy.csv")
    for old, new in (('"500"', '"650"'), ('"650"', '"700"')):
        replace_in(file, old, new)
        accepting()
        table.commands.files.import_.trigger()
    file = copy
    replace_in(file, '"500"', '"800"')
    table.commands.files.export.trigger()
    assert "left alone" in user.messages[-1]

    def take_the_sheets(dialog):
        dialog.take_sheet.setChecked(True)
        QTimer.singleShot(50, accepting)

    shown = accepting(take_the_sheets)
    table.commands.files.import_.trigger()
    assert (shown, thresholds(user)[1]) == ([("700", "800")], 800)


def test_loading_a_backup_sets_hand_edits_aside(user, demo, monkeypatch):
    project, file = opened(demo.civ4), demo.civ4.path / SPEEDS
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", 1)
    project.save()
    replace_in(file, "<GameSpeedInfos>", "<GameSpeedInfos><!-- by hand -->")
    user.open(demo.civ4)
    monkeypatch.setattr(ChoiceDialog, "exec", lambda _: True)
    monkeypatch.setattr(dialogs, "inform", user.tell)
    [restore] = (a for a in user.window.menus.file.actions() if a.text() == "&Backups…")
    restore.trigger()
    assert "backup 2" in user.messages[-1]
    assert contents_of(user.view.session.workspace.backups.get(2), is_mod=False) == {
        file: file.read_bytes()
    }


def test_the_maps_picture_spares_another(user, demo, tmp_path, monkeypatch):
    art = write(tmp_path / "title.png", b"\x89PNG mine")
    monkeypatch.setattr(dialogs, "pick_file", lambda *_, **__: art)
    user.open(demo.civ2)
    user.view.map._export()
    assert ("left alone" in user.messages[-1], art.read_bytes()) == (True, b"\x89PNG mine")


def test_a_mod_with_a_lost_folder_does_not_open(user, demo):
    make_link(demo.civ4.path / "Assets/XML/Units", demo.folder / "missing drive")
    user.open(demo.civ4)
    assert (user.view, "Units: it is a link" in user.messages[-1]) == (None, True)
