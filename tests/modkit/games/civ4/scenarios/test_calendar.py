import pytest

import modkit
from tests.modkit.games.civ4.scenarios.samples import scenario

NORMAL, TIME = "Speed=GAMESPEED_NORMAL", "Victory=VICTORY_TIME"


@pytest.mark.parametrize(
    ("calendar", "start", "dates"),
    [
        ("DEFAULT", -4000, {1: "3960 BC", 115: "1 AD", 440: "Jan 2020", 501: "Jul 2050"}),
        ("BI_YEARLY", -3, {1: "1 BC", 2: "1 AD"}),
        ("YEARS", -1, {0: "1 BC", 1: "1 AD", 2: "1 AD", 3: "2 AD"}),
        ("TURNS", 1936, {0: "Turn 1"}),
        ("SEASONS", 1936, {0: "Winter 1936", 3: "Fall 1936", 5: "Spring 1937"}),
        ("MONTHS", -434, {0: "Jan 434 BC", 1: "Feb 433 BC", 12: "Jan 433 BC", 13: "Feb 432 BC"}),
        ("WEEKS", 1941, {5: "Week 2 Feb 1941", 208: "Week 1 May 1945"}),
    ],
)
def test_each_calendar_dates_its_turns(tmp_path, calendar, start, dates):
    project = modkit.open(scenario(tmp_path, f"Calendar=CALENDAR_{calendar}", f"StartYear={start}"))
    assert {t: project.calendar(turn=t)["turns"][0]["date_label"] for t in dates} == dates


@pytest.mark.parametrize(
    ("lines", "first", "end"),
    [
        ([NORMAL, "Era=ERA_CLASSICAL", TIME], 50, 500),
        ([NORMAL, "Era=ERA_CLASSICAL", "Calendar=CALENDAR_YEARS", "MaxTurns=10"], 50, 60),
        ([NORMAL, "Era=ERA_CLASSICAL", "GameTurn=7", "MaxTurns=10"], 7, 17),
        ([NORMAL, "GameTurn=500", TIME], 500, None),
        ([NORMAL], 0, None),
    ],
)
def test_the_first_turn_and_the_end(tmp_path, lines, first, end):
    result = modkit.open(scenario(tmp_path, *lines)).preview("game_length")["result"]
    assert (result["start_turn"], result["end_turn"]) == (first, end)


@pytest.mark.parametrize(
    ("goal", "calendar", "start", "turn", "limit"),
    [
        ("first turn June 1941, one month a turn, last turn May 1945", "MONTHS", 1941, 5, 48),
        ("from June 1941 to May 1945", "MONTHS", 1941, 5, 48),
        ("from 1000 AD to 1936", "DEFAULT", -4000, 160, 197),
        ("from 1001 to 1010", "YEARS", 1001, 0, 10),
        ("from 1900 to 1910, two years a turn", "BI_YEARLY", 1900, 0, 6),
        ("from Autumn 1936 to Spring 1937", "SEASONS", 1936, 3, 3),
        ("first Week 2 Feb 1941, one week a turn, last Week 1 May 1945", "WEEKS", 1941, 5, 204),
        ("from Week 2 Feb 1941 to Week 1 Jan 1942", "WEEKS", 1941, 5, 44),
        ("from May 433 BC, monthly, 9 turns", "MONTHS", -434, 4, 9),
    ],
)
def test_solving(tmp_path, goal, calendar, start, turn, limit):
    project = modkit.open(scenario(tmp_path, NORMAL))
    project.solve(goal, apply=True)
    report = project.inspect()
    found = [report[key] for key in ("calendar", "start_year", "turn", "max_turns")]
    assert found == [f"CALENDAR_{calendar}", start, turn, limit]
    assert project.undo()
    assert project.changes() == {}


def test_solving_keeps_the_era_from_skipping_ahead(tmp_path):
    project = modkit.open(scenario(tmp_path, NORMAL, "Era=ERA_MODERN"))
    project.solve("from 1936 to 1945, one year a turn", apply=True)
    dates = [turn["date_label"] for turn in project.calendar()["turns"]]
    assert dates == [f"{year} AD" for year in range(1936, 1947)]


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("from 1900 to 1950, five years a turn", "A turn can last"),
        ("from 1900 to 1911, two years a turn", "that last date"),
        ("from June 1941, one year a turn", "that first date"),
        ("from 1945 to 1941", "before the first"),
        ("from June 1941 to May 1941", "before the first"),
    ],
)
def test_an_impossible_goal_says_why(tmp_path, goal, reason):
    report = modkit.open(scenario(tmp_path, NORMAL)).solve(goal)
    assert report["result"] is None
    assert reason in " ".join(report["reasons"])
