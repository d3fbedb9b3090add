from modkit.games.catalogue import open_workspace
from modkit.jobs.surveys import changes_by_kind, fields_by_kind
from tests.helpers import replace_in


def test_a_new_identifier_counts_as_one_entry_added_and_one_removed(demo):
    file = next(demo.civ4.path.rglob("CIV4GameSpeedInfo.xml"))
    replace_in(file, ">GAMESPEED_QUICK<", ">GAMESPEED_BRISK<")
    counted = [*changes_by_kind(open_workspace(demo.civ4))]
    assert counted == [("GameSpeedInfo", 1, 1, 1, ["GAMESPEED_BRISK"])]


def test_a_field_within_a_list_leads_to_that_list(demo):
    names = [name for names in fields_by_kind(open_workspace(demo.civ4)) for name in names]
    places = [(name.kind, name.top) for name in names if name.tag == "iMonthIncrement"]
    assert places == [("GameSpeedInfo", "GameTurnInfos")]
