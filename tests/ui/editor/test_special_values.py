from modkit.edits.bulk_edits import Operation
from modkit.model.address import Address
from tests.helpers import opened
from tests.modkit.games.civ4.checks.test_unusable_values import require
from ui.editor.change_dialogs import BulkEditDialog
from ui.editor.form_model import Column

COST = Address("UnitInfo", "UNIT_ARCHER", "iCost")


def with_cost(user, demo, cost):
    project = opened(demo.civ4)
    project.set(COST.entry, COST.field, cost)
    project.save()
    user.open(demo.civ4)
    user.go_to(*COST)
    return user.view.session.workspace


def test_the_form_says_what_minus_one_means(user, demo):
    with_cost(user, demo, -1)
    user.press("Ctrl+2")
    index = user.view.form.model.index_of(COST)
    assert index.siblingAtColumn(Column.UNIT).data() == "cannot be trained"


def test_the_arrow_keys_keep_to_amounts(user, demo):
    workspace = with_cost(user, demo, 5)
    user.press("F2", "PgDown", "Down", "Return")
    assert workspace.locate(COST).node.text == "1"


def test_the_dialog_counts_what_it_spares(user, demo):
    data = with_cost(user, demo, -1).data
    cells = [COST, COST._replace(entry="UNIT_WARRIOR")]
    dialog = BulkEditDialog(user.window, data, cells, Operation.ADD)
    dialog.value.setText("-20")
    assert [change[1:] for change in dialog.model.shown] == [("15", "1")]
    assert dialog.summary.text() == (
        "1 value will change. "
        "Special values stay as they are: -1 (cannot be trained) in 1 place. "
        "Stopped at the last amount that makes sense: 1 value."
    )


def test_typing_zero_fills_a_required_tag(user, demo):
    require(demo, "iLuck")
    cell = COST._replace(field="iLuck")
    user.open(demo.civ4)
    user.go_to(*cell)
    user.type("0")
    user.press("Return")
    assert user.view.session.workspace.locate(cell).node.text == "0"
