import io
from itertools import accumulate

import pytest

from parsers.civ4.save import layout
from parsers.civ4.save.body import Body, LayoutError
from parsers.civ4.save.file import SaveFile, text_of
from schemas.civ4 import stock_saves
from tests.parsers.civ4.save.samples import SECRET, STOCK, Sample, ints

SAMPLE = Sample()
SECTIONS = SAMPLE.sections()
FILE = SaveFile(SAMPLE.packed())
BODY = Body(FILE, SAMPLE.counts, 19)


def mismatch(sections=SECTIONS, counts=SAMPLE.counts):
    with pytest.raises(LayoutError) as caught:
        Body(SaveFile(SAMPLE.packed(body=b"".join(sections.values()))), counts, 19)
    return caught.value


def with_number(at, value):
    return {"all": FILE.data[FILE.body_start : at] + ints(value) + FILE.data[at + 4 :]}


def test_the_built_in_counts_are_the_stock_games():
    assert SAMPLE.counts == stock_saves.COUNTS


@pytest.mark.parametrize(
    "sample",
    [
        SAMPLE,
        Sample(is_old=True),
        Sample(slots=53),
        Sample(civics=(0,) * 7, tables={name: count + 2 for name, count in STOCK.items()}),
    ],
    ids=["stock", "old flags", "more slots", "more entries"],
)
def test_every_section_is_found_where_it_was_put(sample):
    file, sections = SaveFile(sample.packed()), sample.sections()
    starts = accumulate(map(len, sections.values()), initial=file.body_start)
    body = Body(file, sample.counts, sample.slots)
    assert body.sections == dict(zip(sections, starts, strict=False))
    assert (body.game["start_year"], body.players[0]["gold"]) == (-4000, 36)


def test_the_game_and_the_map():
    wanted = {"elapsed_turns": 160, "start_turn": 0, "city_count": 2, "handicap": 4, "victory": -1}
    assert {name: BODY.game[name] for name in wanted} == wanted
    assert BODY.game.numbers("score")[:3] == (279, 120, 0)
    assert [BODY.map[name] for name in ("map_width", "map_height", "wrap_x", "wrap_y")] == [
        3,
        2,
        1,
        0,
    ]
    assert [plot["owner"] for plot in BODY.plots] == [-1, 0, -1, -1, -1, 1]
    wanted = {"plot_type": 2, "terrain": 1, "feature": 4, "bonus": 7, "improvement": 3, "route": 0}
    wanted |= {"north_of_river": 1, "west_of_river": 0, "area": 1}
    assert {name: BODY.plots[4][name] for name in wanted} == wanted


def test_a_team_a_player_and_a_city():
    team, player, [city] = BODY.teams[0], BODY.players[0], BODY.players[1].parts["cities"]
    assert (team.numbers("met")[:3], team.numbers("techs")[:3]) == ((1, 1, 0), (0, 1, 0))
    wanted = {"population": 4, "golden_age_turns": 6, "anarchy_turns": 2, "anarchy_cap": 100}
    wanted |= {"revolution_wait": 5, "capital": 8192, "alive": 1, "era": 2}
    assert {name: player[name] for name in wanted} == wanted
    assert (player.numbers("civics"), len(player.parts["units"])) == ((0, 5, 10, 15, 20), 3)
    wanted = {"x": 2, "y": 1, "founded": 12, "population": 2, "occupation_turns": 1, "level": 3}
    assert {name: city[name] for name in wanted} == wanted
    assert (text_of(city, "name"), city.numbers("culture")[:2]) == ("León", (0, 17_050))
    assert city.offset("culture", 1) - city.starts[0] == 645 + 4


def test_construct_itself_parses_what_the_scanner_finds():
    for description, section in (
        (layout.game(SAMPLE.counts, 19), "game"),
        (layout.team(SAMPLE.counts, 19)[19], "teams"),
        (layout.player(SAMPLE.counts, 19)[19], "players"),
    ):
        parsed = description.parse_stream(stream := io.BytesIO(SECTIONS[section]))
        assert stream.read() == b""
    assert (parsed[0].gold, parsed[1].cities[0].x) == (36, 2)


def test_the_script_spans_cover_all_script_data():
    scripts = [FILE.data[span][4:] for span in BODY.script_spans()]
    assert scripts.count(SECRET.encode()) == 1 + 19 + 2 + 3  # Game, players, cities and units.
    assert scripts[1:7] == [b"", b"S", b"SS"] * 2


@pytest.mark.parametrize("table", SAMPLE.counts)
def test_one_entry_more_in_any_table_does_not_fit(table):
    error = mismatch(counts=SAMPLE.counts | {table: SAMPLE.counts[table] + 1})
    assert not error.is_midway


@pytest.mark.parametrize(
    ("section", "part"),
    [
        ("game", "the section 'game'"),
        ("map", "the section 'map'"),
        ("plots", "plot 5"),
        ("areas", "the section 'areas'"),
        ("teams", "team 18"),
        ("players", "player 18"),
        ("statistics", "the section 'statistics'"),
    ],
)
def test_a_cut_in_any_section_is_named(section, part):
    names = [*SECTIONS][: [*SECTIONS].index(section)]
    error = mismatch({name: SECTIONS[name] for name in names} | {section: SECTIONS[section][:-1]})
    assert part in str(error)
    assert 0 <= error.offset - BODY.sections[section] < len(SECTIONS[section])


@pytest.mark.parametrize(
    ("record", "field", "value", "cause", "is_midway"),
    [
        (BODY.map, "map_width", 0, "'map', where the size is absurd", False),
        (BODY.map, "map_height", 100_000, "'map', where the size is absurd", False),
        (BODY.plots[0], "x", 1, "plot 0, where its place is wrong", False),
        (BODY.plots[3], "x", 1, "plot 3, where its place is wrong", True),
        (BODY.teams[1], "id", 7, "team 1, where its number is wrong", False),
        (BODY.teams[2], "id", 7, "team 2, where its number is wrong", True),
        (BODY.players[5], "id", 7, "player 5, where its number is wrong", True),
    ],
)
def test_a_record_that_is_out_of_step_is_refused(record, field, value, cause, is_midway):
    error = mismatch(with_number(record.offset(field), value))
    assert cause in str(error)
    assert (error.offset, error.is_midway) == (record.starts[0], is_midway)


@pytest.mark.parametrize("field", ["script", "cities"])
@pytest.mark.parametrize("count", [-1, 2**31 - 1])
def test_an_absurd_count_is_refused_and_not_quoted(field, count):
    at = BODY.players[0].offset(field)
    error = mismatch(with_number(at, count))
    assert str(error).endswith("player 0, where a count is larger than what follows can hold")
    assert error.offset in (at, at + 4)


def test_a_city_must_belong_to_the_player_that_holds_it():
    error = mismatch(with_number(BODY.players[1].parts["cities"][0].offset("owner"), 0))
    assert "player 1, where a city has another owner" in str(error)


def test_no_byte_may_be_left_over():
    error = mismatch(SECTIONS | {"more": b"\0"})
    assert "bytes are left over" in str(error)
    assert error.is_midway
