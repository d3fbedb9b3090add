import pytest

from modkit.base.errors import ModkitError
from modkit.checks.fixing import fix_all
from modkit.edits.field_edits import set_value
from modkit.games.catalogue import open_workspace
from parsers.civ4.declaring import declaring
from parsers.civ4.xsd import read_xsd, violations
from parsers.splice import spliced
from parsers.xml.document import XmlDocument
from tests.helpers import opened, replace_in, write

UNITS = "Assets/XML/Units"


def test_a_new_field_is_declared_and_filled_and_only_the_dll_is_missing(demo):
    game, mod = demo.civ4.base / UNITS, demo.civ4.path
    stock = (game / "CIV4UnitInfos.xml").read_text()
    module = stock.replace("<Type>UNIT_", "<Type>UNIT_MODULAR_")
    write(mod / "Assets/Modules/M/M_CIV4UnitInfos.xml", module)
    write(mod / "Assets/Modules/M/UnitsSchema.xml", (game / "UnitsSchema.xml").read_bytes())
    project = opened(demo.civ4, modules=True)
    before = {(found["key"], found["message"]) for found in project.check()["findings"]}
    warnings = project.add_field("unitinfo", "iUpkeep", 2, after="iCost")
    assert warnings == ["<iUpkeep> has no effect in the game until the mod's DLL reads it."]
    assert len(project.save()) == 4
    after = {(found["key"], found["message"]) for found in project.check()["findings"]}
    assert [key for key, _ in after - before] == ["tag-needs-dll"]
    for path, old in (
        (f"{UNITS}/CIV4UnitInfos.xml", stock),
        ("Assets/Modules/M/M_CIV4UnitInfos.xml", module),
    ):
        new = (mod / path).read_text()
        assert new == old.replace("</iCost>\n", "</iCost>\n\t\t\t<iUpkeep>2</iUpkeep>\n") != old
    tags = project.search("<iupkeep>")["tags"]
    assert [(tag["tag"], tag["kind"]) for tag in tags] == [("iUpkeep", None)] * 2 + [
        ("iUpkeep", "UnitInfo")
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("UnitInfo", "i Cost"), "is no tag"),
        (("UnitInfo", "icost"), "called iCost already"),
        (("UnitInfo", "bFlies", "maybe"), "takes 0 or 1"),
        (("UnitInfo", "PromotionInfo"), "another sort of value"),
        (("Define", "iMore"), "by position"),
    ],
)
def test_a_field_that_cannot_be_is_refused(demo, arguments, cause):
    project = opened(demo.civ4)
    with pytest.raises(ModkitError, match=cause):
        project.add_field(*arguments)
    assert project.save() == []


def test_old_world_has_no_schema_but_its_tags_are_found(demo):
    project = opened(demo.old_world)
    with pytest.raises(ModkitError, match="has no schemas"):
        project.add_field("unit", "iMore")
    assert "unit" in [tag["kind"] for tag in project.search("ztype")["tags"]]


def test_a_field_is_declared_in_an_xsd():
    xsd = b"""<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="E" type="T"/>
    <xs:complexType name="T"><xs:sequence><xs:element name="a"/><xs:element name="b"/></xs:sequence>
    </xs:complexType></xs:schema>"""
    splices, earlier = declaring(XmlDocument(xsd), "E", "iNew", "int", "a")
    schema = read_xsd(spliced(xsd, splices))
    entries = (b"<E><a/><iNew>%s</iNew><b/></E>" % value for value in (b"1", b"x"))
    assert [any(violations(schema, XmlDocument(entry))) for entry in entries] == [False, True]
    assert earlier == ["a"]


def test_a_required_number_can_be_set_to_zero_and_has_a_fix(demo):
    project = opened(demo.civ4)
    project.add_field("UnitInfo", "iUpkeep")
    project.save()
    replace_in(demo.civ4.path / UNITS / "UnitsSchema.xml", '"iUpkeep" minOccurs="0"', '"iUpkeep"')
    (demo.civ4.path / UNITS / "CIV4UnitInfos.xml").unlink()
    workspace = open_workspace(demo.civ4)
    first, *others = (
        entry.address._replace(field="iUpkeep")
        for entry in workspace.data.table("UnitInfo").entries
    )
    set_value(workspace, first, "0")
    assert workspace.locate(first).node.text == "0"
    fix_all(workspace)
    assert {workspace.locate(address).node.text for address in others} == {"0"}
