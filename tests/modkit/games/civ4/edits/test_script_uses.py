"""`refs`, `rename` and `remove` reach the names that Python looks up."""

import codecs

import pytest

from modkit.base.errors import ModkitError
from tests.corpus import snapshot
from tests.helpers import opened, write

TEXT = """# café: UNIT_ARCHER
def guard():
\treturn gc.getInfoTypeForString("{0}"), gc.getInfoTypeForString('{0}')
archer = CvUtil.findInfoTypeNum(gc.getUnitInfo, gc.getNumUnitInfos(),
\t'{0}')
names = ["UNIT_ARCHER", gc.getInfoTypeForString("UNIT_ARCHER" + a), gc.getDefineINT("UNIT_ARCHER")]
"""


def script(demo, contents):
    return write(demo.civ4.path / "Assets/Python/Rewards.py", contents)


def test_look_ups_are_references_and_other_lines_mentions(demo):
    file = script(demo, TEXT.format("UNIT_ARCHER"))
    found = opened(demo.civ4).references("UNIT_ARCHER")
    uses = [use for use in found["references"] if use["kind"] == "Script"]
    assert [(use["entry"], use["field"], use["line"], use["file"]) for use in uses] == [
        ("Rewards", "guard", 3, str(file)),
        ("Rewards", "", 5, str(file)),
    ]
    assert [mention["line"] for mention in found["mentions"]] == [1, 6]


@pytest.mark.parametrize(
    ("mark", "encoding", "end"), [(b"", "cp1252", "\r\n"), (codecs.BOM_UTF8, "utf-8", "\n")]
)
def test_a_rename_changes_only_look_ups_and_is_one_step(demo, mark, encoding, end):
    def saved(name):
        return mark + TEXT.format(name).replace("\n", end).encode(encoding)

    file, project = script(demo, saved("UNIT_ARCHER")), opened(demo.civ4)
    before = snapshot(demo.civ4.path)
    warnings = project.rename("UNIT_ARCHER", "UNIT_LONGBOWMAN")
    assert "UNIT_ARCHER is left unchanged in Rewards.py:1, Rewards.py:6." in warnings
    project.save()
    assert file.read_bytes() == saved("UNIT_LONGBOWMAN")
    project.undo()
    project.save()
    assert snapshot(demo.civ4.path) == before


@pytest.mark.parametrize(
    ("call", "name"), [("getText", "TXT_KEY_GAMESPEED_EPIC"), ("getDefineINT", "MAX_ANARCHY_TURNS")]
)
def test_texts_and_defines_are_renamed_too(demo, call, name):
    file, project = script(demo, f"a.{call}('{name}')"), opened(demo.civ4)
    project.rename(name, f"{name}_2")
    project.save()
    assert file.read_text() == f"a.{call}('{name}_2')"


def test_a_script_of_the_games_is_copied_and_then_changed(demo):
    path = "Assets/Python/Screens/Advisor.py"
    original = write(demo.civ4.base / path, TEXT.format("UNIT_ARCHER"))
    project = opened(demo.civ4)
    assert "own copy of Advisor.py" in project.rename("UNIT_ARCHER", "UNIT_BOW")[0]
    project.save()
    assert (demo.civ4.path / path).read_bytes() == TEXT.format("UNIT_BOW").encode()
    assert original.read_bytes() == TEXT.format("UNIT_ARCHER").encode()


@pytest.mark.parametrize("uses", ["refuse", "remove"])
def test_an_entry_that_a_script_needs_is_not_removed(demo, uses):
    script(demo, "def f():\n\tgc.getInfoTypeForString('PROJECT_WORLD_FAIR')")
    project = opened(demo.civ4)
    with pytest.raises(ModkitError, match=r"Rewards\.py:2 f: must name another"):
        project.remove("PROJECT_WORLD_FAIR", uses=uses)
    assert "Rewards.py:2" in " ".join(project.remove("PROJECT_WORLD_FAIR", uses="keep"))
