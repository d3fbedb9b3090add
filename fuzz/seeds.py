"""Files of our own for the formats that the demo lacks."""

_LIST = b"""<Civ4ModularLoadControls><DefaultConfiguration>Main</DefaultConfiguration>
<ConfigurationInfos><ConfigurationInfo><Type>Main</Type><Modules>
<Module><Directory>A</Directory><bLoad>1</bLoad></Module>
<Module><Directory>A/B</Directory><bLoad>1</bLoad></Module>
</Modules></ConfigurationInfo></ConfigurationInfos></Civ4ModularLoadControls>"""
_UNITS = b"""<Civ4UnitInfos xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
xsi:noNamespaceSchemaLocation="Units.xsd"><UnitInfos>
<UnitInfo><Type>UNIT_A</Type><iCost>5</iCost><Button>,a.dds,a.dds,1,1</Button>
<Flavors><Flavor><FlavorType>FLAVOR_A</FlavorType><iFlavor>1</iFlavor></Flavor></Flavors></UnitInfo>
<UnitInfo><Type>UNIT_A</Type><bForceOverwrite>0</bForceOverwrite><iCost>6</iCost>
<AndDependencyTypes><DependencyType>UNIT_A</DependencyType></AndDependencyTypes></UnitInfo>
</UnitInfos></Civ4UnitInfos>"""
_XSD = b"""<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
<xs:element name="Civ4UnitInfos"><xs:complexType><xs:sequence><xs:element ref="UnitInfos"/>
</xs:sequence></xs:complexType></xs:element>
<xs:element name="UnitInfos"><xs:complexType><xs:sequence>
<xs:element ref="UnitInfo" maxOccurs="unbounded"/></xs:sequence></xs:complexType></xs:element>
<xs:element name="UnitInfo"><xs:complexType><xs:all><xs:element name="Type" type="xs:string"/>
<xs:element name="iCost" type="xs:int" minOccurs="0"/></xs:all></xs:complexType></xs:element>
</xs:schema>"""

MODULAR_MOD = {
    "Assets/Modules/MLF_CIV4ModularLoadingControls.xml": _LIST,
    "Assets/Modules/A/B/B_CIV4UnitInfos.xml": _UNITS,
    "Assets/XML/Units/CIV4UnitInfos.xml": _UNITS,
    "Assets/XML/Units/Units.xsd": _XSD,
}
STEAM_LIBRARIES = b"""\
"libraryfolders"
{
\t"0"
\t{
\t\t"path"\t\t"games"
\t}
\t"1"\t\t"more games"
}
"""
CIV_INI = b"[Civilization Gold]\nSimultaneous=1\nLanguage Preference=0\n"
CALENDAR_GOALS = (
    b"first turn 1941, one year a turn, last turn 1945",
    b"first turn May 1941, 3 months a turn, 48 turns",
    b"first turn 500 BC, 10 years a turn, no limit",
)
DATES = (b"May 1941", b"4000 BC", b"A.D. 1942", b"turn 12", b"1941-05")
