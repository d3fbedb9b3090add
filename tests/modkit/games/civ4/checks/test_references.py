"""What the game does with a name that leads nowhere depends on when it looks the name up."""

import pytest

from schemas.civ4.tables import TABLE_FILES
from tests.helpers import opened, write
from tests.xml_files import infos

SILENCE = "The link silently vanishes."
ERROR_BOX = "The game shows an error box, and takes it as NONE."
GLOBAL_TYPES = (
    "<Civ4Types><ArtStyleTypes><ArtStyleType>ARTSTYLE_A</ArtStyleType></ArtStyleTypes>"
    "<AutomateTypes><AutomateType>AUTOMATE_A</AutomateType></AutomateTypes></Civ4Types>"
)
CASES = [
    ("TechInfo", "OrPreReqs/PrereqTech", "TechInfo", SILENCE),
    ("TechInfo", "AndPreReqs/PrereqTech", "TechInfo", SILENCE),
    ("PromotionInfo", "PromotionPrereq", "PromotionInfo", SILENCE),
    ("PromotionInfo", "PromotionPrereqOr1", "PromotionInfo", SILENCE),
    ("PromotionInfo", "PromotionPrereqOr2", "PromotionInfo", SILENCE),
    ("ImprovementInfo", "ImprovementPillage", "ImprovementInfo", SILENCE),
    ("ImprovementInfo", "ImprovementUpgrade", "ImprovementInfo", SILENCE),
    ("ProjectInfo", "AnyonePrereqProject", "ProjectInfo", SILENCE),
    ("CivilizationInfo", "DerivativeCiv", "CivilizationInfo", SILENCE),
    ("UnitClassInfo", "DefaultUnit", "UnitInfo", SILENCE),
    ("BuildingClassInfo", "DefaultBuilding", "BuildingInfo", SILENCE),
    ("VoteSourceInfo", "Civic", "CivicInfo", SILENCE),
    ("CivilizationInfo", "ArtStyleType", "ArtStyleType", SILENCE),
    ("AutomateInfo", "Automate", "AutomateType", SILENCE),
    # The same tags elsewhere, and other tags of the same tables, are looked up at once.
    ("UnitInfo", "PrereqTech", "TechInfo", ERROR_BOX),
    ("UnitInfo", "TechTypes/PrereqTech", "TechInfo", ERROR_BOX),
    ("EventTriggerInfo", "Civic", "CivicInfo", ERROR_BOX),
    ("TechInfo", "Era", "EraInfo", ERROR_BOX),
    ("PromotionInfo", "TechPrereq", "TechInfo", ERROR_BOX),
    ("VoteSourceInfo", "FreeSpecialist", "SpecialistInfo", ERROR_BOX),
]


@pytest.mark.parametrize(("kind", "field", "target", "effect"), CASES)
def test_only_a_field_that_is_resolved_late_fails_in_silence(demo, kind, field, target, effect):
    folder, value = demo.civ4.path / "Assets/XML", "NOWHERE"
    for tag in reversed(field.split("/")):
        value = f"<{tag}>{value}</{tag}>"
    write(folder / "GlobalTypes.xml", GLOBAL_TYPES)
    if target in TABLE_FILES:
        write(folder / TABLE_FILES[target], infos(target, "<Type>TARGET</Type>"))
    write(folder / TABLE_FILES[kind], infos(kind, f"<Type>USER</Type>{value}"))
    dangling = [
        f for f in opened(demo.civ4).check()["findings"] if f["key"] == "dangling-reference"
    ]
    [finding] = [f for f in dangling if f["entry"] == "USER"]
    assert finding["field"] == field
    assert finding["message"].startswith(f"There is no {target} called NOWHERE. {effect}")
