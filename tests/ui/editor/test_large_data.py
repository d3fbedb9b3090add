"""What the window does otherwise for a large mod, tried on small ones."""

import gc
import weakref

import pytest
from PySide6.QtCore import Qt

from modkit.workspace.excerpts import Excerpt
from ui.app.collector import CycleCollector
from ui.editor.code_view import CodeView
from ui.widgets.building import running_application


def test_a_long_file_is_held_in_stretches_under_its_own_line_numbers(user, qtbot):
    def top_line():
        block = code.firstVisibleBlock()
        assert block.text() == f"line {code.line_of(block)}"
        return code.line_of(block)

    code = CodeView()
    qtbot.addWidget(code)
    code.show()
    code.show_excerpt(Excerpt("\n".join(f"line {n}" for n in range(1, 20_001)), 9000))
    assert (code.textCursor().block().text(), code.blockCount()) == ("line 9000", 4000)
    bar = code.verticalScrollBar()
    bar.setValue(bar.maximum())
    reached = top_line()
    user.wait_until(lambda: bar.value() < bar.maximum())
    assert top_line() == reached
    qtbot.keyClick(code, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    assert code.textCursor().block().text() == "line 20000"


def test_an_edit_does_not_list_a_plain_tables_rows_again(user, demo):
    user.open(demo.civ4)
    session, model = user.view.session, user.view.table.model
    before = model.layout
    session.queue_value(session.selection, "42")
    assert session.finish_editing()
    assert model.layout.data is not before.data
    assert (model.layout.ids is before.ids, model.layout.rows is before.rows) == (True, True)


@pytest.mark.parametrize("game", ["civ4", "old_world"])
def test_outdated_data_is_freed_without_a_search_for_cycles(user, demo, game, request):
    user.open(getattr(demo, game))
    session, views = user.view.session, []
    request.addfinalizer(gc.enable)
    gc.disable()
    for text in ("41", "42", "43"):
        session.queue_value(session.selection, text)
        assert session.finish_editing()
        views.append(weakref.ref(session.workspace.data))
    assert views[0]() is None


def test_cycles_are_searched_for_when_another_program_comes_to_the_front(user, request):
    def cycle():
        pass

    usual = gc.get_threshold()
    request.addfinalizer(lambda: gc.set_threshold(*usual))
    CycleCollector(user.window, user.window.outdated)
    cycle.itself, left = cycle, weakref.ref(cycle)
    gc.collect()  # Now it is old, and only a full search finds it.
    del cycle
    user.window.outdated.emit()
    assert left() is not None
    running_application().applicationStateChanged.emit(Qt.ApplicationState.ApplicationInactive)
    assert left() is None
