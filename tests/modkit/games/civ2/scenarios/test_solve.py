import pytest
from hypothesis import given
from hypothesis import strategies as st

import modkit
from modkit import ModkitError
from modkit.rules.months import MONTHS
from tests.corpus import CIV2, needs_corpus


def numbers(found):
    return found["increment"], found["start"], found["max_turns"]


@pytest.mark.parametrize(
    ("turn", "goal", "wanted"),
    [
        (1, "first turn June 1941, one month a turn, last turn May 1945", (-1, 23297, 49)),
        (1, "from Jun 1940 to Oct 1947 at 2 months per turn", (-2, 23284, 46)),
        (0, "first=278 BC step=1 year last=29 BC", (1, -277, 250)),
        (1, "start 1900, five years", (5, 1896, 49)),
        (1, "start 1900, five years, no limit", (5, 1896, 0)),
        (1, "first turn June 1941, one month a turn, 48 turns", (-1, 23297, 49)),
        (1, "twelve turns from 22 June 1941, monthly", (-1, 23297, 13)),
        (1, "first turn 4,000 BC, twenty-five years a turn", (25, -4024, 49)),
        (1, "first turn 4,000 BC, a hundred and fifty years a turn", (150, -4149, 49)),
        (1, "first turn Jan 1941, half a year a turn", (-6, 23287, 49)),
        (1, "first turn Jan 1941, 2 turns a year", (-6, 23287, 49)),
        (1, "first turn Jan 1941, each turn lasts two and a half years", (-30, 23263, 49)),
        (1, "from 1941 yearly to 1945", (1, 1941, 6)),
        (1, "first January 44 B.C., monthly, last December 44 BC", (-1, -539, 13)),
        (1, "first June 1941, a year a turn, last 1945", (-12, 23286, 6)),
    ],
)
def test_exact(scenario, turn, goal, wanted):
    scenario.patch(turn=turn)
    assert numbers(scenario.open().solve(goal)["result"]) == wanted


@pytest.mark.parametrize(
    ("goal", "reason", "nearest"),
    [
        (
            "first June 1941, 2 months, last May 1945",
            "between Apr 1945 and Jun 1945",
            (-2, 23296, 25),
        ),
        ("first 4 AD, 5 years", "needs a start of 0", (5, 1, 49)),
        ("first June 1941, one week a turn", "at least one month", (-1, 23297, 49)),
        ("first Jan 3000, 1 month", "to Jul 2730", (-1, 32766, 2)),
        ("first Jan 2730, 1 month, last Jan 2731", "allow 7 turns", (-1, 32760, 8)),
        ("first Jan 2730, 1 month", "allow 7 turns", (-1, 32760, 8)),
        ("first 1945, 1 year, last 1941", "before the first", (1, 1945, 2)),
    ],
)
def test_why_not_and_the_nearest(scenario, goal, reason, nearest):
    found = scenario.open().solve(goal)
    assert (found["result"], numbers(found["nearest"])) == (None, nearest)
    assert reason in found["reasons"][0]


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("first 1941, one year a turn, or thereabouts", "^'or thereabouts' is not understood"),
        ("every other month from June 1941", "^'every other' is not understood"),
        ("first 1941, one year a turn, last 1945, 9 turns", "says twice when it ends"),
        ("first 1941, 0 turns a year", "how long a turn is"),
    ],
)
def test_a_goal_is_refused_in_its_own_words(scenario, goal, reason):
    with pytest.raises(ModkitError, match=reason):
        scenario.open().solve(goal)


@needs_corpus
def test_the_limit_stays_unless_an_end_is_given():
    found = modkit.open(CIV2 / "classic/ww1/WW1.SCN").solve("first turn Aug 1914, one month a turn")
    assert (numbers(found["result"]), found["result"]["last_date"]) == ((-1, 22975, 66), "Dec 1919")


@needs_corpus
def test_an_ordinary_game_has_no_calendar_to_solve():
    with pytest.raises(ModkitError, match="an ordinary game"):
        modkit.open(CIV2 / "mge/saves/Lo_Auto2.SAV").solve("first 1941, one year a turn")


def test_whatever_is_applied_gives_the_promised_dates_and_no_error(scenario):
    @given(
        st.integers(0, 200),
        st.integers(1, 3000),
        st.integers(0, 11),
        st.integers(1, 40),
        st.integers(0, 400),
    )
    def check(turn, year, month, step, years):
        project = scenario.open()
        project.set("game", "turn", turn)
        goal = f"first {MONTHS[month]} {year}, {step} months, last {MONTHS[month]} {year + years}"
        report = project.solve(goal, apply=True, nearest=True)
        found = report["result"] or report["nearest"]
        labels = [row["date_label"] for row in project.calendar()["turns"]]
        assert (labels[0], labels[-2], len(labels) - 1) == (
            found["first_date"],
            found["last_date"],
            found["turns"],
        )
        if report["result"]:
            assert (labels[0], labels[-2]) == tuple(
                f"{MONTHS[month][:3]} {y}" for y in (year, year + years)
            )
        keys = {f["key"] for f in project.check()["findings"] if f["severity"] == "error"}
        assert keys == set()

    check()
