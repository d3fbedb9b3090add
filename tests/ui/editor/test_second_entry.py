from modkit.model.address import Address

EPIC = Address("GameSpeedInfo", "GAMESPEED_EPIC", "iAnarchyPercent")
QUICK = EPIC._replace(entry="GAMESPEED_QUICK")


def test_two_entries_are_edited_side_by_side_with_one_history(user, demo):
    user.open(demo.civ4)
    view = user.view
    user.press("F7")
    user.go_to(*QUICK)
    first, second = view.session, view.second.form.session
    assert (first.selection, second.selection) == (QUICK, EPIC)
    assert view.form.isVisible()
    assert not view.second.form.view.horizontalScrollBar().isVisible()

    view.second.form.setFocus()
    user.type("345")
    assert first.trials
    user.press("Ctrl+S")
    assert b">345<" in next(demo.civ4.path.rglob("CIV4GameSpeedInfo.xml")).read_bytes()
    assert (first.selection, first.trials) == (QUICK, {})

    view.second.swap.trigger()
    assert (first.selection, second.selection) == (EPIC, QUICK)
    view.second.show_entry(EPIC)
    assert view.second.form.view.currentIndex().data() == "345"
    user.press("Ctrl+Z")
    assert view.second.form.view.currentIndex().data() == "200"
