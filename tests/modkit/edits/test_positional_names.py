"""Lists of names in which a row's place says what it is for."""

import pytest

from modkit import ModkitError
from tests.helpers import opened, write

CIVICS = "<CivicType>CIVIC_A</CivicType><CivicType>CIVIC_B</CivicType>"
BONUSES = "<zValue>BONUS_A</zValue><zValue>BONUS_B</zValue>"


@pytest.mark.parametrize(
    ("game", "file", "xml", "rows"),
    [
        (
            "civ4",
            "Assets/XML/Civilizations/CIV4CivilizationInfos.xml",
            "<Civ4CivilizationInfos><CivilizationInfos><CivilizationInfo><Type>MINE</Type>"
            f"<InitialCivics>{CIVICS}</InitialCivics>"
            "</CivilizationInfo></CivilizationInfos></Civ4CivilizationInfos>",
            "InitialCivics/CivicType",
        ),
        (
            "old_world",
            "Infos/eventOption-add.xml",
            f"<Root><Entry><zType>MINE</zType><aeBonuses>{BONUSES}</aeBonuses></Entry></Root>",
            "aeBonuses/zValue",
        ),
    ],
    ids=["civics", "bonuses"],
)
def test_only_the_last_row_can_be_removed(demo, game, file, xml, rows):
    request = getattr(demo, game)
    write(request.path / file, xml)
    mod = opened(request)
    with pytest.raises(ModkitError, match="goes by position"):
        mod.remove("MINE", f"{rows}[1]")
    mod.remove("MINE", f"{rows}[2]")
    assert len(mod.get("MINE", rows.partition("/")[0])["value"]) == 1
