from modkit.model.address import Address
from tests.helpers import write
from ui.compare.compare_window import CompareWindow
from ui.compare.report_dialog import ReportDialog
from ui.widgets import dialogs


def test_an_effect_leads_to_the_field_that_causes_it(user, demo):
    user.open(demo.old_world)
    user.go_to("culture", "CULTURE_WEAK")
    user.press("Ctrl+Shift+D")
    window = user.view.navigation.window(CompareWindow)
    user.wait_until(lambda: not window.is_running)
    view = window.lists["Effects"]
    assert "Legendary takes 360 turns (was 260)" in view.rows.rows[1].cells[0]
    view.activated.emit(view.rows.index(1, 0))
    assert user.view.session.selection == Address("culture", "CULTURE_STRONG", "iThreshold")


def test_a_report_has_the_unsaved_edits_and_spares_other_files(user, demo, tmp_path, monkeypatch):
    def written_to(name):
        monkeypatch.setattr(dialogs, "pick_file", lambda *_, **__: tmp_path / name)
        user.click(dialog.write_button)
        assert dialog.is_running
        user.wait_until(lambda: not dialog.is_running)
        return dialog.status.text()

    user.open(demo.old_world)
    user.go_to("culture", "CULTURE_STRONG", "iThreshold")
    user.type("4000")
    user.press("Return")
    next(a for a in user.window.menus.file.actions() if "Write Report" in a.text()).trigger()
    dialog = user.view.findChild(ReportDialog)
    assert written_to("notes").endswith("notes.html")
    assert "Legendary takes 460 turns (was 260)" in (tmp_path / "notes.html").read_text("utf-8")
    assert dialog.open_button.isEnabled()
    write(tmp_path / "mine.html", "mine")
    assert "left alone" in written_to("mine.html")
    assert (tmp_path / "mine.html").read_text() == "mine"
    assert not dialog.open_button.isEnabled()
