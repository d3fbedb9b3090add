from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from modkit.model.address import Address
from tests.helpers import replace_in
from tests.ui.answering import when_asked
from ui.editor.change_dialogs import ChangesDialog
from ui.widgets import dialogs

WEAK = Address("culture", "CULTURE_WEAK", "iThreshold")


def open_table(user, demo):
    user.open(demo.old_world)
    user.view.session.select(WEAK)
    user.press("Ctrl+1")
    return user.view.table


def thresholds(user):
    entries = user.view.session.workspace.data.table(WEAK.kind).entries
    return [int(entry.root.text_of(WEAK.field)) for entry in entries[:3]]


def accepting(fill=lambda dialog: None):
    """Answers the next dialog, and returns a list that gets the changes which it showed."""
    shown = []

    def answer():
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, ChangesDialog)
        fill(dialog)
        shown.extend(change[1:] for change in dialog.model.shown)
        dialog.accept_button.click()
        dialog.close()

    when_asked(answer)
    return shown


def test_a_range_is_copied_pasted_and_scaled(user, demo):
    open_table(user, demo)
    user.press("Shift+Down", "Ctrl+C")
    assert QApplication.clipboard().text() == "100\n500\n"
    QApplication.clipboard().setText("1,000\r\nmany\r\n")
    user.press("Ctrl+V")
    assert "iThreshold of CULTURE_DEVELOPING" in user.view.session.refusal
    assert thresholds(user) == [100, 500, 3000]
    QApplication.clipboard().setText("1,000\r\n")
    user.press("Ctrl+V")
    shown = accepting(lambda dialog: dialog.value.setText("150"))
    user.press("Alt+3")
    assert shown == [("1000", "1500")] * 2
    assert thresholds(user) == [1500, 1500, 3000]
    user.press("Ctrl+Z")
    assert thresholds(user) == [1000, 1000, 3000]


def test_sorting_keeps_the_selected_cells(user, demo):
    table = open_table(user, demo)
    user.press("Shift+Down")
    table.view.sortByColumn(table.view.currentIndex().column(), Qt.SortOrder.DescendingOrder)
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == "500\n100\n"


def test_only_changes_are_shown_and_reverted(user, demo):
    table = open_table(user, demo)
    table.commands.only_changes.trigger()
    assert table.only_changes.isChecked()
    assert (table.model.grid.entries, table.model.grid.fields) == (
        ["CULTURE_STRONG"],
        ["", "iThreshold"],
    )
    kind = user.view.navigator.tree.currentItem()
    assert [kind.child(n).address.entry for n in range(kind.childCount())] == ["CULTURE_STRONG"]
    user.press("Ctrl+A", "Ctrl+Backspace")
    assert thresholds(user) == [100, 500, 2000]
    assert table.nothing_shown.isVisible()
    user.press("Ctrl+Z")
    user.go_to("culture", "CULTURE_STRONG", "iThreshold")
    assert thresholds(user) == [100, 500, 3000]
    user.press("Ctrl+Backspace")
    assert thresholds(user) == [100, 500, 2000]


def test_a_table_is_exported_and_imported(user, demo, tmp_path, monkeypatch):
    table, file = open_table(user, demo), tmp_path / "culture.csv"
    monkeypatch.setattr(dialogs, "pick_file", lambda *_, **__: file)
    table.commands.files.export.trigger()
    replace_in(file, '"500"', '"650"')
    shown = accepting()
    table.commands.files.import_.trigger()
    assert shown == [("500", "650")]
    assert thresholds(user) == [100, 650, 3000]
    replace_in(file, '"650"', '"lots"')
    table.commands.files.import_.trigger()
    assert "cell C3" in user.messages[-1]
