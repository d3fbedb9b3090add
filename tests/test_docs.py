import re
from pathlib import Path

import pytest

import modkit
from modkit.games.catalogue import all_games
from tests.corpus import CIV4_GAME, OLD_WORLD_GAME, needs_corpus

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_api_example_runs(demo, monkeypatch):
    monkeypatch.chdir(demo.civ4.path.parent)
    scope = {}
    exec(re.search(r"```python\n(.*?)```", page("api.md"), re.DOTALL)[1], scope)
    assert scope["mod"].get("GAMESPEED_EPIC", "iAnarchyPercent")["value"] == "300"


def test_the_whole_api_is_documented():
    methods = [name for name in vars(modkit.Project) if not name.startswith("_")]
    assert [name for name in (*modkit.__all__, *methods) if f"`{name}" not in page("api.md")] == []


@pytest.mark.parametrize("game", [*all_games()], ids=lambda game: game.key)
def test_every_rule_and_input_is_documented(game):
    pages = "".join(file.read_text("utf-8") for file in (ROOT / "docs").glob(f"{game.key}*.md"))
    names = {name for rule in game.rules for name in (rule.name, *(i.name for i in rule.inputs))}
    assert [name for name in names if not re.search(f"`{name}[` ]", pages)] == []


def examples(game_key):
    """Each worked example's words after `modkit preview GAME`, and the result that it states."""
    found = re.findall(r"^- `(.+?)`: .*\*\*(.+)\*\*$", page(f"{game_key}-rules.md"), re.MULTILINE)
    return [(words.split(), stated) for words, stated in found]


@pytest.mark.parametrize("game", [*all_games()], ids=lambda game: game.key)
def test_every_rule_has_a_worked_example(game):
    assert {words[0] for words, _ in examples(game.key)} >= {rule.name for rule in game.rules}


@pytest.mark.parametrize(
    ("game_key", "path"),
    [
        pytest.param("civ4", CIV4_GAME, marks=needs_corpus),
        pytest.param("oldworld", OLD_WORLD_GAME, marks=needs_corpus),
        ("civ2", None),
    ],
)
def test_the_worked_examples_give_what_they_state(game_key, path, demo):
    project, stated, found = modkit.open(path or demo.civ2.path), [], []
    for (rule, *words), headline in examples(game_key):
        pairs = dict(word.split("=") for word in words if word != "--set")
        trying = {name: pairs.pop(name) for name in [*pairs] if "/" in name}
        stated.append((rule, headline))
        found.append((rule, project.preview(rule, pairs, trying=trying)["headline"]))
    assert found == stated


def test_links_lead_somewhere():
    for file in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"]\(([^)#]+)", file.read_text("utf-8")):
            assert (file.parent / target).exists(), f"{file.name}: {target}"


def test_every_finding_about_a_mod_is_documented():
    files = [*ROOT.glob("modkit/checks/*.py")]
    files += [
        file
        for game in ("civ4", "oldworld")
        for file in ROOT.glob(f"modkit/games/{game}/checks/*.py")
    ]
    source = "".join(file.read_text("utf-8") for file in files)
    keys = re.findall(r'\b(?:error|warning|note)\(\s*"([a-z-]+)"', source)
    assert "wrong-type" in keys
    assert [key for key in keys if f"`{key}`" not in page("checking.md")] == []
