"""A save that the tests build, so that these need no corpus."""

import pytest

import modkit
from modkit.base.errors import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.games.civ4.saves.compare import compare
from modkit.model.address import Address
from modkit.model.maps import MapOptions
from modkit.workspace.game import Request
from tests.helpers import write
from tests.parsers.civ4.save.samples import SECRET, STOCK, Sample, ints


@pytest.fixture
def saved(tmp_path):
    def saved(sample=None, name="game", **changes):
        return write(
            tmp_path / f"{name}.CivBeyondSwordSave", (sample or Sample()).packed(**changes)
        )

    return saved


def data_of(path):
    return open_workspace(Request(path)).data


def keys(path):
    return [finding["key"] for finding in modkit.open(path).check()["findings"]]


def test_the_summary(saved):
    report = modkit.open(saved()).inspect()
    wanted = {"date_label": "1000 AD", "speed": "GAMESPEED_NORMAL", "turns_left": 340}
    wanted |= {"player_count": 2, "options": ["GAMEOPTION_NO_ESPIONAGE"]}
    assert {key: report[key] for key in wanted} == wanted
    assert [(p["human"], p["barbarian"], p["gold"], p["score"]) for p in report["players"]] == [
        (True, False, 36, 279),
        (False, False, 0, 120),
        (False, True, 0, 0),
    ]
    assert [(c["name"], c["culture"], c["level"]) for c in report["cities"]] == [
        ("TXT_KEY_CITY_NAME_ROME", 170.5, "CULTURELEVEL_DEVELOPING"),
        ("León", 170.5, "CULTURELEVEL_DEVELOPING"),
    ]


def test_the_overview_and_the_calendar(saved):
    game, players, _ = data_of(saved()).overview()
    assert dict(game.rows)["Turn"] == "160: 1000 AD"
    assert players.rows[0][0] == "Ann (human)"
    assert players.rows[0][3:] == ("36", "279", "1", "2 turns")
    last = modkit.open(saved()).calendar()["turns"][-1]
    assert (last["turn"], last["date_label"]) == (500, "Jan 2050")


def test_a_value_knows_its_offset_in_the_inflated_body(saved):
    sample, project = Sample(), modkit.open(saved())
    before = [sample.parts()["header"], *list(sample.sections().values())[:5]]
    gold = project.get("player:0", "gold")
    assert (gold["value"], gold["offset"]) == ("36", sum(map(len, before)) + 4 + 5 * 4)
    assert project.get("plot:1,0", "terrain")["value"] == "TERRAIN_PLAINS"
    assert project.get("city:0", "owner")["label"] == "Ann"


def test_a_plot_that_nobody_owns_is_not_given_to_the_first_player(saved):
    owner = modkit.open(saved()).get("plot:0,1", "owner")
    assert (owner["value"], owner["default"]) == (None, "")


def test_nothing_private_is_among_the_bytes_that_are_shown(saved):
    shown = data_of(path := saved()).shown_bytes(path)
    assert "León".encode("utf-16-le") in shown
    assert SECRET.encode() not in shown.replace(b"\0", b"")


def test_it_is_never_edited(saved):
    with pytest.raises(ModkitError, match="never changes"):
        modkit.open(saved()).set("player:0", "gold", 5)


def test_the_map_finds_what_it_draws(saved):
    game_map = data_of(saved()).map
    assert [label.text for label in game_map.labels(MapOptions())] == ["Rome", "León"]
    corners = game_map.outline_of(Address("city", "city:0")).corners
    assert corners == [(16, 16), (32, 16), (32, 32), (16, 32)]  # Row 0 is the southern one.
    assert [found.entry for found in game_map.things_at(0, (20, 20))] == ["city:0", "plot:1,0"]
    assert game_map.describe(0, (4, 4)) == "0, 1 · Coast"
    assert (game_map.things_at(0, (50, 4)), game_map.describe(0, (50, 4))) == ([], "")
    picture = game_map.picture(MapOptions(0, frozenset(game_map.overlays)))
    red, _, blue = picture.getpixel((4, 4))
    assert (picture.size, blue > 2 * red) == ((48, 32), True)


def test_two_saves_are_compared_with_cities_matched_by_their_plot(saved):
    cities = ((0, "León", 2, 1, 2), (1, "Antium", 1, 1, 3))
    later = saved(Sample(turn=161, gold=40, cities=cities), "later")
    texts = [change.text for change in compare(data_of(saved()), data_of(later))]
    assert "Game: date went from 1000 AD to 1010 AD" in texts
    assert "Ann: gold went from 36 to 40" in texts
    assert "Rome (Ann) was destroyed" in texts
    assert any(text.startswith("León was lost by") and text.endswith("to Ann") for text in texts)
    assert any(text.startswith("Antium") and text.endswith("was founded") for text in texts)


@pytest.mark.parametrize("table", ["Bonus", "Building", "Route"])
def test_a_body_for_other_xml_leaves_the_header(saved, table):
    path = saved(Sample(tables=STOCK | {table: STOCK[table] - 1}))
    report = modkit.open(path).inspect()
    assert (report["turn"], report["cities"], keys(path)) == (160, None, ["body-unread"])
    assert "--mod" in report["missing"]
    with pytest.raises(ModkitError, match="no city was read"):
        modkit.open(path).get("city:0")


def test_a_body_that_fits_only_in_part_is_refused_as_damaged(saved):
    with pytest.raises(ModkitError, match=r"it is damaged.*bytes are left over"):
        modkit.open(saved(body=b"".join(Sample().sections().values()) + b"\0"))


def test_what_check_finds(saved):
    assert keys(saved(Sample(mod=b"Mods\\Mine\\"))) == ["names-assumed"]
    assert set(keys(saved(Sample(civics=(0, 5, 10, 15, 99))))) == {"unknown-position"}
    core = Sample().core().replace(ints(160, 500), ints(161, 500))
    [finding] = modkit.open(saved(core=core)).check()["findings"]
    assert finding["message"].startswith("The turn is stored as 161, but the turns played make 160")
