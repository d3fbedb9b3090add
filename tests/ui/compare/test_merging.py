import shutil

from PySide6.QtWidgets import QDialog

from tests.corpus import snapshot
from tests.helpers import replace_in
from ui.compare.merge_dialog import FoldersDialog, ReviewDialog

CHANGES = "Infos/culture-change.xml"
THRESHOLD = "<iThreshold>3000</iThreshold>"


def test_conflicts_are_chosen_one_by_one_and_the_merge_is_one_unsaved_step(
    user, demo, tmp_path, monkeypatch
):
    mine = demo.old_world.path
    replace_in(mine / CHANGES, THRESHOLD, "<iA>1</iA><iB>1</iB><iC>1</iC>")
    old, new = (shutil.copytree(mine, tmp_path / name) for name in ("old", "new"))
    replace_in(mine / CHANGES, "<iA>1</iA><iB>1</iB>", "<iA>2</iA><iB>2</iB>")
    replace_in(new / CHANGES, "<iA>1</iA><iB>1</iB><iC>1</iC>", "<iA>3</iA><iB>3</iB><iC>3</iC>")
    before = snapshot(mine)

    def choose_folders(dialog):
        dialog.old.setText(f'"{old}"')
        dialog.new.setText(str(tmp_path / "missing"))
        user.click(dialog.accept_button)
        assert "missing" in dialog.objection.text()
        dialog.new.setText(str(new))
        user.click(dialog.accept_button)
        return dialog.result()

    def review(dialog):
        dialog.show()
        dialog.activateWindow()
        user.wait_until(dialog.isActiveWindow)
        shown = [box.toPlainText() for box in dialog.conflicts.sources]
        assert [text.splitlines()[-1] for text in shown] == [f"<iA>{n}</iA>" for n in (1, 2, 3)]
        user.press("Alt+T")
        user.wait_until(lambda: len(dialog.conflicts.choices) == 1)
        assert not dialog.accept_button.isEnabled()
        user.press("Alt+M")
        user.wait_until(dialog.accept_button.isEnabled)
        user.press("Return")
        assert dialog.result() == QDialog.DialogCode.Accepted
        return dialog.result()

    monkeypatch.setattr(FoldersDialog, "exec", choose_folders)
    monkeypatch.setattr(ReviewDialog, "exec", review)
    user.open(demo.old_world)
    [merge] = (a for a in user.window.menus.file.actions() if a.text() == "Merge &Upstream…")
    merge.trigger()
    workspace = user.view.session.workspace
    assert b"<iA>3</iA><iB>2</iB><iC>3</iC>" in workspace.files.read(mine / CHANGES)
    assert snapshot(mine) == before
    user.press("Ctrl+Z")
    assert not workspace.is_modified
