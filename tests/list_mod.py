"""Gives the demo's mod two civilizations, with a list of each shape and a colour."""

from schemas.civ4.tables import TABLE_FILES
from tests.helpers import write

_PARTS = {  # `*` repeats, and `?` may be left out.
    "Civ4CivilizationInfos": "CivilizationInfos",
    "CivilizationInfos": "CivilizationInfo*",
    "CivilizationInfo": "Type DefaultPlayerColor? Cities FreeUnitClasses? FreeTechs? "
    "OurYields? iOwnLuck?",
    "Cities": "City*",
    "FreeUnitClasses": "FreeUnitClass*?",
    "FreeUnitClass": "UnitClassType iFreeUnits",
    "FreeTechs": "FreeTech*?",
    "FreeTech": "TechType bFreeTech",
    "OurYields": "iYield*?",
}
_ROME = """<Type>CIVILIZATION_ROME</Type>
<DefaultPlayerColor>PLAYERCOLOR_RED</DefaultPlayerColor>
<Cities>
<City>Rome</City>
<City>Antium</City>
<City>Cumae</City>
</Cities>
<FreeUnitClasses>
<FreeUnitClass><UnitClassType>UNITCLASS_SETTLER</UnitClassType><iFreeUnits>1</iFreeUnits>
</FreeUnitClass>
</FreeUnitClasses>
<FreeTechs>
<FreeTech><TechType>TECH_NOWHERE</TechType><bFreeTech>1</bFreeTech></FreeTech>
</FreeTechs>"""
_ENTRIES = {
    "CivilizationInfo": [
        _ROME,
        "<Type>CIVILIZATION_GAUL</Type><Cities><City>Alesia</City></Cities>",
    ],
    "YieldInfo": [f"<Type>YIELD_{name}</Type>" for name in ("FOOD", "PRODUCTION", "COMMERCE")],
    "ColorVal": ["<Type>COLOR_RED</Type><fRed>1.0</fRed><fGreen>0.2</fGreen><fBlue>0</fBlue>"],
    "PlayerColorInfo": [
        "<Type>PLAYERCOLOR_RED</Type><ColorTypePrimary>COLOR_RED</ColorTypePrimary>"
    ],
}


def add_lists(request):
    folder = request.path / "Assets/XML"
    for kind, entries in _ENTRIES.items():
        body = "".join(f"<{kind}>\n{entry}\n</{kind}>\n" for entry in entries)
        schema = ' xmlns="x-schema:ListSchema.xml"' * (kind in _PARTS)
        text = f"<Civ4{kind}s{schema}><{kind}s>\n{body}</{kind}s></Civ4{kind}s>"
        write(folder / TABLE_FILES[kind], text)
    leaves = {part.rstrip("*?") for parts in _PARTS.values() for part in parts.split()} - {*_PARTS}
    types = [f'<ElementType name="{tag}" content="textOnly"/>' for tag in sorted(leaves)]
    for tag, parts in _PARTS.items():
        elements = "".join(map(_element, parts.split()))
        types.append(f'<ElementType name="{tag}" content="eltOnly">{elements}</ElementType>')
    schema = f'<Schema xmlns="urn:schemas-microsoft-com:xml-data">{"".join(types)}</Schema>'
    write((folder / TABLE_FILES["CivilizationInfo"]).with_name("ListSchema.xml"), schema)
    return request


def _element(part):
    limits = ' minOccurs="0"' * ("?" in part) + ' maxOccurs="*"' * ("*" in part)
    return f'<element type="{part.rstrip("*?")}"{limits}/>'
