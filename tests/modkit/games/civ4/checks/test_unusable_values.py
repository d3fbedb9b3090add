"""Values that load and cannot work, and the places and fixes of faults against a schema."""

from pathlib import Path

import pytest

from modkit.checks.fixing import apply_fix
from modkit.cli.main import main
from modkit.edits.bulk_edits import Operation, plan_bulk_edit
from modkit.edits.cell_edits import change_cells
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.spreadsheets.clipboard import Grid, pasted
from modkit.spreadsheets.encodings import Dialect
from tests.helpers import changed_lines, opened, replace_in, write
from tests.modkit.games.civ4.data.test_world_of_civilization import MLF, module_list

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
UNITS = "Assets/XML/Units/CIV4UnitInfos.xml"


def found(project, key):
    return [finding for finding in project.check()["findings"] if finding["key"] == key]


def line_of(finding):
    return Path(finding["file"]).read_text("latin-1").split("\n")[finding["line"] - 1].strip()


def own_copy(demo, name):
    source = next(demo.civ4.base.rglob(name))
    return write(demo.civ4.path / "Assets/XML" / source.parent.name / name, source.read_bytes())


def require(demo, tag, after="Description", data_type="int"):
    """The mod's schema for units gains a required tag."""
    path = own_copy(demo, "UnitsSchema.xml")
    head, start, tail = path.read_text().partition('<ElementType name="UnitInfo" ')
    anchor = f'<element type="{after}"'
    end = tail.index(">", tail.index(anchor)) + 1
    declared = f'<ElementType name="{tag}" content="textOnly" dt:type="{data_type}"/>'
    write(path, f'{head}{declared}{start}{tail[:end]}<element type="{tag}"/>{tail[end:]}')


@pytest.mark.parametrize(
    ("entry", "field"),
    [("UNIT_ARCHER", "iCost"), ("UNITCLASS_ARCHER", "iMaxGlobalInstances")],
)
def test_minus_two_is_found_where_only_minus_one_is_special(demo, entry, field):
    project = opened(demo.civ4)
    project.set(entry, field, -1)
    assert found(project, "below-minus-one") == []
    project.set(entry, field, -2)
    project.save()
    (finding,) = found(project, "below-minus-one")
    assert entry in finding["message"]
    assert (line_of(finding), finding["fixable"]) == (f"<{field}>-2</{field}>", False)


def test_a_define_below_minus_one_is_found(demo):
    project = opened(demo.civ4)
    project.add("Define", "MAX_BUILDINGS_PER_CITY")
    project.set("MAX_BUILDINGS_PER_CITY", "value", -3)
    assert len(found(project, "below-minus-one")) == 1


def test_any_negative_anarchy_limit_is_none(demo):
    project = opened(demo.civ4)
    project.set(project.entries("TraitInfo")[0], "iMaxAnarchy", -2)
    assert found(project, "below-minus-one") == []


def test_a_value_that_a_module_replaces_is_no_fault(demo):
    path = own_copy(demo, "CIV4UnitInfos.xml")
    module = path.read_bytes().replace(b'xmlns="x-schema:UnitsSchema.xml"', b"")
    write(demo.civ4.path / "Assets/Modules/A_CIV4UnitInfos.xml", module)
    replace_in(path, "<iCost>15<", "<iCost>-2<")
    assert len(found(opened(demo.civ4), "below-minus-one")) == 1
    assert found(opened(demo.civ4, modules=True), "below-minus-one") == []


def test_a_merged_entry_needs_its_class_in_only_one_definition(demo):
    def units(fields):
        entry = f"<UnitInfo><Type>UNIT_A</Type>{fields}</UnitInfo>"
        return f"<Civ4UnitInfos><UnitInfos>{entry}</UnitInfos></Civ4UnitInfos>"

    assets = demo.civ4.path / "Assets"
    write(assets / "Modules" / MLF, module_list("A"))
    write(assets / "Modules/A/A_CIV4UnitInfos.xml", units("<Class/>"))
    for written, faults in (("UNITCLASS_ARCHER", 0), ("NONE", 1)):
        write(demo.civ4.path / UNITS, units(f"<Class>{written}</Class>"))
        assert len(found(opened(demo.civ4), "reference-not-set")) == faults


def test_a_unit_without_a_class_is_found(demo):
    project = opened(demo.civ4)
    project.add("UnitInfo", "UNIT_SLINGER")
    for unset in (None, "NONE"):
        if unset:
            project.set("UNIT_SLINGER", "Class", unset)
        (finding,) = found(project, "reference-not-set")
        assert finding["message"].startswith("UNIT_SLINGER has no Class.")
    project.set("UNIT_SLINGER", "Class", "UNITCLASS_ARCHER")
    assert found(project, "reference-not-set") == []


def test_two_technologies_in_one_cell_are_found(demo):
    project = opened(demo.civ4)
    project.set("TECH_HERDING", "iGridY", 1)
    project.save()
    (finding,) = found(project, "tech-cell-shared")
    assert finding["message"].startswith("TECH_HERDING and TECH_STARGAZING are both in column 1")
    assert (line_of(finding), "Row 3 " in finding["fix"]) == ("<iGridY>1</iGridY>", True)
    for tech in ("TECH_HERDING", "TECH_STARGAZING"):
        project.set(tech, "iGridX", -1)
    assert found(project, "tech-cell-shared") == []


@pytest.mark.parametrize("is_own", [True, False])
@pytest.mark.parametrize(("tag", "value"), [("iLuck", "0"), ("iNukeRange", "-1")])
def test_one_fix_adds_a_required_tag_to_every_entry(demo, is_own, tag, value):
    before = next(demo.civ4.base.rglob("CIV4UnitInfos.xml")).read_bytes()
    if is_own:
        own_copy(demo, "CIV4UnitInfos.xml")
    require(demo, tag)
    project = opened(demo.civ4)
    (finding,) = found(project, "missing-element")
    assert f"<{tag}>{value}</{tag}>" in finding["fix"]
    assert len(project.check(fix=True)["fixed"]) == 1
    project.save()
    added = [f"+\t\t\t<{tag}>{value}</{tag}>\n"] * len(project.entries("UnitInfo"))
    assert changed_lines(before, (demo.civ4.path / UNITS).read_bytes()) == added


def test_a_lost_number_without_a_neutral_value_is_only_offered(demo):
    path = demo.civ4.path / SPEEDS
    lines = path.read_bytes().splitlines(keepends=True)
    lost = next(n for n, line in enumerate(lines) if b"<iTurnsPerIncrement>" in line)
    write(path, b"".join(lines[:lost] + lines[lost + 1 :]))
    (finding,) = found(opened(demo.civ4), "missing-element")
    assert (line_of(finding), finding["fixable"]) == ("</GameTurnInfo>", False)
    workspace = open_workspace(demo.civ4)
    apply_fix(workspace, next(f for f in workspace.findings() if f.key == "missing-element"))
    assert "missing-element" not in {f.key for f in workspace.findings()}


@pytest.mark.parametrize("inside", ["", "<UnitInfos/>", "<UnitInfos><UnitInfo/></UnitInfos>"])
def test_no_fix_invents_an_entry_or_its_name(demo, inside):
    root = f'<Civ4UnitInfos xmlns="x-schema:UnitsSchema.xml">{inside}</Civ4UnitInfos>'
    write(demo.civ4.path / UNITS, root)
    assert [f.fix for f in open_workspace(demo.civ4).findings() if f.key == "missing-element"] == [
        None
    ]


def by_setting(workspace, cell):
    return plan_bulk_edit(workspace.data, [cell], Operation.SET, "0").changes


def by_pasting(workspace, cell):
    grid = Grid(cell.kind, [cell.entry], [cell.field])
    return pasted(workspace.data, grid, [(0, 0)], "0", Dialect())


@pytest.mark.parametrize("way", [by_setting, by_pasting])
@pytest.mark.parametrize(("tag", "data_type"), [("iLuck", "int"), ("bLucky", "boolean")])
def test_a_required_tag_is_filled_with_zero(demo, way, tag, data_type):
    require(demo, tag, data_type=data_type)
    workspace, cell = open_workspace(demo.civ4), Address("UnitInfo", "UNIT_ARCHER", tag)
    change_cells(workspace, way(workspace, cell), "Fill")
    assert workspace.locate(cell).node.text == "0"
    assert way(workspace, cell) == []


def test_an_import_fills_a_required_tag_with_zero(demo, tmp_path):
    require(demo, "iLuck")
    sheet = write(tmp_path / "units.csv", "Type,iLuck\nUNIT_ARCHER,0\n")
    assert main(["import", str(demo.civ4.path), str(sheet), "--base", str(demo.civ4.base)]) == 0
    assert opened(demo.civ4).get("UNIT_ARCHER", "iLuck")["value"] == "0"


def test_set_fills_a_required_tag_with_zero_or_nothing(demo):
    require(demo, "iLuck")
    replace_in(
        own_copy(demo, "CIV4UnitInfos.xml"), "<Description>TXT_KEY_UNIT_ARCHER</Description>", ""
    )
    project = opened(demo.civ4)
    for field, value in (("iLuck", "0"), ("Description", "")):
        project.set("UNIT_ARCHER", field, value)
        assert project.get("UNIT_ARCHER", field)["value"] == value


def test_each_stray_text_is_found_on_its_own_line(demo):
    path = own_copy(demo, "CIV4UnitInfos.xml")
    replace_in(path, "<iCost>15", "<!-- 10 -->+<iCost>15")
    replace_in(path, "<UnitCombatMods/>", "<UnitCombatMods/> oops")
    findings = found(opened(demo.civ4), "value-in-list")
    lines = ["<!-- 10 -->+<iCost>15</iCost>", "<UnitCombatMods/> oops"]
    assert [*map(line_of, findings)] == lines
    assert ["'+'" in findings[0]["message"], "'oops'" in findings[1]["message"]] == [True, True]


def test_a_tag_that_strayed_down_is_found_where_it_is(demo):
    path, tag = (
        own_copy(demo, "CIV4UnitInfos.xml"),
        "<Description>TXT_KEY_UNIT_WARRIOR</Description>",
    )
    replace_in(path, tag, "")
    replace_in(path, "<UnitCombatMods/>", f"<UnitCombatMods/>\n{tag}")
    (finding,) = found(opened(demo.civ4), "misordered-element")
    assert (line_of(finding), finding["fix"]) == (tag, "Move it to just after <Type>.")
