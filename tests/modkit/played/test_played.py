"""A mod tried on the corpus's saves. The game's own stored values are what is expected."""

import json
from functools import cache

import pytest

import modkit
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.games.civ4.rules.catalogue import RULES
from modkit.workspace.game import Request
from tests.corpus import CIV4, CIV4_GAME, CORPUS, OLD_WORLD_GAME, cases, expected, needs_corpus

pytestmark = needs_corpus
FOLDER = CORPUS / "civ4-saves"
FILES = expected("civ4-saves/expected.json").get("files", {})
WHOLE_SAVES = [n for n, v in FILES.items() if v["kind"] == "save" and v["date_label"]]
OLD_WORLD_SAVE = """\
<Root MapWidth="2" Version="Version: 1.0.70671+Other Mod=-1" TurnScale="TURNSCALE_YEAR">
  <Team><PlayerTeam>0</PlayerTeam></Team>
  <VictoryEnabled><VICTORY_TIME /></VictoryEnabled>
  <Game><Turn>40</Turn></Game>
  <Player ID="0" Nation="NATION_ASSYRIA">
    <YieldRateHistory><YIELD_CULTURE><T40>70</T40></YIELD_CULTURE></YieldRateHistory>
  </Player>
  <City ID="0" TileID="0" Player="0">
    <Name>Assur</Name>
    <YieldProgress><YIELD_CULTURE>600</YIELD_CULTURE></YieldProgress>
    <TeamCulture><T.0>CULTURE_WEAK</T.0></TeamCulture>
  </City>
</Root>
"""


def save(start):
    return next(FOLDER.glob(f"*/{start}*"))


@cache
def stock():
    return modkit.open(CIV4_GAME)


def results(row):
    return {key: cell["result"] for key, cell in row["columns"].items()}


@pytest.fixture
def mod(tmp_path):
    modkit.new(tmp_path / "Trial", game="civ4")
    return modkit.open(tmp_path / "Trial", base=CIV4_GAME)


@cases("name", WHOLE_SAVES)
def test_the_stock_rules_give_what_the_game_stored(name):
    report = stock().preview("date", save=FOLDER / name)
    stored = open_workspace(Request(FOLDER / name, CIV4_GAME)).data.save
    assert report["result"] == results(report["save"]["game"])["date"] == FILES[name]["date_label"]
    cities = [*map(results, report["save"]["cities"])]
    assert len(cities) == FILES[name]["city_count"]
    assert [city["level"] for city in cities] == [city.level for city in stored.cities]
    # Mao's game has corporations, and Mehmed's has cities that celebrate.
    charged = [city.source.records[0]["maintenance"] for city in stored.cities]
    assert [city["city_maintenance"]["total"] for city in cities] == charged


@cases("rule", [rule.name for rule in RULES])
def test_every_rule_runs_on_a_save(rule):
    report = stock().preview(rule, save=save("churchill"))
    assert report["no_result"] is None
    assert report["save"]["conditions"].items() <= report["inputs"].items()


def test_the_human_is_chosen_and_a_given_input_overrides_the_save():
    report = stock().preview("anarchy", {"speed": "marathon"}, save=save("mehmed"))
    assert report["save"]["player"] == "player:0"
    assert report["inputs"]["speed"] == "GAMESPEED_MARATHON"
    assert "speed" not in report["save"]["conditions"]
    assert report["inputs"]["traits"] == ["TRAIT_EXPANSIVE", "TRAIT_ORGANIZED"]
    assert report["inputs"]["civics"] == 1


def test_a_name_means_the_city_or_the_empire_as_the_rule_does():
    growth, upkeep = (
        stock().preview(rule, {"player": 0}, save=save("Parrots"))["inputs"]
        for rule in ("growth_threshold", "civic_upkeep")
    )
    player = modkit.open(save("Parrots"), base=CIV4_GAME).get("player:0", "population")
    assert (growth["population"], upkeep["population"]) == (3, int(player["value"]))
    assert "CIVIC_SLAVERY" in upkeep["civics"]


def test_a_computer_player_is_discounted_by_the_difficulty_of_the_game():
    growth, research = (
        stock().preview(rule, {"player": 1}, save=save("bismark"))
        for rule in ("growth_threshold", "research_cost")
    )
    assert growth["inputs"]["handicap"] == "HANDICAP_EMPEROR"
    assert research["inputs"]["own_handicap"] == "HANDICAP_NOBLE"
    assert research["steps"][1]["text"] == "× 100% for Noble"


def test_a_save_knows_only_its_own_technologies(mod):
    """Settler's free technologies come only with a new game."""
    inputs = {"tech": "pottery", "handicap": "settler", "known": []}
    report = mod.preview("research_queue", inputs, save=save("bismark"))
    assert len(report["result"]["techs"]) == 3


def test_a_building_that_the_mod_makes_a_government_centre_brings_other_cities_nearer(mod):
    def distances(trying):
        cities = mod.preview("date", trying=trying, save=save("dutch"))["save"]["cities"]
        return [results(city)["city_maintenance"]["distance"] for city in cities]

    before, after = distances({}), distances({"BUILDING_COURTHOUSE/bGovernmentCenter": 1})
    assert all(now <= was for was, now in zip(before, after, strict=True))
    assert any(0 < now < was for was, now in zip(before, after, strict=True))


def test_a_computer_player_has_met_the_human_late_in_a_game_and_not_at_its_start():
    def has_met(name):
        return stock().preview("unit_cost", {"player": 1}, save=save(name))["inputs"]["met_human"]

    assert (has_met("Tiny"), has_met("dutch")) == (False, True)


def test_an_edit_moves_a_real_city_and_the_date(mod):
    """The first city of this save has 170 culture, and the save is on turn 86 of Normal."""
    threshold = "SpeedThresholds/SpeedThreshold[3]/iThreshold"
    mod.set("CULTURELEVEL_DEVELOPING", threshold, 200)
    mod.set("GAMESPEED_NORMAL", "GameTurnInfos/GameTurnInfo[2]/iMonthIncrement", 120)
    found = mod.preview("culture_level", save=save("bismark"))["save"]
    city, date = found["cities"][0]["columns"], found["game"]["columns"]["date"]
    assert (city["level"]["headline"], city["level"]["baseline"]["headline"]) == (
        "Fledgling",
        "Developing",
    )
    to_go = city["culture_to_next"]
    assert (to_go["result"], to_go["baseline"]["result"]) == (200 - 170, 500 - 170)
    assert city["turns_to_next"]["result"] == -(-30 // found["cities"][0]["facts"]["A turn"])
    assert (date["result"], date["baseline"]["result"]) == ("890 BC", "725 BC")


def test_a_building_or_trait_counts_once_it_is_tried(mod):
    def anarchy(trying):
        return mod.preview("anarchy", trying=trying, save=save("bismark"))["result"]

    assert anarchy({}) == 1
    assert anarchy({"BUILDING_PALACE/iAnarchyModifier": -100}) == 0
    assert anarchy({"LEADER_BISMARCK/Traits/Trait[1]/TraitType": "TRAIT_SPIRITUAL"}) == 0


def test_what_the_mod_lacks_is_named_and_gives_no_value(mod):
    mod.remove("GAMESPEED_EPIC")
    report = mod.preview("anarchy", save=save("mehmed"))
    assert "The mod lacks the save's GAMESPEED_EPIC." in report["notes"][-1]
    cell = report["save"]["players"][0]["columns"]["anarchy"]
    assert cell["result"] is None
    assert cell["baseline"]["result"] is not None


def test_an_entry_that_the_mod_inserts_does_not_shift_the_save(mod):
    mod.add("GameSpeedInfo", "GAMESPEED_CRAWL", clone="GAMESPEED_EPIC", before="GAMESPEED_EPIC")
    mod.save()
    assert mod.preview("anarchy", save=save("mehmed"))["inputs"]["speed"] == "GAMESPEED_EPIC"


def test_a_grid_keeps_the_other_conditions_of_the_save():
    report = stock().preview("anarchy", grid=["speed", "traits"], save=save("Parrots"))
    assert {"cities", "world"} <= report["save"]["conditions"].keys()
    assert "speed" not in report["save"]["conditions"]


def test_another_mod_a_header_alone_and_assumed_names_are_each_said(mod):
    report = mod.preview("anarchy", save=save("Example_v10"))
    other, header, assumed = report["notes"]
    assert other == "The save was made with PBMod_v10, not with Trial."
    assert header.startswith("Only the save's header was read")
    assert "assumed" in assumed
    assert "cities" not in report["save"]["conditions"]
    own = modkit.open(CIV4 / "mods/PBMod_v10", base=CIV4_GAME)
    assert "made with" not in str(own.preview("anarchy", save=save("Example_v10"))["notes"])


@pytest.mark.parametrize(
    ("path", "inputs", "cause"),
    [
        ("civ4-saves/saves/dutch.CivBeyondSwordSave", {"player": "77"}, "no player called 77"),
        ("civ4-saves/saves/dutch.CivBeyondSwordSave", {"player": 1, "city": 0}, "belongs to"),
        ("civ4/mods/Yezur", {}, "not a saved game"),
        ("oldworld/base", {}, "is for Old World"),
        ("nothing", {}, "no such file"),
    ],
)
def test_refusals(path, inputs, cause):
    with pytest.raises(modkit.ModkitError, match=cause):
        stock().preview("anarchy", inputs, save=CORPUS / path)


@cases("name", [n for n, v in FILES.items() if v["kind"] == "scenario" and v["date_label"]])
def test_a_scenario_serves_as_the_save(name):
    found = stock().preview("anarchy", save=FOLDER / name)["save"]
    assert len(found["cities"]) == FILES[name]["city_count"]
    assert len(found["players"]) == FILES[name]["player_count"]
    date = found["game"]["columns"]["date"]
    assert date["result"] == FILES[name]["date_label"] or "lacks" in date["notes"][0]


def test_the_command_line_from_either_side(capsys):
    mod, base = str(CIV4 / "mods/Yezur"), ["--base", str(CIV4_GAME)]
    words = ["culture_turns", "city=Beijing", *base]
    assert main(["preview", mod, *words, "--save", str(save("Mao")), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["save"]["conditions"]["culture"] == 12555
    assert main(["preview", str(save("Mao")), *words, "--mod", mod]) == 0
    assert "Beijing (city:0): speed, rate, culture" in capsys.readouterr().out
    assert main(["preview", mod, *base, "--save", str(save("Mao"))]) == 0
    assert "Shanghai" in capsys.readouterr().out


def test_an_old_world_city_under_a_changed_threshold(tmp_path):
    """Weak costs 100, Developing 500, and the time victory comes on turn 200."""
    path, game = tmp_path / "OW-game.xml", modkit.open(OLD_WORLD_GAME)
    path.write_text(OLD_WORLD_SAVE)
    report = game.preview("culture_effects", save=path)
    assert report["save"]["conditions"]["level"] == "CULTURE_WEAK"
    assert "made with Other Mod" in " ".join(report["notes"])
    assert results(report["save"]["game"])["turns_left"] == 160
    city = results(report["save"]["cities"][0])
    assert (city["level"], city["culture_to_next"], city["turns_to_next"]) == (
        "CULTURE_WEAK",
        40,
        6,
    )
    report = game.preview("date", trying={"CULTURE_WEAK/iThreshold": 50}, save=path)
    city = results(report["save"]["cities"][0])
    assert (city["level"], city["culture_to_next"]) == ("CULTURE_DEVELOPING", 490)


def test_the_games_side_keeps_the_traits_that_the_game_gives_the_leader(mod):
    mod.set("LEADER_BISMARCK", "Traits/Trait[1]/TraitType", "TRAIT_SPIRITUAL")
    report = mod.preview("anarchy", save=save("bismark"))
    assert (report["result"], report["baseline"]["result"]) == (0, 1)
    cells = mod.preview("anarchy", grid=["civics"], save=save("bismark"))["grid"]["cells"]
    assert (cells[0][0]["result"], cells[0][0]["baseline"]["result"]) == (0, 1)


def test_a_scenario_with_a_mod_has_the_mods_rules_too_and_a_save_alone_has_none(capsys):
    mod = CIV4 / "mods" / "PBMod_v10"
    words = ["--base", str(CIV4_GAME), "--json"]
    assert main(["preview", str(save("Crusades")), "anarchy", "--mod", str(mod), *words]) == 0
    assert json.loads(capsys.readouterr().out)["inputs"]["speed"] == "GAMESPEED_NORMAL"
    assert main(["preview", str(save("Tiny")), *words]) == 2
    assert "--mod" in capsys.readouterr().err


def test_an_unchanged_total_is_not_marked_for_its_changed_parts():
    """On turn 15, one city of size 1 pays nothing for the civics that all players start with."""
    project = modkit.open(CIV4 / "mods" / "Final Frontier", base=CIV4_GAME)
    human = project.preview("anarchy", save=save("churchill"))["save"]["players"][0]
    upkeep = human["columns"]["civic_upkeep"]
    assert (upkeep["headline"], upkeep["differs"]) == ("0 gold", False)
