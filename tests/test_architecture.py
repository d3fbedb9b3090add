"""The architecture page says what the code does."""

import re
import tomllib
from pathlib import Path

from modkit.games.catalogue import open_workspace
from modkit.games.civ4.rules import growth

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "development" / "architecture.md").read_text("utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_picture_shows_the_floors_that_the_contracts_hold():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    contracts = settings["tool"]["importlinter"]["contracts"]
    floors = {each.get("containers", [""])[0]: each.get("layers") for each in contracts}
    drawn = re.findall(r"^.{10}([a-z_]+(?: \| [a-z_]+)*)", block("text"), re.MULTILINE)
    assert drawn == [name for name in floors["ui"] + floors["modkit"] if name != "__main__"]
    assert [each["name"] for each in contracts if "ignore_imports" in each] == []


def test_the_example_rule_reads_its_numbers_from_the_data(demo):
    scope, workspace = dict(vars(growth)), open_workspace(demo.civ4)
    exec(block("python"), scope)

    def food(**defines):
        values = {
            workspace.data.find(name).address._replace(field="value"): str(value)
            for name, value in defines.items()
        }
        inputs = {"speed": "normal", "population": 3}
        return workspace.preview(
            scope["food_needed"], inputs, workspace.trying(values)
        ).edited.outcome.result

    assert food(BASE_CITY_GROWTH_THRESHOLD=20, CITY_GROWTH_MULTIPLIER=2) == 26
    assert food(BASE_CITY_GROWTH_THRESHOLD=10, CITY_GROWTH_MULTIPLIER=5) == 25
