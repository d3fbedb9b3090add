"""The demos, with what tests of tables and of the technology tree need."""

import re

from tests.helpers import replace_in, write

ERAS = {"TECH_SMELTING": "ERA_ANCIENT", "TECH_COINAGE": "ERA_MODERN"}
NEEDS = {"AXEMAN": ["TECH_SMELTING"], "SWORDSMAN": ["TECH_SMELTING", "TECH_COINAGE"]}


def with_eras(demo):
    """Two units need technologies, and the Archer has a cost of -1."""
    [techs], [units] = (demo.civ4.base.rglob(f"CIV4{n}Infos.xml") for n in ("Tech", "Unit"))
    _declare(techs, "Era", "")
    _declare(units, "TechTypes", '<element type="PrereqTech" minOccurs="0" maxOccurs="*"/>')
    _declare(units, "PrereqTech", "")
    for tech, era in ERAS.items():
        replace_in(techs, f"<Type>{tech}</Type>", f"<Type>{tech}</Type><Era>{era}</Era>")
    for unit, names in NEEDS.items():
        first, *rest = (f"<PrereqTech>{name}</PrereqTech>" for name in names)
        line = f"<Type>UNIT_{unit}</Type>"
        replace_in(units, line, f"{line}{first}<TechTypes>{''.join(rest)}</TechTypes>")
    replace_in(units, "<iCost>25<", "<iCost>-1<")
    return demo.civ4


def _declare(table, tag, children):
    [schema] = table.parent.glob("*Schema.xml")
    kind = table.stem.removeprefix("CIV4").removesuffix("s")
    text = re.sub(
        rf'(?s)(<ElementType name="{kind}".*?<element type="Type"/>)',
        rf'\1<element type="{tag}" minOccurs="0"/>',
        schema.read_text(),
    )
    content = "eltOnly" if children else "textOnly"
    declared = f'<ElementType name="{tag}" content="{content}">{children}</ElementType>'
    write(schema, text.replace("</Schema>", f"{declared}</Schema>"))


def with_old_world_techs(demo):
    """Bronze, Iron and Steel in a row. Iron needs Bronze."""
    pair = "<Pair><zIndex>TECH_BRONZE</zIndex><bValue>1</bValue></Pair>"
    entries = ["<zType/><iCost/><iColumn/><iRow/><bHide/><abTechPrereq/>"] + [
        f"<zType>TECH_{name}</zType><iColumn>{column}</iColumn><iRow>1</iRow>"
        f"<abTechPrereq>{pair * (name == 'IRON')}</abTechPrereq>"
        for column, name in enumerate(("BRONZE", "IRON", "STEEL"))
    ]
    [units] = demo.old_world.base.rglob("unit.xml")
    text = "".join(f"<Entry>{entry}</Entry>\n" for entry in entries)
    write(units.with_name("tech.xml"), f"<Root>\n{text}</Root>")
    return demo.old_world
