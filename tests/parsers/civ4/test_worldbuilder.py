import pytest

from parsers.civ4.worldbuilder import ScenarioFile
from parsers.errors import ParseError
from tests.modkit.games.civ4.scenarios.samples import text


def read(source, *arguments):
    return ScenarioFile(source.encode("latin-1"), *arguments)


def texts(block, line):
    """What the game takes from a line in a block of its own."""
    inner = f"Begin{block}\n{line}\nEnd{block}\n"
    outer = f"BeginPlot\n{inner}EndPlot\n" if block in ("Unit", "City") else inner
    file = read(f"BeginGame\nEndGame\n{outer}")
    return file.texts(file.blocks[block][-1])


def test_units_and_cities_lie_within_their_plot_and_keep_their_lines():
    file = read(text())
    plot, [unit], [city] = file.blocks["Plot"][0], file.blocks["Unit"], file.blocks["City"]
    assert (len(file.blocks["Player"]), plot.inner, city.plot) == (18, [unit, city], plot)
    assert file.texts(plot) == {"x": "0", "y": "0", "TerrainType": "TERRAIN_GRASS", "PlotType": "2"}
    assert file.texts(unit) == {"UnitType": "UNIT_WARRIOR", "UnitOwner": "0", "Sleep": "Sleep"}


@pytest.mark.parametrize(
    ("block", "line", "taken"),
    [
        ("Game", "speed=GAMESPEED_EPIC", {}),
        ("Game", "GameTurn = 5", {}),
        ("Game", " Speed= GAMESPEED_EPIC \r", {"Speed": " GAMESPEED_EPIC"}),
        ("Game", "# old, GameTurn=9", {"GameTurn": "9"}),
        ("Game", "GameTurn=1\nGameTurn=2", {"GameTurn": "2"}),
        ("City", "CityName=Washington, D.C.", {"CityName": "Washington"}),
        ("City", "CityName=a=b", {"CityName": "a"}),
        ("City", "CityName=a\x85", {"CityName": "a\x85"}),
        ("City", "Player12Culture=70", {"Player12Culture": "70"}),
        ("Player", "StartingY=2, StartingX=1", {"StartingX": "1", "StartingY": "2"}),
        ("Player", "StartingX=1\nStartingY=2", {}),
        ("Plot", "TeamReveal=0,3,7, ", {"TeamReveal": "0,3,7,"}),
    ],
)
def test_a_line_is_read_as_the_game_reads_it(block, line, taken):
    assert texts(block, line) == taken


@pytest.mark.parametrize("ending", ["\n", " \r\n"])
def test_every_value_lies_where_its_span_says(ending):
    file = read(text("Description= León").replace("\n", ending))
    lines = [line for blocks in file.blocks.values() for b in blocks for line in file.lines(b)]
    assert len(lines) == 1 + 3 + 17 + 3 + 2 * 3 + 2 + 5
    for line in lines:
        for value in line.values:
            assert file.data[line.start + value.start : line.start + value.end] == value.raw


def test_lines_are_numbered_far_into_a_file():
    file = read("# A remark\n" * 2000 + text())
    assert file.version[1] == b"11"
    for offset in (0, 10, 11, 4095, 4096, 4097, 21_999, len(file.data)):
        assert file.line_number(offset) == file.data[:offset].count(b"\n") + 1


@pytest.mark.parametrize(
    ("written", "page", "name"),
    [
        (b"Le\xf3n", "cp1252", "León"),
        ("León".encode(), "cp1252", "León"),
        ("Рим".encode("cp1251"), "cp1251", "Рим"),
    ],
)
def test_names_are_utf_8_if_they_can_be_and_else_in_the_code_page(written, page, name):
    file = ScenarioFile(text().encode().replace(b"Roma", written), page)
    assert file.texts(file.blocks["City"][0])["CityName"] == name


def test_a_block_without_its_end_runs_on_into_the_next():
    file = read(text().replace("EndPlayer\n", "", 2))
    assert (len(file.blocks["Player"]), file.unclosed) == (16, file.blocks["Player"][:1])


def test_stray_words_between_blocks_are_skipped():
    file = read("EndPlot\nBeginCity\nEndCity\nBeginGameplay\n" + text())
    assert [len(file.blocks[name]) for name in ("Game", "City")] == [1, 1]


@pytest.mark.parametrize(
    ("data", "cause", "line"),
    [
        (b" \r\n", "empty", None),
        (b"Version=11\n", "no BeginGame", 1),
        (b"application/json\n{}", "JSON", 1),
        ("Version=11\nBeginGame\nEndGame\n".encode("utf-16"), "UTF-16", 1),
        (b"Version=11\rBeginGame\rEndGame\r", "CR alone", 1),
        (b"Version=11\nBeginGame\n\tDescription=\0\nEndGame", "zero byte", 3),
        (b"BeginGame\nEndGame\nBeginPlot\nBeginCity\nCityName=", "BeginCity has no EndCity", 4),
        (b"BeginGame\nEndGame\nBeginPl", "cut short in the first line", 3),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_its_line(data, cause, line):
    with pytest.raises(ParseError, match=cause) as refusal:
        ScenarioFile(data)
    assert refusal.value.line == line
