"""Typing in the Source tab, through the real window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from modkit.base.errors import Place
from modkit.storage.typed_copies import left_by_crashes
from modkit.workspace import text_editors
from modkit.workspace.excerpts import Excerpt
from modkit.workspace.game import Request
from tests.helpers import write
from tests.ui.answering import when_asked
from ui.editor.code_editor import CodeEditor

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
UNITS = "Assets/XML/Units/CIV4UnitInfos.xml"
EPIC = ("GameSpeedInfo", "GAMESPEED_EPIC", "iAnarchyPercent")
SCENARIO = "BeginGame\r\nEndGame\r\nBeginMap\r\n\tgrid width=0\r\n\tgrid height=0\r\nEndMap\r\n"
EVENTS = "@BEGINEVENTS\r\n@IF\r\nTURN\r\nturn=2\r\n@THEN\r\nJUSTONCE\r\n@ENDIF\r\n@ENDEVENTS\r\n"


def source_at(user, *address):
    user.go_to(*address)
    user.view.show_tab(user.view.tabs.indexOf(user.view.source))
    return user.view.source


def find(user, text):
    user.press("Ctrl+F")
    user.type(text)
    user.press("Esc")


def type_letter(user, letter):
    """QTest has no keys beyond ASCII."""
    press = QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
    QApplication.sendEvent(user.focused(), press)


def test_typing_is_an_edit_and_broken_text_is_kept_and_asked_about(user, demo):
    path = demo.civ4.path / SPEEDS
    original = b"\xef\xbb\xbf" + path.read_bytes().replace(b"\r\n", b"\n").replace(
        b"\n", b"\r\n", 9
    )
    path.write_bytes(original)
    user.open(demo.civ4)
    source, session = source_at(user, *EPIC), user.view.session
    workspace, line = session.workspace, source.code.line

    find(user, "200")
    user.type("350")
    block = source.code.textCursor().block()
    coloured = [block.text()[at.start :][: at.length] for at in block.layout().formats()]
    assert coloured == ["<iAnarchyPercent>", "</iAnarchyPercent>"]
    user.wait_until(lambda: workspace.is_modified)
    typed = workspace.files.read(path)
    assert typed == original.replace(b"<iAnarchyPercent>200", b"<iAnarchyPercent>350", 1)
    assert (session.selection, workspace.locate(session.selection).node.text) == (EPIC, "350")
    user.press("Ctrl+Z")
    assert (workspace.is_modified, ">200<" in source.code.textCursor().block().text()) == (
        False,
        True,
    )
    user.press("Ctrl+Y", "Right")

    user.type("<")
    assert session.select(session.selection._replace(entry="GAMESPEED_QUICK"))
    broken = typed.replace(b"Percent>350<", b"Percent>350<<")
    assert (workspace.files.read(path), source.code.line) == (broken, line)
    assert (source.note.text().startswith(f"Line {line}: "), [*source.code.findings]) == (
        True,
        [line],
    )
    user.view.recovery.copy.wait()
    assert broken in next(workspace.backups.folder.glob("unsaved-*.zip")).read_bytes()
    user.answers = ["Go Back"]
    user.press("Ctrl+S")
    assert (path.read_bytes(), f"{path.name}:{line}" in user.messages[-1]) == (original, True)
    user.answers = ["Save Anyway"]
    user.press("Ctrl+S")
    assert path.read_bytes() == broken

    find(user, "350<")
    user.type("35x")
    assert session.finish_editing()
    assert session.selection[:2] == EPIC[:2]
    user.wait_until(lambda: "takes a whole number" in source.note.text())
    assert line in source.code.findings

    user.type("7")
    path.write_bytes(broken.replace(b"350<<", b"35x<") + b"<!-- theirs -->")
    user.view.disk.refresh()
    assert b">35x7<" in workspace.files.read(path)


def test_the_games_file_is_copied_and_takes_a_forums_xml_and_a_new_field(user, demo):
    user.open(demo.civ4)
    session, copy = user.view.session, demo.civ4.path / UNITS
    workspace = session.workspace
    first, *others = workspace.data.table("UnitInfo").positions
    source = source_at(user, "UnitInfo", first, "iCost")
    games, before = source.path, source.path.read_bytes()
    entry = source.code.text.partition("<UnitInfo>")[2].partition("</UnitInfo>")[0]
    post = f"[code]<UnitInfo>{entry}</UnitInfo>[/code]".replace(first, "UNIT_POSTED")
    QApplication.clipboard().setText(post.replace("\t", "\xa0 ").replace("\n", "\r\n"))
    user.press("Ctrl+V")
    assert session.finish_editing()
    assert [*workspace.data.table("UnitInfo").positions] == [first, "UNIT_POSTED", *others]
    assert (source.path, session.selection.entry) == (copy, "UNIT_POSTED")
    assert workspace.files.read(copy).count(entry.replace(first, "UNIT_POSTED").encode()) == 1
    user.type("<!-- ")
    type_letter(user, "é")
    user.type(" -->")
    assert session.finish_editing()
    assert source.code.textCursor().block().text().endswith("</UnitInfo><!-- &#233; -->")
    assert source.code.textCursor().atBlockEnd()
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (workspace.is_modified, source.path, games.read_bytes()) == (False, games, before)

    def fill_in():
        dialog = QApplication.activeModalWidget()
        dialog.tag.setText("iCost")
        verdicts.append((dialog.verdict.text(), dialog.accept_button.isEnabled()))
        dialog.tag.setText("iUpkeep")
        dialog.accept_button.click()

    verdicts = []
    when_asked(fill_in)
    source.commands.add_field.trigger()
    assert verdicts == [("UnitInfo has a field called iCost already.", False)]
    assert source.code.textCursor().block().text().strip() == "<iUpkeep>0</iUpkeep>"
    source.commands.open_schema.trigger()
    find(user, 'type="iUpkeep" minOccurs="0"')
    user.type('type="iUpkeep"')
    assert session.finish_editing()
    assert workspace.data.kind_spec("UnitInfo").child("iUpkeep").required
    user.press("Ctrl+Z")
    assert source.path == copy.with_name("UnitsSchema.xml")
    user.press("Ctrl+Z")
    assert not workspace.is_modified


def test_the_editor_gets_the_saved_file_and_its_line(user, demo, tmp_path, monkeypatch):
    started, program = [], write(tmp_path / "tools/notepad++.exe", "")
    user.open(demo.civ4)
    monkeypatch.setattr(text_editors, "installed_editors", lambda: {"Notepad++": program})
    monkeypatch.setattr(text_editors.subprocess, "Popen", lambda words, **_: started.append(words))
    source = source_at(user, "UnitInfo")
    games, line = source.path, source.code.line
    user.answers = ["Notepad++", "Copy, Save and Open"]
    user.press("F4")
    copy = demo.civ4.path / UNITS
    assert (started, copy.read_bytes()) == ([[program, f"-n{line}", str(copy)]], games.read_bytes())
    source.show_place(Place(games, 1))
    assert (source.code.isReadOnly(), "never opens" in source.note.text()) == (True, True)


def test_old_world_asks_before_it_copies_a_whole_file(user, demo):
    user.open(demo.old_world)
    source, session = source_at(user, "unit"), user.view.session
    before = source.code.text
    for answer in (None, "Make the Edit"):
        assert (source.code.text, session.workspace.is_modified) == (before, False)
        user.answers = [answer]
        user.type(" ")
        session.finish_editing()
    assert "whole copy of unit.xml" in user.messages[-1]
    assert [*session.workspace.files.edits] == [demo.old_world.path / "Infos/unit.xml"]


def test_a_scenarios_events_refuse_a_foreign_letter(user, demo):
    write(demo.civ2.path.with_name("EVENTS.TXT"), EVENTS)
    user.open(demo.civ2)
    session = user.view.session
    source = source_at(user, "event")
    path, before = source.path, source.path.read_bytes()
    find(user, "@ENDIF")
    type_letter(user, "Ж")
    assert ("has no 'Ж'" in session.refusal, source.code.changes) == (True, [])
    user.press("End", "Return")
    user.type(";")
    type_letter(user, "é")
    user.press("Ctrl+S")
    assert path.read_bytes() == before.replace(b"@ENDIF\r\n", b"@ENDIF\r\n;\xe9\r\n", 1)
    find(user, "@BEGINEVENTS")
    user.type("@BEGIN")
    user.answers = [None]
    user.press("Ctrl+S")
    assert "could not read" in user.messages[-1]


def test_text_that_a_scenario_cannot_be_shown_with_is_kept(user, demo, tmp_path):
    path = write(tmp_path / "World.CivBeyondSwordWBSave", SCENARIO.encode())
    user.open(Request(path, demo.civ4.base))
    source, workspace = source_at(user, "game"), user.view.session.workspace
    find(user, "BeginGame")
    user.type("Begin")
    user.wait_until(lambda: bool(source.typing.refusal))
    (kept,) = left_by_crashes(workspace.backups)
    assert kept.read_bytes() == SCENARIO.replace("BeginGame", "Begin").encode()
    user.view.session.finish_editing()
    assert (str(kept) in user.messages[-1], kept.exists()) == (True, True)
    assert ("BeginGame" in source.code.text, workspace.is_modified) == (True, False)


def test_a_long_file_takes_changes_far_apart_and_tab_indents(user, qtbot):
    code, text = CodeEditor(), "\n".join(f"😀 line {n}" for n in range(1, 9001))
    qtbot.addWidget(code)
    code.show()
    code.show_excerpt(Excerpt(text, 8000))
    code.set_editable(True)
    qtbot.keyClick(code, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClick(code, Qt.Key.Key_Tab)
    at = text.index("line 2\n")
    code.select(at, at + 4)
    qtbot.keyClicks(code, "ab")
    far = text.index("😀 line 8000")
    assert code.changes == [(at, at + 4, "ab"), (far, far, "\t")]
    qtbot.keyClick(code, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    assert code.selected == (0, len(text) - 1)
