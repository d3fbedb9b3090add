"""Adding, moving and deleting entries leaves files that the game reads as they are meant."""

import pytest

from modkit import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from parsers.xml.document import XmlDocument
from tests.helpers import opened, replace_in, write

SCHEMA = """<Schema xmlns="urn:schemas-microsoft-com:xml-data">
<ElementType name="Type" content="textOnly"/>
<ElementType name="HurryInfo" content="eltOnly"><element type="Type"/></ElementType>
<ElementType name="HurryInfos" content="eltOnly">
<element type="HurryInfo" maxOccurs="*"/></ElementType>
<ElementType name="Civ4HurryInfo" content="eltOnly"><element type="HurryInfos"/></ElementType>
</Schema>"""


def hurries(file, name):
    write(file.with_name("HurrySchema.xml"), SCHEMA)
    return write(
        file,
        '<Civ4HurryInfo xmlns="x-schema:HurrySchema.xml"><HurryInfos>\n'
        f"<HurryInfo>\n<Type>{name}</Type>\n<!-- <Type>OLD</Type> -->\n</HurryInfo>\n"
        "</HurryInfos>\n</Civ4HurryInfo>",
    )


def test_a_files_last_entry_takes_a_module_along_and_stays_in_a_main_file(demo):
    hurries(demo.civ4.path / "Assets/XML/GameInfo/CIV4HurryInfo.xml", "HURRY_MAIN")
    module = hurries(demo.civ4.path / "Assets/Modules/A/A_CIV4HurryInfo.xml", "HURRY_MODULE")
    mod = opened(demo.civ4, modules=True)
    with pytest.raises(ModkitError, match="last HurryInfo"):
        mod.remove("HURRY_MAIN")
    mod.remove("HURRY_MODULE")
    assert mod.save() == [module]
    assert not module.exists()


def test_a_deletion_from_a_long_file_never_parses_all_of_it(demo, monkeypatch):
    rows = "".join(f"<HurryInfo>\n<Type>HURRY_{n}</Type>\n</HurryInfo>\n" for n in range(20_000))
    file = hurries(demo.civ4.path / "Assets/XML/GameInfo/CIV4HurryInfo.xml", "HURRY_MAIN")
    replace_in(file, "</HurryInfos>", f"{rows}</HurryInfos>")
    workspace, sizes, parse = open_workspace(demo.civ4), [], XmlDocument.__init__

    def noting(document, data, *arguments):
        sizes.append(len(data))
        parse(document, data, *arguments)

    monkeypatch.setattr(XmlDocument, "__init__", noting)
    with workspace.editing("Delete", Address("HurryInfo")) as editor:
        editor.delete(workspace.data.entry(Address("HurryInfo", "HURRY_7")))
    assert workspace.data.search("HURRY_7") is None
    assert 0 < max(sizes) < len(rows) / 2


@pytest.mark.parametrize(
    ("old", "new", "entry"),
    [("</HurryInfo>", "& </HurryInfo>", "HURRY_MAIN"), ("</HurryInfos>", "</Hurry>", None)],
)
def test_malformed_xml_names_the_entry_that_it_lies_in(demo, old, new, entry):
    file = hurries(demo.civ4.path / "Assets/XML/GameInfo/CIV4HurryInfo.xml", "HURRY_MAIN")
    replace_in(file, old, new)
    findings = opened(demo.civ4).check()["findings"]
    assert [f["entry"] for f in findings if f["key"] == "unreadable-file"] == [entry]


def test_initial_civics_follow_their_options(demo):
    options = opened(demo.civ4).entries("CivicOptionInfo")
    civics = [f"CIVIC_{number}" for number in range(len(options))]
    rows = "".join(f"<CivicType>{civic}</CivicType>" for civic in civics)
    write(
        demo.civ4.path / "Assets/XML/Civilizations/CIV4CivilizationInfos.xml",
        "<Civ4CivilizationInfos><CivilizationInfos><CivilizationInfo><Type>OURS</Type>"
        f"<InitialCivics>{rows}</InitialCivics>"
        "</CivilizationInfo></CivilizationInfos></Civ4CivilizationInfos>",
    )
    mod = opened(demo.civ4)
    mod.add("CivicOptionInfo", "CIVICOPTION_NEW", after=options[0])
    assert mod.get("OURS", "InitialCivics")["value"] == [civics[0], "NONE", *civics[1:]]
    mod.remove("CIVICOPTION_NEW")
    assert mod.get("OURS", "InitialCivics")["value"] == civics


def test_a_list_that_the_dll_has_too_is_not_changed_in_silence(demo):
    contacts = "<ContactTypes><ContactType>CONTACT_A</ContactType></ContactTypes>"
    write(demo.civ4.path / "Assets/XML/GlobalTypes.xml", f"<Civ4Types>{contacts}</Civ4Types>")
    assert "needs a new DLL" in opened(demo.civ4).add("ContactType", "CONTACT_B")[0]
