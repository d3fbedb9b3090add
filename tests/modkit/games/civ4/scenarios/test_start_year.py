import pytest

import modkit
from tests.helpers import write

DEFINES = (
    "<Civ4Defines><Define><DefineName>START_YEAR</DefineName>"
    "<iDefineIntVal>-5000</iDefineIntVal></Define></Civ4Defines>"
)


@pytest.mark.parametrize(
    ("year", "with_mod", "is_unusual"),
    [(-5000, True, False), (-4000, True, True), (-5000, False, True), (-4000, False, False)],
)
def test_the_usual_start_year_is_the_mods_own(demo, tmp_path, year, with_mod, is_unusual):
    write(demo.civ4.path / "Assets/XML/GlobalDefinesAlt.xml", DEFINES)
    text = f"Version=11\nBeginGame\n\tStartYear={year}\nEndGame\n"
    path = write(tmp_path / "Map.CivBeyondSwordWBSave", text)
    project = modkit.open(path, base=demo.civ4.base, mods=[demo.civ4.path] * with_mod)
    keys = [finding["key"] for finding in project.check()["findings"]]
    assert ("unusual-start-year" in keys) == is_unusual
