import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from modkit.base.errors import ModkitError
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.rules.context import NoResultError, RuleContext
from modkit.solver.fields import Solver, can_solve_for
from modkit.solver.number_search import Attempt, End, Search, finished
from modkit.solver.targets import Relation, Target, TargetScale, parts_of_result, worded
from modkit.workspace.game import Request
from schemas.fields import INT32_MAX, INT32_MIN
from tests.corpus import CIV4_GAME, OLD_WORLD_GAME, needs_corpus, snapshot
from tests.helpers import opened

ANARCHY = "anarchy", "civics=2", "cities=20", "--for", "GAMESPEED_EPIC/iAnarchyPercent"


@pytest.fixture
def solve(capsys):
    def run(request, *words):
        base = ["--base", str(request.base)] if request.base else []
        status = main(["solve", str(request.path), *words, *base, "--json"])
        out, error = capsys.readouterr()
        return error if status else json.loads(out)

    return run


def ends(choice):
    return [(found["low"], found["high"]) for found in choice["ranges"]]


@cache
def rules_and_fields(game):
    workspace, found = open_workspace(Request(game)), []
    for rule in workspace.rules:
        reads = dict.fromkeys(r.address for r in workspace.preview(rule, {}, {}).edited.reads)
        if fields := [field for field in reads if can_solve_for(workspace.locate(field).spec)]:
            found.append((rule, fields))
    return workspace, found


def forwards(workspace, solver, value):
    """The result by its parts, got the way that a preview gets it, and whether it overflowed."""
    context = RuleContext(
        workspace.data, workspace.trying({solver.address: str(value)}), workspace.data
    )
    parts = {}
    with suppress(NoResultError):
        parts = dict(parts_of_result(solver.rule.compute(context, **solver.inputs).result))
    return parts, context.has_overflowed or context.rests_on_overflow


def satisfies(parts, part, relation, wanted):
    got = parts.get(part, "no result")
    if relation is Relation.EXACTLY:
        return got == wanted
    return isinstance(got, int) and (
        got <= wanted if relation is Relation.AT_MOST else got >= wanted
    )


@needs_corpus
@pytest.mark.parametrize("game", [CIV4_GAME, OLD_WORLD_GAME], ids=["civ4", "oldworld"])
@settings(max_examples=40, phases=[Phase.generate])  # Shrinking would take minutes.
@given(data=st.data())
def test_values_in_a_range_give_the_target_and_those_just_outside_do_not(game, data):
    workspace, candidates = rules_and_fields(game)
    rule, fields = data.draw(st.sampled_from(candidates))
    solver = Solver(workspace, rule, {}, data.draw(st.sampled_from(fields)))
    witness = solver.current + data.draw(st.integers(-300, 3000))
    parts, overflows = forwards(workspace, solver, witness)
    spec = workspace.locate(solver.address).spec
    assume(parts and not overflows and spec.is_amount(str(witness)))
    assume(spec.as_far_as(solver.current, witness) == witness)
    offered = [name for name in solver.parts() if type(parts.get(name, 0.0)) is not float]
    assume(offered)
    changing = [name for name in offered if solver.parts()[name]]
    part = data.draw(st.sampled_from(changing or offered))
    wanted = parts[part]
    # A year as a target stands for all its months.
    assume(not str(wanted).endswith((" AD", " BC")) or rule.name != "game_length")
    relation = data.draw(st.sampled_from(Relation)) if type(wanted) is int else Relation.EXACTLY

    hit = solver.solve(Target(worded(wanted), relation, part)).hit

    assert any(witness in span for span in hit.spans), solver.address
    assert any(hit.value in span for span in hit.spans)
    for span in hit.spans:
        for value in (span.low, span.high, data.draw(st.integers(span.low, span.high))):
            assert satisfies(forwards(workspace, solver, value)[0], part, relation, wanted)
        for value, end in ((span.low - 1, span.low_end), (span.high + 1, span.high_end)):
            if end is End.LIMIT:
                assert spec.special or not INT32_MIN <= value <= INT32_MAX
                continue
            if not spec.is_amount(str(value)):
                continue
            beyond, overflows = forwards(workspace, solver, value)
            assert overflows == (end is End.OVERFLOW)
            assert overflows or not satisfies(beyond, part, relation, wanted)


@given(top=st.integers(-50_000, 50_000), width=st.integers(0, 300))
def test_both_sides_of_a_peak_are_found(top, width):
    search = Search(lambda v: Attempt({"": -abs(v - top)}), INT32_MIN, INT32_MAX, 0)
    found = finished(search.finding("", TargetScale(Target(str(-width)), [0])))
    wanted = sorted({top - width, top + width})
    assert [(span.low, span.high) for span in found.spans] == [(v, v) for v in wanted]


@needs_corpus
def test_two_civics_at_one_turn_up_to_20_cities(solve):
    # 1 + 2 civics + 20 cities × 8% is 4 points. Ancient halves 4 × 99% to 1, and 4 × 100% to 2.
    report = solve(Request(CIV4_GAME), *ANARCHY, "--target", "1")
    (found,) = report["result"]["ranges"]
    assert report["inputs"]["speed"] == "GAMESPEED_EPIC"
    assert (found["high"], found["high_end"], found["low_end"]) == (99, "miss", "overflow")
    assert (report["result"]["value"], report["result"]["text"]) == (99, "99 or less")


@needs_corpus
def test_legendary_on_turn_120(solve):
    # At 30 a turn that is 3,571 to 3,600 culture, of which the first two levels take 600.
    words = "culture_turns", "rate=30", "--for", "CULTURE_STRONG/iThreshold", "--target", "120"
    assert ends(solve(Request(OLD_WORLD_GAME), *words)["result"]) == [(2971, 3000)]


@needs_corpus
def test_a_result_that_is_stepped_over_has_a_neighbour_on_each_side(solve):
    # Marathon doubles the base, so 15 turns cannot be had.
    words = "golden_age_length", "speed=marathon", "--for", "GOLDEN_AGE_LENGTH", "--target", "15"
    report = solve(Request(CIV4_GAME), *words)
    assert report["result"] is None
    assert {near["gives"]: ends(near) for near in report["nearest"]} == {
        "14": [(7, 7)],
        "16": [(8, 8)],
    }


@needs_corpus
def test_a_date_and_a_keyed_row(solve):
    game = Request(CIV4_GAME)
    words = "date", "turn=10", "--for", "START_YEAR", "--target", "1000 BC"
    assert ends(solve(game, *words)["result"]) == [(-1400, -1400)]  # Ten turns of 40 years.
    field = "CULTURELEVEL_LEGENDARY/SpeedThresholds/GAMESPEED_EPIC"
    report = solve(game, "culture_turns", "rate=100", "--for", field, "--target", "300")
    assert ends(report["result"]) == [(29_901, 30_000)]


def test_apply_is_an_ordinary_edit(solve, demo):
    report = solve(demo.civ4, *ANARCHY, "--at-most", "1", "--apply")
    mod = opened(demo.civ4)
    assert mod.get("GAMESPEED_EPIC", "iAnarchyPercent")["value"] == str(report["applied"])
    assert mod.preview("anarchy", report["inputs"])["result"] == 1


def test_the_nearest_is_applied_only_on_request(solve, demo):
    before = snapshot(demo.folder)
    assert "--nearest" in solve(demo.civ4, *ANARCHY, "--target", "5000", "--apply")
    assert snapshot(demo.folder) == before
    report = solve(demo.civ4, *ANARCHY, "--target", "5000", "--apply", "--nearest")
    mod = opened(demo.civ4)
    cap = mod.get("MAX_ANARCHY_TURNS", "value")["value"]
    assert mod.preview("anarchy", report["inputs"])["result"] == int(cap)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("anarchy", "needs a field and a target"),
        ("anarchy --target 1", "needs a field and a target"),
        ("anarchy --for GAMESPEED_EPIC/Description --target 1", "not a whole number"),
        ("anarchy --for GAMESPEED_EPIC/iGoldenAgePercent --target 1", "does not read"),
        ("anarchy speed=quick --for GAMESPEED_EPIC/iAnarchyPercent --target 1", "does not read"),
        ("anarchy --for GAMESPEED_EPIC/iAnarchyPercent --target soon", "is a number"),
        ("anarchy --for GAMESPEED_EPIC/iAnarchyPercent --target 1 --part x", "one value"),
        ("game_length --for START_YEAR --target 1", "start_date, end_date"),
    ],
)
def test_bad_questions(solve, demo, words, message):
    assert message in solve(demo.civ4, *words.split())


def test_names_have_no_order():
    with pytest.raises(ModkitError, match="needs a number or a date"):
        TargetScale(Target("poor", Relation.AT_MOST), ["CULTURELEVEL_POOR"])


def test_a_date_that_has_wrapped_is_no_hit(demo, solve):
    # Turn 6 is month 23,297 + 6 × 3 - 1, which is Nov 1942.
    words = "date", "turn=6", "--for", "scenario/increment"
    assert ends(solve(demo.civ2, *words, "--target", "Nov 1942")["result"]) == [(-3, -3)]
    # 23,296 + 6 × 1,578 is the last month that fits.
    later = solve(demo.civ2, *words, "--at-least", "Nov 1942")["result"]["ranges"]
    assert (later[0]["low"], later[0]["low_end"]) == (-1578, "overflow")
    assert len(later) == 2


def test_the_part_that_the_headline_shows_needs_no_naming(demo, solve):
    # Equal strengths have even odds.
    words = "combat_odds", "defender=9", "--for", "UNIT_SWORDSMAN/iCombat", "--target", "50%"
    report = solve(demo.civ4, *words)
    assert (report["part"], report["unit"]) == ("odds", "thousandths")
    assert ends(report["result"]) == [(9, 9)]


@needs_corpus
def test_civic_upkeep_is_solved_for_all_civics_together():
    # Bureaucracy is 12 before the difficulty. Slavery is 50 ▷ 12 + 9 ▷ 50 = 10. Those make 10 + 9.
    workspace = open_workspace(Request(CIV4_GAME))
    empire = {"civics": "bureaucracy,slavery", "population": 60, "cities": 10}
    field = Address("HandicapInfo", "HANDICAP_NOBLE", "iCivicUpkeepPercent")
    answer = Solver(workspace, workspace.rule("civic_upkeep"), empire, field).solve(Target("19"))
    assert str(answer.hit) == "90 to 91"


@needs_corpus
def test_civics_of_one_option_have_no_total_to_solve_for(solve):
    rivals = "civic_upkeep", "civics=bureaucracy,vassalage", "population=60", "cities=10"
    words = *rivals, "--for", "HANDICAP_NOBLE/iCivicUpkeepPercent", "--target", "10"
    for part in ((), ("--part", "total")):
        refusal = solve(Request(CIV4_GAME), *words, *part)
        assert "has no total" in refusal
        assert "a player holds only one civic of each" in refusal
    # Each is still priced alone: 12 × 84% is 10.08, and 12 × 92% is 11.04.
    alone = solve(Request(CIV4_GAME), *words, "--part", "bureaucracy")
    assert ends(alone["result"]) == [(84, 91)]
