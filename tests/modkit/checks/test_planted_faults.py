"""Mistakes planted at seeded places in copies of the games' real files."""

import random
import re
from pathlib import Path
from typing import NamedTuple

import pytest

import modkit
from modkit.cli.main import main
from tests.corpus import CIV4_GAME, OLD_WORLD_GAME, needs_corpus, snapshot
from tests.helpers import write

pytestmark = [needs_corpus, pytest.mark.parametrize("seed", [1, 2])]
CIV4_LAYERS = ("Beyond the Sword/Assets", "Warlords/Assets", "Assets")


class Plant(NamedTuple):
    key: str
    file: str
    pattern: str
    """The finding is expected on the line where the group `at` begins, or else the match."""
    replacement: str
    is_fixed: bool = False


def first_step(key, speed, months, turns):
    pattern = rf"(?s)({speed}</Type>.*?)(?P<at><GameTurnInfo>\s*<iMonthIncrement>)\d+(\D+)\d+"
    return Plant(key, "CIV4GameSpeedInfo.xml", pattern, rf"\1\g<at>{months}\g<3>{turns}")


# Those that share a file keep its lines where they are.
CIV4_PLANTS = [
    Plant("dangling-reference", "CIV4ProcessInfo.xml", r"<TechPrereq>\w+", "<TechPrereq>0"),
    Plant(
        "enumeration-changed",
        "CIV4CommerceInfo.xml",
        r"(?s)(?P<at><Type>)COMMERCE_GOLD(<.*?<Type>)COMMERCE_RESEARCH",
        r"\g<at>COMMERCE_RESEARCH\2COMMERCE_GOLD",
    ),
    Plant(
        "unreadable-file",
        "CIV4HurryInfo.xml",
        r"</iGoldPerProduction>",
        "</igoldperproduction>",
        True,
    ),
    Plant("unreadable-file", "CIV4UpKeepInfo.xml", r"</Description>", " & co</Description>"),
    Plant(
        "wrong-encoding", "CIV4ClimateInfo.xml", r"</Description>", "</Description><!-- \xe9 -->"
    ),
    Plant(
        "unknown-element",
        "CIV4CivicInfos.xml",
        r"<iAnarchyLength>(\d)</iAnarchyLength>",
        r"<ianarchylength>\1</ianarchylength>",
        True,
    ),
    Plant(
        "missing-element",
        "CIV4HandicapInfo.xml",
        r"<iAIDeclareWarProb>100</iAIDeclareWarProb>\s*",
        "",
        True,
    ),
    Plant(
        "misordered-element",
        "CIV4WorldInfo.xml",
        r"(<iGridWidth>.*>)(\s*)(?P<at><iGridHeight>.*>)",
        r"\3\2\1",
        True,
    ),
    Plant("wrong-type", "CIV4ReligionInfo.xml", r"<iSpreadFactor>\d+", "<iSpreadFactor>1.5"),
    Plant("wrong-type", "CIV4TerrainInfos.xml", r"<bFound>1", "<bFound>true", True),
    Plant(
        "number-too-large",
        "CIV4CorporationInfo.xml",
        r"<iSpreadCost>\d+",
        "<iSpreadCost>4000000000",
    ),
    Plant(
        "dangling-reference", "CIV4BuildInfos.xml", r"<PrereqTech>TECH_", "<PrereqTech>Tech_", True
    ),
    Plant("wrong-kind", "CIV4BonusInfos.xml", r"<TechReveal>TECH_\w+", "<TechReveal>UNIT_SETTLER"),
    Plant(
        "missing-text",
        "CIV4SpecialistInfos.xml",
        r"<Description>TXT_KEY_",
        "<Description>TXT_KEY_X",
    ),
    Plant(
        "missing-art", "CIV4FeatureInfos.xml", r"<ArtDefineTag>ART_DEF_", "<ArtDefineTag>ART_DEF_X"
    ),
    Plant(
        "duplicate-type",
        "CIV4GoodyInfo.xml",
        r"(</GoodyInfos>)",
        r"<GoodyInfo><Type>GOODY_MAP</Type></GoodyInfo>\1",
    ),
    Plant(
        "type-in-two-tables", "CIV4EmphasizeInfo.xml", r"<Type>EMPHASIZE_\w+", "<Type>YIELD_FOOD"
    ),
    Plant(
        "prerequisite-cycle",
        "CIV4TechInfos.xml",
        r"(<Type>TECH_MINING<(?s:.*?))(?P<at><AndPreReqs/>)",
        r"\1<AndPreReqs><PrereqTech>TECH_STEEL</PrereqTech></AndPreReqs>",
    ),
    Plant(
        "list-too-long",
        "CIV4ImprovementInfos.xml",
        r"(</YieldChanges>)",
        "<iYieldChange>1</iYieldChange>" * 4 + r"\1",
    ),
    first_step("calendar-nonpositive-months", "GAMESPEED_QUICK", 0, 50),
    first_step("calendar-nonpositive-turns", "GAMESPEED_NORMAL", 480, 0),
    first_step("calendar-bc-month", "GAMESPEED_EPIC", 301, 140),
    first_step("calendar-overflow", "GAMESPEED_MARATHON", 1_200_000_000, 100),
    Plant(
        "formula-overflow",
        "CIV4GameSpeedInfo.xml",
        r"<iAnarchyPercent>\d+",
        "<iAnarchyPercent>2000000000",
    ),
    Plant(
        "value-in-list", "CIV4PromotionInfos.xml", r"<UnitCombats>", "<UnitCombats>UNITCOMBAT_GUN"
    ),
    Plant("empty-value", "CIV4SeaLevelInfo.xml", r"<iSeaLevelChange>-?\d+", "<iSeaLevelChange>"),
    Plant("missing-audio", "CIV4ReligionInfo.xml", r"<Sound>AS2D_", "<Sound>AS2D_X"),
    Plant("culture-not-rising", "CIV4CultureLevelInfo.xml", r"<iThreshold>\d{4,}", "<iThreshold>1"),
    Plant("era-starts-at-end", "CIV4EraInfos.xml", r"<iStartPercent>\d+", "<iStartPercent>100"),
    Plant(
        "division-by-zero",
        "GlobalDefines.xml",
        r"((?:MAX_HIT_POINTS|MOVE_DENOMINATOR|PERCENT_ANGER_DIVISOR)</DefineName>\s*)(?P<at><iDefineIntVal>)\d+",
        r"\1<iDefineIntVal>0",
    ),
]

OLD_WORLD_PLANTS = [
    Plant("entry-without-type", "terrain.xml", r"<zType>(\w+)</zType>", r"<ztype>\1</ztype>", True),
    Plant(
        "malformed-row", "effectCity.xml", r"<zIndex>(\w+)</zIndex>", r"<zindex>\1</zindex>", True
    ),
    Plant("value-in-list", "family.xml", r"<abNation>", "<abNation>NATION_ROME"),
    Plant(
        "prerequisite-cycle",
        "tech.xml",
        r"(?s)(<zType>(TECH_\w+)<(?:(?!<zType>).)*?<abTechPrereq>\s*<Pair>\s*)(?P<at><zIndex>)\w+",
        r"\1\g<at>\2",
    ),
    Plant("unreadable-file", "law.xml", r"</zType>", "</ztype>", True),
    Plant(
        "unknown-field",
        "unit.xml",
        r"<iMovement>(\d)</iMovement>",
        r"<imovement>\1</imovement>",
        True,
    ),
    Plant("wrong-type", "tech.xml", r"<iCost>\d+", "<iCost>cheap"),
    Plant("repeated-field", "yield.xml", r"<Name>\w+</Name>", r"\g<0>\g<0>"),
    Plant(
        "dangling-reference",
        "specialist.xml",
        r"<EffectCity>EFFECTCITY_",
        "<EffectCity>EffectCity_",
        True,
    ),
    Plant("wrong-kind", "promotion.xml", r"<EffectUnit>\w+", "<EffectUnit>YIELD_FOOD"),
    Plant("missing-target", "resource.xml", r"<zType>RESOURCE_", "<zType>RESORCE_"),
    Plant("culture-threshold-zero", "culture.xml", r"<iThreshold>\d+", "<iThreshold>0"),
]


def planted(plant, original, chance):
    """The faulty bytes, and the line of the fault."""
    text = original.decode("latin-1")
    comments = [match.span() for match in re.finditer(r"<!--.*?-->", text, re.DOTALL)]
    matches = re.finditer(plant.pattern, text)
    match = chance.choice([m for m in matches if not any(a <= m.start() < b for a, b in comments)])
    faulty = text[: match.start()] + match.expand(plant.replacement) + text[match.end() :]
    start = match.start("at" if "at" in match.groupdict() else 0)
    return faulty.encode("latin-1"), text.count("\n", 0, start) + 1


def find_and_fix(mod, game, plants, locate, seed):
    chance, wanted, mended = random.Random(seed), set(), {}
    for plant in plants:
        source, target = locate(plant.file)
        faulty, line = planted(plant, (target if target.exists() else source).read_bytes(), chance)
        write(target, faulty)
        wanted.add((plant.key, target.name, line))
        if plant.is_fixed:
            mended[target.relative_to(mod).as_posix()] = source.read_bytes()
        elif "&" in plant.replacement:
            mended[target.relative_to(mod).as_posix()] = faulty.replace(b" & co", b" &amp; co")
    findings = modkit.open(mod, base=game).check()["findings"]
    assert wanted - {(f["key"], Path(f["file"]).name, f["line"]) for f in findings} == set()
    faulty_files = {name for _, name, _ in wanted}
    assert {Path(f["file"]).name for f in findings if f["severity"] == "error"} <= faulty_files

    before = snapshot(mod)
    assert main(["check", str(mod), "--base", str(game), "--fix"]) == 1
    after = snapshot(mod)
    assert [name for name, data in (before | mended).items() if after[name] != data] == []
    assert after.keys() == before.keys()


def test_civ4(tmp_path, seed):
    def locate(name):
        for layer in (CIV4_GAME / layer for layer in CIV4_LAYERS):
            for source in layer.rglob(name):
                return source, tmp_path / "Assets" / source.relative_to(layer)
        raise FileNotFoundError(name)

    find_and_fix(tmp_path, CIV4_GAME, CIV4_PLANTS, locate, seed)


def test_old_world(tmp_path, seed):
    def locate(name):
        source = next(OLD_WORLD_GAME.rglob(name))
        return source, tmp_path / "Infos" / f"{source.stem}-change.xml"

    write(tmp_path / "ModInfo.xml", "<ModInfo/>")
    find_and_fix(tmp_path, OLD_WORLD_GAME, OLD_WORLD_PLANTS, locate, seed)


def test_old_world_files_and_merging(tmp_path, seed):
    chance, mod, other = random.Random(seed), tmp_path / "Mine", tmp_path / "Other"
    real = next(OLD_WORLD_GAME.rglob("effectCity.xml")).read_text("utf-8-sig")
    entries = [
        e
        for e in re.findall(r"(?s)<Entry>.*?</Entry>", real)
        if re.search(r"<aiYieldRate>\s*<Pair>", e)
    ]

    def plant(folder, name, entry):
        """Returns the lines of the entry's identifier and of its list."""
        text = f"<Root>\n{entry}\n</Root>"
        write(folder / "Infos" / name, text)
        return [text.count("\n", 0, text.index(tag)) + 1 for tag in ("<zType>", "<aiYieldRate>")]

    def retuned(entry):
        return re.sub(r"(?s)(<aiYieldRate>.*?<iValue>)-?\d+", r"\g<1>770", entry, count=1)

    again, misspelt, misnamed, shared, appended = chance.sample(entries, 5)
    write(mod / "ModInfo.xml", "<ModInfo>\n<multiplayer>1</multiplayer></ModInfo>")
    write(other / "ModInfo.xml", "<ModInfo/>")
    plant(other, "effectCity-change.xml", shared + appended)
    plant(mod, "effectCity-chnage.xml", misspelt)
    plant(mod, "efectCity-change.xml", misnamed)
    wanted = {
        ("mod-info-switch", "ModInfo.xml", 2),
        ("misspelt-ending", "effectCity-chnage.xml", 1),
        ("unknown-table", "efectCity-change.xml", 1),
        ("duplicate-type", "effectCity-add.xml", plant(mod, "effectCity-add.xml", again)[0]),
        (
            "mod-conflict",
            "effectCity-change.xml",
            plant(mod, "effectCity-change.xml", retuned(shared))[1],
        ),
        (
            "append-wiped-out",
            "effectCity-append.xml",
            plant(mod, "effectCity-append.xml", retuned(appended))[1],
        ),
    }
    findings = modkit.open(mod, base=OLD_WORLD_GAME, mods=[other]).check()["findings"]
    assert wanted - {(f["key"], Path(f["file"]).name, f["line"]) for f in findings} == set()
