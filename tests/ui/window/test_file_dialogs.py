from tests.ui.conftest import settle
from ui.widgets import dialogs
from ui.window.file_dialogs import LoadOrderDialog, NewModDialog
from ui.window.help import commands_in


def run(user, text):
    [found] = (c for _, c in commands_in(user.window.menuBar()) if c.text() == text)
    found.trigger()
    settle()


def test_a_new_mod_is_made_in_the_folder_that_is_browsed_to(user, demo, tmp_path, monkeypatch):
    def fill(dialog):
        dialog.game.setCurrentIndex(dialog.game.findData("oldworld"))
        dialog.name.setText(" ")
        assert not dialog.accept_button.isEnabled()
        dialog.name.setText("Fresh/2")
        assert not dialog.accept_button.isEnabled()
        assert dialog.objection.text() == "Windows allows no '/' in a name."
        dialog.name.setText("Fresh")
        dialog.location.browse.click()
        return dialog.accept_button.isEnabled()

    opened = []
    monkeypatch.setattr(NewModDialog, "exec", fill)
    monkeypatch.setattr(dialogs, "pick_folder", lambda *_: tmp_path)
    monkeypatch.setattr(user.window, "open", opened.append)
    run(user, "&New Mod…")
    assert [request.path for request in opened] == [tmp_path / "Fresh"]
    assert (tmp_path / "Fresh/ModInfo.xml").is_file()


def test_other_mods_reopen_the_mod_unless_the_dialog_is_cancelled(
    user, demo, tmp_path, monkeypatch
):
    def add_one(dialog):
        dialog.list.addItem(str(other))
        return answers.pop()

    other, answers = tmp_path / "Other", [True, False]
    (other / "Infos").mkdir(parents=True)
    monkeypatch.setattr(LoadOrderDialog, "exec", add_one)
    user.open(demo.old_world)
    first = user.view
    run(user, "Other &Mods…")
    assert (user.view, first.session.refusal) == (first, "")
    run(user, "Other &Mods…")
    assert user.view.session.workspace.request.mods == (other,)
