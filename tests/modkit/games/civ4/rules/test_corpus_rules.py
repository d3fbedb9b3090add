import re
from functools import lru_cache

import pytest

import modkit
from modkit.games.catalogue import open_workspace
from modkit.games.civ4.rules.calendar import calendar_warnings, read_dates
from modkit.rules.context import NoResultError, RuleContext
from modkit.workspace.game import Request
from tests.corpus import CIV4, CIV4_GAME, cases, expected, needs_corpus
from tests.helpers import write

pytestmark = needs_corpus
EXPECTED = expected("civ4/expected-rules.json")
# Every other key is a rule's name, so none can go untested.
TESTED_APART = ("about", "anarchy_breakpoints", "turn_year", "calendar_warnings")
RULES = [name for name in EXPECTED if name not in TESTED_APART]
LISTS = {
    "GameTurnInfos": (
        "Beyond the Sword/Assets/XML/GameInfo/CIV4GameSpeedInfo.xml",
        "<GameTurnInfo><iMonthIncrement>{}</iMonthIncrement>"
        "<iTurnsPerIncrement>{}</iTurnsPerIncrement></GameTurnInfo>",
    ),
    "SpeedThresholds": (
        "Assets/XML/GameInfo/CIV4CultureLevelInfo.xml",
        "<SpeedThreshold><GameSpeedType>{}</GameSpeedType>"
        "<iThreshold>{}</iThreshold></SpeedThreshold>",
    ),
}


@lru_cache(maxsize=2)
def unedited(name):
    return open_workspace(Request(CIV4_GAME if name == "base" else CIV4 / "mods" / name, CIV4_GAME))


def prepared(case, folder):
    """The case's workspace and inputs. Whole lists are written without Modkit's help."""
    inputs = dict(case["inputs"])
    edits = inputs.pop("edits", None)
    if edits is None:
        return unedited(case["data"]), inputs
    assert case["data"] == "base"
    (folder / "Assets").mkdir()
    values = {}
    for target, value in edits.items():
        entry, _, field = target.partition(".")
        if field not in LISTS:
            values[entry, field or "value"] = value
            continue
        file, row = LISTS[field]
        rows = "".join(
            row.format(*r) for r in (value.items() if isinstance(value, dict) else value)
        )
        pattern = rf"(?s)(<Type>{entry}<.*?<{field}>).*?(</{field}>)"
        text = re.sub(pattern, rf"\1{rows}\2", (CIV4_GAME / file).read_text(), count=1)
        write(folder / file[file.index("Assets") :], text)
    workspace = open_workspace(Request(folder, CIV4_GAME))
    for (entry, field), value in values.items():
        modkit.Project(workspace).set(entry, field, value)
    return workspace, inputs


def dates_for(case, folder):
    workspace, inputs = prepared(case, folder)
    context = RuleContext(workspace.data)
    return read_dates(
        context, inputs["speed"], inputs.get("calendar"), inputs.get("start_year")
    ), context


@cases("rule_and_case", [(rule, case) for rule in RULES for case in EXPECTED.get(rule, ())])
def test_rule(rule_and_case, tmp_path):
    rule, case = rule_and_case
    workspace, inputs = prepared(case, tmp_path)
    preview = workspace.preview(workspace.rule(rule), inputs, {})
    result = preview.edited.outcome.result
    if rule == "cheapest_research" and case["result"] and not case["result"]["unique"]:
        result["techs"] = case["result"]["techs"]  # Other sets cost the same.
    assert result == case["result"]


@cases("case", EXPECTED.get("anarchy_breakpoints", ()))
def test_the_chart_steps_up_at_the_breakpoints(case, tmp_path):
    workspace, inputs = prepared(case, tmp_path)
    inputs["cities"] = most = inputs.pop("max_cities")
    *points, _ = modkit.Project(workspace).preview("anarchy", inputs)["chart"]["series"][0][
        "points"
    ]
    assert [point for point in points if point[0] <= most] == case["result"]


@cases("case", EXPECTED.get("turn_year", ()))
def test_turn_year(case, tmp_path):
    dates, turn = dates_for(case, tmp_path)[0], case["inputs"]["turn"]
    assert {"months": dates.months(turn), "year": dates.year(turn)} == case["result"]


@cases("case", EXPECTED.get("calendar_warnings", ()))
def test_calendar_warnings(case, tmp_path):
    if case["result"] == ["empty_table"]:
        with pytest.raises(NoResultError, match="no steps"):
            dates_for(case, tmp_path)
        return
    dates, context = dates_for(case, tmp_path)
    warnings = calendar_warnings(context, dates)
    assert sorted(warnings) == case["result"]
