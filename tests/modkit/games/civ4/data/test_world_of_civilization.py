"""The expected values follow the World of Civilization rules of Caveman2Cosmos in 2019."""

import pytest

import modkit

MLF = "MLF_CIV4ModularLoadingControls.xml"


def module_list(*folders, default="Main"):
    rows = "".join(
        f"<Module><Directory>{name.lstrip('-')}</Directory>"
        f"<bLoad>{int(not name.startswith('-'))}</bLoad></Module>\n"
        for name in folders
    )
    return (
        f"<Civ4ModularLoadControls><DefaultConfiguration>{default}</DefaultConfiguration>\n"
        "<ConfigurationInfos><ConfigurationInfo><Type>Other</Type><Modules/></ConfigurationInfo>\n"
        f"<ConfigurationInfo><Type>Main</Type><Modules>\n{rows}</Modules></ConfigurationInfo>"
        "</ConfigurationInfos></Civ4ModularLoadControls>"
    )


def table(kind, *entries, root=""):
    """Each entry is its Type, then its fields."""
    rows = "".join(
        f"<{kind}Info><Type>{name}</Type>{fields}</{kind}Info>\n"
        for name, _, fields in (entry.partition(" ") for entry in entries)
    )
    return f"<Civ4{kind}Infos {root}><{kind}Infos>\n{rows}</{kind}Infos></Civ4{kind}Infos>"


def units(*entries, root=""):
    return table("Unit", *entries, root=root)


@pytest.fixture
def mod(demo, tmp_path):
    def make(files, **options):
        for name, text in {f"Modules/{MLF}": module_list("A", "B"), **files}.items():
            path = tmp_path / "Woc" / "Assets" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return modkit.open(tmp_path / "Woc", base=demo.civ4.base, **options)

    return make


def layered(mod, main, *modules):
    files = {
        f"Modules/{folder}/{folder}_CIV4UnitInfos.xml": units(*entries)
        for folder, entries in zip("AB", modules, strict=False)
    }
    return mod({"XML/Units/CIV4UnitInfos.xml": units(*main), **files})


def findings(project, *keys):
    return [f for f in project.check()["findings"] if f["key"] in keys]


LISTED = {
    "XML/Units/CIV4UnitInfos.xml": units("MAIN"),
    f"Modules/{MLF}": module_list("zulu", "-Off", "Group", "Gone"),
    "Modules/Zulu/deep/er/Z_CIV4UnitInfos.xml": units("Z"),
    "Modules/Off/Off_CIV4UnitInfos.xml": units("OFF"),
    "Modules/Unlisted/U_CIV4UnitInfos.xml": units("UNLISTED"),
    f"Modules/Group/{MLF}": module_list("Two", "One"),
    "Modules/Group/Loose_CIV4UnitInfos.xml": units("LOOSE"),
    "Modules/Group/One/One_CIV4UnitInfos.xml": units("ONE"),
    "Modules/Group/Two/Two_CIV4UnitInfos.xml": units("TWO"),
}


def test_the_lists_choose_and_order_the_modules(mod):
    project = mod(LISTED)
    assert project.entries("UnitInfo") == ["MAIN", "Z", "TWO", "ONE"]
    assert project.inspect()["loading_rules"] == "World of Civilization"
    found = findings(project, "module-folder-missing", "module-not-listed", "modules-off")
    assert {(f["key"], f["line"]) for f in found} == {
        ("module-folder-missing", 7),
        ("module-not-listed", 3),
    }
    assert findings(project, "module-misnamed") == []


def test_with_the_switch_on_every_module_loads_by_path(mod):
    assert mod(LISTED, modules=True).entries("UnitInfo") == [
        *("MAIN", "LOOSE", "ONE", "TWO", "OFF", "UNLISTED", "Z")
    ]


@pytest.mark.parametrize(
    ("text", "key"),
    [(module_list("A", default="Mian"), "module-list-empty"), ("<Civ4Mod", "unreadable-file")],
)
def test_a_faulty_list_loads_nothing_and_says_so(mod, text, key):
    project = mod(LISTED | {f"Modules/{MLF}": text})
    assert project.entries("UnitInfo") == ["MAIN"]
    assert [f["file"].endswith(MLF) for f in findings(project, key)] == [True]


def test_a_repeated_type_keeps_what_the_later_one_leaves_at_its_default(mod):
    pair = "<Pair><Key>{}</Key><iValue>{}</iValue></Pair>".format
    project = layered(
        mod,
        [
            "U <iCost>5</iCost><iMoves>2</iMoves><Domain>LAND</Domain>"
            "<Yields><iYield>1</iYield><iYield>2</iYield></Yields>"
            f"<Pairs>{pair('X', 1)}{pair('Y', 2)}</Pairs><Names><Name>A</Name></Names>"
        ],
        ["U <iCost>9</iCost><iMoves>0</iMoves><Domain>NONE</Domain><iCombat>3</iCombat>"],
        [
            "U <Yields><iYield>0</iYield><iYield>7</iYield><iYield>8</iYield></Yields>"
            f"<Pairs>{pair('Y', 5)}{pair('Z', 6)}</Pairs><Names><Name>B</Name></Names>"
        ],
    )
    values = project.get("U")["value"]
    assert [values[tag] for tag in ("iCost", "iMoves", "Domain", "iCombat")] == [*"92", "LAND", "3"]
    assert project.get("U", "Yields")["value"] == ["1", "7", "8"]
    assert project.get("U", "Names")["value"] == ["A", "B"]
    pairs = [project.get("U", f"Pairs/Pair[{n}]")["value"] for n in (1, 2, 3)]
    assert [(p["Key"], p["iValue"]) for p in pairs] == [("X", "1"), ("Y", "5"), ("Z", "6")]
    assert project.get("U", "iCost")["file"].endswith("A_CIV4UnitInfos.xml")
    assert findings(project, "duplicate-type") == []


def test_overwrite_replaces_and_delete_drops_only_the_element_read(mod):
    project = layered(
        mod,
        ["U <iCost>5</iCost>", "V <iCost>5</iCost>"],
        [
            "U <bForceOverwrite>1</bForceOverwrite><iMoves>1</iMoves>",
            "V <bForceDelete>1</bForceDelete><iCost>6</iCost>",
            "W <bForceDelete>1</bForceDelete>",
        ],
    )
    assert project.entries("UnitInfo") == ["U", "V"]
    assert [project.get(name)["value"].get("iCost") for name in "UV"] == [None, "5"]


def test_dependencies_are_met_only_by_what_is_loaded_already(mod):
    def needs(name, sort, *types):
        rows = "".join(f"<DependencyType>{each}</DependencyType>" for each in types)
        return f"{name} <{sort}DependencyTypes>{rows}</{sort}DependencyTypes>"

    project = mod(
        {
            "XML/Units/CIV4UnitInfos.xml": units("U"),
            "XML/Events/CIV4EventInfos.xml": table("Event", "LATER_TABLE"),
            "Modules/A/A_CIV4UnitInfos.xml": units(
                needs("ALL", "And", "U", "GAMESPEED_EPIC"),
                needs("NOT_ALL", "And", "U", "ABSENT"),
                needs("ANY", "Or", "ABSENT", "ALL"),
                needs("TOO_EARLY", "Or", "LAST", "LATER_TABLE", "NOT_ALL"),
                "NEW <bTypeDependency>1</bTypeDependency>",
                "U <bTypeDependency>1</bTypeDependency><iCost>4</iCost>",
                "LAST",
            ),
        }
    )
    assert project.entries("UnitInfo") == ["U", "ALL", "ANY", "LAST"]
    assert project.get("U", "iCost")["value"] == "4"
    project.remove("GAMESPEED_EPIC")
    assert project.entries("UnitInfo") == ["U", "LAST"]


def test_an_edit_goes_to_the_element_whose_value_is_in_effect(mod):
    project = layered(mod, ["U <iCost>5</iCost><iMoves>1</iMoves>"], ["U <iCost>9</iCost>"])
    project.set("U", "iCost", 12)
    assert [path.name for path in project.changes()] == ["A_CIV4UnitInfos.xml"]
    project.set("U", "iCost", 0)
    assert project.get("U", "iCost")["value"] == "0"
    assert len(project.changes()) == 2
    project.undo()
    project.remove("U", "iCost")
    assert project.get("U")["value"] == {"Type": "U", "iMoves": "1"}


def test_a_field_is_added_to_a_merged_entry_and_a_clone_has_all_of_it(mod):
    project = layered(
        mod, ["V <iCombat>1</iCombat>", "U <iMoves>1</iMoves>"], ["U <iCost>9</iCost>"]
    )
    project.set("U", "iCombat", 4)
    project.add("UnitInfo", "W", clone="U")
    assert project.get("W")["value"] == {"Type": "W", "iCombat": "4", "iMoves": "1", "iCost": "9"}
    project.remove("U")
    assert project.entries("UnitInfo") == ["V", "W"]


def test_a_conditional_variant_has_a_table_of_its_own(mod):
    variant = (
        "U <ReplacementID>HARD</ReplacementID><iCost>9</iCost><PrereqTech>TECH_NONESUCH"
        "</PrereqTech><ReplacementCondition><Has>X</Has></ReplacementCondition>"
    )
    project = layered(mod, ["U <iCost>5</iCost>"], [variant])
    assert project.entries("UnitInfo") == ["U"]
    assert project.entries("UnitInfo@Variants") == ["U@HARD"]
    assert project.explain("U")["lines"] == ["Cost: 5 Production"]
    project.set("U@HARD", "iCost", 11)
    assert [project.get(name, "iCost")["value"] for name in ("U", "U@HARD")] == ["5", "11"]


def test_a_reference_is_checked_in_every_element_that_is_merged(mod):
    project = mod(
        {
            "XML/Technologies/CIV4TechInfos.xml": table("Tech", "TECH_A"),
            "XML/Units/CIV4UnitInfos.xml": units("U <PrereqTech>TECH_GONE</PrereqTech>"),
            "Modules/A/A_CIV4UnitInfos.xml": units("U <iCost>1</iCost>"),
        }
    )
    assert ["TECH_GONE" in f["message"] for f in findings(project, "dangling-reference")] == [True]


XSD = """<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
<xs:element name="Civ4UnitInfos"><xs:complexType><xs:sequence><xs:element name="UnitInfos">
<xs:complexType/></xs:element></xs:sequence></xs:complexType></xs:element></xs:schema>"""
XDR = '<Schema><ElementType name="Civ4UnitInfos" content="eltOnly"/></Schema>'
NAMES_XSD = (
    'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
    'xsi:noNamespaceSchemaLocation="..\\SCHEMA\\c2c.xsd"'
)


def test_split_and_moved_tables_are_read_and_only_xsd_is_enforced(mod):
    project = mod(
        {
            "XML/Schema/C2C.xsd": XSD,
            "XML/Schema/UnitSchema.xml": XDR,
            "XML/Units/zLast_CIV4UnitInfos.xml": units("Z", root=NAMES_XSD),
            "XML/Units/Early_CIV4UnitInfos.xml": units(
                "E <Description>TXT_KEY_E</Description>",
                root='xmlns="x-schema:../Schema/UnitSchema.xml"',
            ),
            "XML/GameInfo/Only_CIV4GameSpeedInfo.xml": table("GameSpeed", "ONLY"),
            "XML/Units/CIV4UnitCombatInfos.xml": table("UnitCombat", "MOVED"),
            "XML/GameInfo/CIV4PropertyInfos.xml": table("Property", "CRIME"),
            "Modules/A/A_CIV4PropertyInfos.xml": table("Property", "FIRE"),
            "Modules/A/A_CIV4GameText.xml": "<Civ4GameText><TEXT><Tag>TXT_KEY_E</Tag>"
            "<Polish>Wcześnie</Polish><English>Early</English></TEXT></Civ4GameText>".replace(
                "ś", "&#347;"
            ),
        }
    )
    kinds = ("UnitInfo", "GameSpeedInfo", "UnitCombatInfo", "PropertyInfo")
    assert [*map(project.entries, kinds)] == [["E", "Z"], ["ONLY"], ["MOVED"], ["CRIME", "FIRE"]]
    assert project.get("E")["name"] == "Early"
    found = findings(project, "xsd-violation", "unknown-element", "missing-languages")
    assert {(f["key"], "zLast" in f["file"]) for f in found} == {("xsd-violation", True)}
