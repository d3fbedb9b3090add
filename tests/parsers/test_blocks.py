from hypothesis import given
from hypothesis import strategies as st

from parsers.blocks import cut_into_blocks
from tests.modkit.games.civ2.samples import events
from tests.modkit.games.civ4.scenarios.samples import text

LINES = ["BeginPlot", "EndPlot", "BeginCity", "EndCity", "@IF", "@ENDIF", "x=1,y=2", "", "Raft, 2"]


def cut(source):
    return cut_into_blocks(source.splitlines(keepends=True))


def keys(block):
    return [inner.key for inner in block.inner]


def test_a_scenarios_blocks_go_by_their_slot_or_their_position():
    whole = cut(text())
    players = [f"Player {slot}" for slot in range(18)]
    assert keys(whole) == ["Version", "Game", *players, "Map", "Plot 0,0", "Plot 1,0"]
    *_, unit, city, _ = whole.inner[-2].inner
    assert [(block.title, block.key) for block in (unit, city)] == [("Unit", ""), ("City", "City")]


def test_a_row_of_a_list_goes_by_its_value_and_any_other_setting_by_its_key():
    [city] = cut("BeginCity\n CityName=Roma\n ReligionType=RELIGION_TAOISM\r\nEndCity").inner
    assert keys(city) == ["", "CityName", "ReligionType=RELIGION_TAOISM", ""]


def test_events_are_numbered_and_rows_named_but_neither_has_a_key():
    whole = cut(events("TURN", "RANDOMTURN").lower() + "Raft, Alp, 2\n")
    titles = [block.title for block in whole.inner if block.title]
    assert titles == ["@beginevents", "Event 1", "Event 2", "@endevents", "Raft"]
    assert set(keys(whole)) == {""}


def test_the_lines_of_a_block_that_is_never_closed_stay_loose():
    assert keys(cut("BeginPlot\nx=1,y=2\nBeginCity\nEndCity\nEndMap\n")) == ["", "x", "City", ""]


@given(st.lists(st.sampled_from(LINES)).map("\r\n".join))
def test_the_blocks_make_up_the_text_however_untidy(source):
    def leaves(block):
        return "".join(map(leaves, block.inner)) if block.inner else block.text

    whole = cut(source)
    assert whole.text == leaves(whole) == source
