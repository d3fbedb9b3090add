"""A mod of a few entries, in place of all the demo's tables that decide who gets what."""

from schemas.civ4.availability import FIELDS
from schemas.civ4.tables import TABLE_FILES
from tests.helpers import opened, write


def rows(*names):
    return "".join(f"\n<Row>{name}</Row>" for name in names)


def pairs(**values):
    return "".join(f"\n<Row><Key>{k}</Key>\n<Value>{v}</Value></Row>" for k, v in values.items())


def on(*names):
    return pairs(**dict.fromkeys(names, 1))


def unit(group, **fields):
    return {"Class": group, "iCost": 10, "Combat": "MELEE"} | fields


def building(group, **fields):
    return {"BuildingClass": group, "iCost": 10} | fields


def civilization(**fields):
    return {"bAIPlayable": 1, "InitialCivics": rows("CHIEF", "BARTER")} | fields


def response(*leaders):
    return f"<Response><Leaders>{on(*leaders)}</Leaders></Response>"


SOUND = {
    "TechInfo": {
        "MINING": {},
        "BRONZE": {"OrPreReqs": rows("MINING")},
        "IRON": {"AndPreReqs": rows("BRONZE")},
    },
    "CivicOptionInfo": {"RULE": {}, "TRADE": {}},
    "CivicInfo": {"CHIEF": {"CivicOptionType": "RULE"}, "BARTER": {"CivicOptionType": "TRADE"}},
    "UnitClassInfo": {"AXES": {"DefaultUnit": "AXE"}, "SWORDS": {"DefaultUnit": "SWORD"}},
    "UnitInfo": {
        "AXE": unit("AXES", PrereqTech="BRONZE", UnitClassUpgrades=on("SWORDS")),
        "SWORD": unit("SWORDS", PrereqTech="IRON"),
        "LEGION": unit("SWORDS", PrereqTech="IRON"),
    },
    "BuildingClassInfo": {
        "FORGES": {"DefaultBuilding": "FORGE"},
        "MINTS": {"DefaultBuilding": "MINT"},
    },
    "BuildingInfo": {
        "FORGE": building("FORGES", PrereqTech="BRONZE", ObsoleteTech="IRON"),
        "MINT": building("MINTS", BuildingClassNeededs=on("FORGES")),
    },
    "PromotionInfo": {
        "DRILL": {"UnitCombats": on("MELEE")},
        "SHOCK": {"PromotionPrereqOr1": "DRILL", "UnitCombats": on("MELEE")},
    },
    "EventInfo": {"FIRE": {"AdditionalEvents": on("ASH")}, "ASH": {}},
    "EventTriggerInfo": {"DROUGHT": {"iWeight": 100, "Events": rows("FIRE")}},
    "LeaderHeadInfo": {"CAESAR": {}, "BRENNUS": {}},
    "CivilizationInfo": {
        "ROME": civilization(Units=pairs(SWORDS="LEGION"), Leaders=on("CAESAR")),
        "GAUL": civilization(Leaders=on("BRENNUS")),
    },
    "DiplomacyInfo": {
        "AI_DIPLOCOMMENT_FIRST_CONTACT": {"Responses": response("CAESAR") + response("BRENNUS")}
    },
}


def small_mod(demo, **changes):
    """Each change gives fields to an entry. That of a new entry also has its `kind`."""
    for kind in {*FIELDS, *SOUND}:
        entries = SOUND.get(kind, {}) | {n: {} for n, f in changes.items() if f.get("kind") == kind}
        text = ""
        for name, fields in entries.items():
            given = {"Type": name} | fields | changes.get(name, {})
            lines = (f"<{tag}>{value}</{tag}>\n" for tag, value in given.items() if tag != "kind")
            text += f"<{kind}>\n{''.join(lines)}</{kind}>\n"
        path = demo.civ4.path / "Assets/XML" / TABLE_FILES[kind]
        write(path, f"<Civ4{kind}s><{kind}s>\n{text}</{kind}s></Civ4{kind}s>")
    return opened(demo.civ4)
