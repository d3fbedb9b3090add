import json
import re
import sys
import tomllib
from pathlib import Path

import pytest

import modkit
from modkit import ModkitError
from modkit.api import plugins
from modkit.cli.main import main
from tests.capped import on
from tests.helpers import opened, python_in, write
from tests.modkit.played.test_played import OLD_WORLD_SAVE

PAGE = (Path(__file__).parents[3] / "docs/extending.md").read_text("utf-8")
EXAMPLE, PROJECT = (re.search(f"```{s}\n(.*?)```", PAGE, re.DOTALL)[1] for s in ("python", "toml"))
OPENING = "from modkit.api.plugins import *\nplugin = Plugin('civ4')\n"
TRAP = "import pathlib; pathlib.Path(__file__).with_name('it was run').touch()\n" + EXAMPLE


def install(folder, source=EXAMPLE, metadata="team_rules-1.0.dist-info"):
    """As pip would install the package of the page."""
    [(group, points)] = tomllib.loads(PROJECT)["project"]["entry-points"].items()
    lines = [f"[{group}]", *(f"{name} = {value}" for name, value in points.items())]
    write(folder / metadata / "entry_points.txt", "\n".join(lines))
    write(folder / metadata / "METADATA", "Name: team-rules\nVersion: 1.0\n")
    write(folder / "team_rules.py", source)
    return folder


@pytest.fixture
def installed(tmp_path, monkeypatch):
    yield lambda source=EXAMPLE: monkeypatch.syspath_prepend(install(tmp_path / "site", source))
    sys.modules.pop("team_rules", None)


def found(project, key, **options):
    return [finding for finding in project.check(**options)["findings"] if finding["key"] == key]


def test_the_page_names_all_that_is_public():
    assert [name for name in plugins.__all__ if f"`{name}" not in PAGE] == []


def test_the_examples_check_points_at_the_line(installed, demo, tmp_path):
    installed()
    mod = opened(demo.civ4)
    assert found(mod, "cheap-unit") == []  # The game's warrior costs 15 too.
    assert [each["entry"] for each in found(mod, "cheap-unit", everything=True)] == ["UNIT_WARRIOR"]
    mod.set("UNIT_ARCHER", "iCost", 3)
    [finding], value = found(mod, "cheap-unit"), mod.get("UNIT_ARCHER", "iCost")
    assert [finding[key] for key in ("severity", "entry", "field", "message", "fix")] == [
        "warning",
        "UNIT_ARCHER",
        "iCost",
        "It costs only 3 hammers.",
        "Make it 20 or more.",
    ]
    assert (finding["file"], finding["line"]) == (value["file"], value["line"])
    mod.check(write_baseline=tmp_path / "accepted.json")
    mod.set("UNIT_ARCHER", "iCost", 4)
    assert found(mod, "cheap-unit", baseline=tmp_path / "accepted.json") == []
    assert len(found(modkit.open(demo.civ4.base), "cheap-unit")) == 1
    assert "army_cost" not in str(opened(demo.old_world).rules())


def test_the_examples_rule_does_all_that_ours_do(installed, demo, capsys, tmp_path):
    installed()
    assert main([*map(str, on(demo.civ4, "preview", "army_cost", "unit=warrior"))]) == 0
    assert "UNIT_WARRIOR/iCost = 15" in capsys.readouterr().out
    mod = opened(demo.civ4)
    assert mod.rules()[-1]["inputs"] == {"unit": "UNIT_WARRIOR", "size": 5}
    cells = mod.preview("army_cost", {"size": [1, 2]}, grid="size")["grid"]["cells"]
    assert [cell["result"] for [cell] in cells] == [15, 30]
    assert mod.solve_for("UNIT_WARRIOR/iCost", "army_cost", target=200, apply=True)["applied"] == 40
    [effect] = [each for each in mod.effects()["effects"] if each["rule"] == "army_cost"]
    assert (effect["old"], effect["new"]) == ("75 hammers", "200 hammers")
    mod.report(tmp_path / "page.html")
    assert "200 hammers" in (tmp_path / "page.html").read_text("utf-8")


def test_a_check_can_compare_a_value_with_the_games(installed, demo):
    installed(
        OPENING
        + "@plugin.check('dearer')\n"
        + "def dearer(mod):\n"
        + "    cost = mod.get('UNIT_WARRIOR', 'iCost')\n"
        + "    if cost['value'] != cost['baseline_value']:\n"
        + "        return [(cost['entry'], None, '{baseline_value} to {value}'.format_map(cost))]"
    )
    mod = opened(demo.civ4)
    assert mod.check()["findings"] == []
    mod.set("UNIT_WARRIOR", "iCost", 40)
    [finding] = found(mod, "dearer")
    assert (finding["entry"], finding["message"]) == ("UNIT_WARRIOR", "15 to 40")


def test_a_save_that_is_played_with_a_mod_has_no_plugins(installed, tmp_path):
    installed("import not_there")
    save = modkit.open(write(tmp_path / "Save.xml", OLD_WORLD_SAVE))
    assert (save.notices, found(save, "plugin-failed"), save.rules()) == ([], [], [])
    with pytest.raises(ModkitError, match="a save has no rules of its own"):
        save.preview("culture_turns")


def test_a_scenario_can_be_checked(installed, demo):
    installed(
        OPENING.replace("civ4", "civ2")
        + "@plugin.check('big-city', 'error')\n"
        + "def big(mod): return [(c['id'], 'size', '') for c in mod.rows('city') if c['size'] > 7]"
    )
    [finding] = found(opened(demo.civ2), "big-city")
    assert finding["offset"] == opened(demo.civ2).get(finding["entry"], "size")["offset"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            "\nimport not_there",
            "be loaded: ModuleNotFoundError: No module named 'not_there' (team_rules.py:2)",
        ),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("plugin = 1", "must name a modkit.api.plugins.Plugin"),
        (OPENING.replace("civ4", "civ9"), "no game called civ9"),
        (OPENING + "@plugin.check\ndef f(mod): ...", "a check needs a key"),
        (OPENING + "plugin.check('a', 'fatal')", "'fatal'"),
        (OPENING + "plugin.rule('A', 'B', 'size')", "inputs are objects"),
        (OPENING + "@plugin.rule('A', 'B')\ndef anarchy(c): ...", "already a rule called anarchy"),
        (OPENING + "@plugin.check('a')\ndef f(mod): 1 / 0", "division by zero (team_rules.py:4)"),
        (OPENING + "@plugin.check('a')\ndef f(mod): yield 'NOPE', '', ''", "no entry called NOPE"),
        (OPENING + "@plugin.check('a')\ndef f(mod): yield 'Bad'", "field, message), not 'Bad'"),
    ],
)
def test_a_broken_plugin_is_an_error_that_names_it(installed, demo, source, cause):
    installed(source)
    mod = opened(demo.civ4)
    [finding] = found(mod, "plugin-failed")
    assert finding["severity"] == "error"
    assert finding["message"].startswith("The plug-in team (team_rules:plugin) ")
    assert cause in finding["message"]
    assert mod.preview("anarchy", {"speed": "epic", "civics": 2, "cities": 13})["result"] == 4


def test_one_who_looks_for_its_rules_hears_why_they_are_missing(installed, demo, capsys):
    installed("import not_there")
    with pytest.raises(ModkitError, match=r"(?s)no rule called army_cost.*team_rules:plugin"):
        opened(demo.civ4).preview("army_cost")
    assert "not_there" in opened(demo.civ4).notices[0]
    assert main([*map(str, on(demo.civ4, "preview"))]) == 0
    assert "warning: The plug-in team" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("1 / 0", "team (team_rules:plugin) failed in the rule mine: ZeroDivisionError"),
        ("return 5", "must return Outcome"),
        ("return Outcome({1}, 'a set')", "not JSON serializable"),
        ("raise NoResultError('Never.')", "Never."),
    ],
)
def test_a_rule_that_fails_has_no_result(installed, demo, body, reason):
    installed(f"{OPENING}@plugin.rule('A', 'B')\ndef mine(context): {body}")
    preview = opened(demo.civ4).preview("mine")
    assert preview["result"] is None
    assert reason in preview["no_result"]
    assert ("plug-in" in preview["no_result"]) == (reason != "Never.")


@pytest.mark.parametrize("metadata", ["team_rules-1.0.dist-info", "team_rules.egg-info"])
@pytest.mark.parametrize("how", ["-m", "-c", "script", "another mod"])
def test_a_mod_that_declares_a_plugin_is_not_run(demo, metadata, how):
    mod = install(demo.civ4.path, TRAP, metadata)
    code = "import sys; from modkit.cli.main import main; sys.exit(main())"
    start = {"-m": ["-m", "modkit"], "script": [write(mod / "mine.py", code)]}.get(
        how, ["-c", code]
    )
    request = demo.old_world if how == "another mod" else demo.civ4
    done = python_in(mod, *start, *on(request, "check", "--all", "--json"))
    assert "cheap-unit" not in str(json.loads(done.stdout))
    assert not (mod / "it was run").exists()


def test_a_mod_cannot_stand_in_for_an_installed_plugin(demo, tmp_path):
    write(demo.civ4.path / "team_rules.py", TRAP)
    code = "from modkit.cli.main import main; main()"
    words = on(demo.civ4, "check", "--all")
    done = python_in(demo.civ4.path, "-c", code, *words, also=[install(tmp_path / "site")])
    assert "[cheap-unit]" in done.stdout
    assert not (demo.civ4.path / "it was run").exists()


def test_a_worker_has_the_plugins_and_runs_nothing_from_the_current_folder(demo, tmp_path):
    for name in ("team_rules", "pickle", "signal", "socket", "multiprocessing"):
        write(demo.civ4.path / f"{name}.py", TRAP)
    script = """
import sys
from operator import methodcaller
from pathlib import Path
from modkit.games.catalogue import open_workspace
from modkit.jobs.worker import Finished, Worker
from modkit.workspace.game import Request

if __name__ == "__main__":
    worker = Worker(open_workspace(Request(*map(Path, sys.argv[1:]))))
    worker.submit(methodcaller("findings"))
    while not isinstance(message := worker.receive(100), Finished):
        pass
    print(message.error or [finding.key for finding in message.result])
    worker.stop()
"""
    file, site = write(tmp_path / "bin/window.py", script), install(tmp_path / "site")
    done = python_in(demo.civ4.path, file, demo.civ4.path, demo.civ4.base, also=[site])
    assert "cheap-unit" in done.stdout, done.stderr
    assert not (demo.civ4.path / "it was run").exists()


@pytest.mark.parametrize(
    ("words", "is_needed"),
    [(["get", "UNIT_ARCHER"], False), (["preview", "anarchy"], False), (["preview"], True)],
)
def test_only_a_command_that_needs_plugins_looks_for_them(demo, words, is_needed):
    code = "import sys, modkit.cli.main as m; m.main(); print(*sys.modules, file=sys.stderr)"
    imported = python_in(demo.folder, "-c", code, *on(demo.civ4, *words), "--json").stderr.split()
    assert ("importlib.metadata" in imported) == is_needed
    assert "rich" not in imported
