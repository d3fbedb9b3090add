import pytest

import modkit
from modkit.base.errors import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.model.table_columns import TableColumns
from modkit.workspace.game import Request
from tests.corpus import CORPUS, OLD_WORLD_GAME, needs_corpus
from tests.helpers import opened
from tests.tech_mods import with_eras

MATCHES = {
    "iCost>0": "WARRIOR AXEMAN SWORDSMAN",
    "cost >= 35 and iCombat<6": "AXEMAN",
    "iCost=-1, 0": "SETTLER ARCHER",
    "bFound=yes": "SETTLER",
    "Combat!=melee,none": "ARCHER",
    "Class~sword": "SWORDSMAN",
    "UnitCombatMods=UNITCOMBAT_MELEE": "AXEMAN",
    "iCombat>2 axe": "AXEMAN",
    'name="archer"': "ARCHER",
    "Era=modern": "SWORDSMAN",
    "Era<ERA_MODERN iCost>0": "WARRIOR AXEMAN",
    "PrereqTech.iGridY=9": "AXEMAN SWORDSMAN",
    "iCost/iCombat>=7": "WARRIOR AXEMAN",
}
FAULTS = {
    "iCots>0": "no field iCots. Did you mean iCost?",
    "iCost>": "needs a value",
    "iCost>many": "a number such as",
    "iCost=>3": "no comparison",
    "1<iCost<5": "no field 1",
    "iCost>1<5": "takes one value",
    "iCost>1 <5": "Name a column",
    "Class>3": "not a number",
    "bFound=2": "0 or 1",
    "Era>bronze": "cannot be bronze",
    "Combat=meele": "is never meele",
    'name="Ar': "not closed",
    "iCost>0 or iCombat>0": "one of several values",
    "iCost.Era=1": "does not name one entry",
    "Class/iCost>1": "cannot be divided",
}


def test_filters_choose_rows_or_say_what_is_wrong(demo):
    project = opened(with_eras(demo))
    for text, units in MATCHES.items():
        rows = project.rows("UnitInfo", where=text)
        assert [row["id"].removeprefix("UNIT_") for row in rows] == units.split(), text
    for text, reason in FAULTS.items():
        with pytest.raises(ModkitError) as raised:
            project.rows("UnitInfo", where=text)
        assert reason in raised.value.cause, text


def test_derived_columns_are_listed_and_sorted_by(demo):
    project = opened(with_eras(demo))
    rows = project.rows("UnitInfo", sort="Era", columns="iCost,Era,iCost/iCombat")
    assert [[*row.values()][2:] for row in rows] == [
        [15, None, 7.5],
        [0, None, None],
        [-1, None, None],
        [35, "ERA_ANCIENT", 7],
        [40, "ERA_MODERN", 6.67],
    ]


def test_a_scenario_is_filtered_by_the_labels_that_it_shows(demo):
    project = modkit.open(demo.civ2.path)
    cities = project.rows("city", words=True)
    owner = cities[0]["owner"]
    own = project.rows("city", words=True, where=f'owner="{owner}"')
    assert own == [city for city in cities if city["owner"] == owner] != cities


@needs_corpus
@pytest.mark.parametrize("game", [CORPUS / "civ4/install", OLD_WORLD_GAME], ids=["civ4", "old"])
def test_the_usual_columns_are_all_in_the_stock_games(game):
    data = open_workspace(Request(game)).data
    for kind, names in data.table_rules.usual.items():
        assert TableColumns(data, kind).usual == names.split()
