import shutil
from pathlib import Path

import pytest

import modkit
from modkit.cli.main import main
from tests.corpus import CIV4, CIV4_GAME, needs_corpus
from tests.helpers import opened, replace_in, write
from tests.modkit.games.civ4.data.test_world_of_civilization import MLF, module_list, units
from tests.xml_files import entries

SPEEDS = "XML/GameInfo/CIV4GameSpeedInfo.xml"


def links(project, entry, field=""):
    found = project.get(entry, field)["layers"]
    assert [link["in_effect"] for link in found] == [False] * (len(found) - 1) + [True]
    return [(link["layer"], link["value"], link["role"], link["hidden"]) for link in found]


def test_a_hidden_file_is_the_original(demo):
    project = opened(demo.civ4)
    game, mod = project.get("GAMESPEED_EPIC", "iAnarchyPercent")["layers"]
    assert (game["value"], game["role"], game["hidden"]) == ("150", "original", True)
    assert (mod["role"], mod["hidden"]) == ("override", False)
    assert links(project, "GAMESPEED_NORMAL", "iAnarchyPercent")[1][2] == "identical copy"
    assert [link[2] for link in links(project, "GAMESPEED_EPIC")] == ["original", "override"]


def test_a_module_beats_the_mod_which_beats_a_file_in_another_letter_case(demo, tmp_path):
    own = demo.civ4.path / "Assets" / SPEEDS
    value = opened(demo.civ4).get("GAMESPEED_EPIC", "iAnarchyPercent")["value"]
    module = demo.civ4.path / "Assets/Modules/X/X_CIV4GameSpeedInfo.xml"
    parent = tmp_path / "Parent"
    for path, new in ((module, 777), (parent / "assets" / SPEEDS.lower(), 333)):
        write(path, own.read_bytes())
        replace_in(path, f"<iAnarchyPercent>{value}<", f"<iAnarchyPercent>{new}<")
    project = opened(demo.civ4, mods=[parent], modules=True)
    assert links(project, "GAMESPEED_EPIC", "iAnarchyPercent") == [
        ("Beyond the Sword", "150", "original", True),
        ("Parent", "333", "loser", True),
        ("Long Revolutions", value, "loser", False),
        ("Long Revolutions", "777", "winner", False),
    ]


def test_a_module_that_extends_a_list_has_a_say_in_that_list_only(demo):
    assets = demo.civ4.path / "Assets"
    write(assets / "Modules" / MLF, module_list("A"))
    for name, fields in (
        ("XML/Units/CIV4UnitInfos.xml", "<iCost>5</iCost><Builds><Build>ROAD</Build></Builds>"),
        ("Modules/A/A_CIV4UnitInfos.xml", "<iCost>0</iCost><Builds><Build>FARM</Build></Builds>"),
    ):
        write(assets / name, units(f"UNIT_X {fields}"))
    project = opened(demo.civ4)
    assert [link[1:3] for link in links(project, "UNIT_X", "iCost")] == [("5", "original")]
    first, second = project.get("UNIT_X", "Builds")["layers"]
    assert (first["role"], second["role"]) == ("original", "override")
    assert second["file"].endswith("A_CIV4UnitInfos.xml")


def test_a_broken_hidden_file_is_passed_over(demo):
    replace_in(demo.civ4.base / "Beyond the Sword/Assets" / SPEEDS, "</Type>", "</Typo>")
    assert len(links(opened(demo.civ4), "GAMESPEED_EPIC", "iAnarchyPercent")) == 1


def test_only_old_world_entries_that_write_a_field_count(demo, tmp_path):
    other = shutil.copytree(demo.old_world.path, tmp_path / "Other")
    replace_in(other / "Infos/culture-change.xml", ">3000<", ">2500<")
    project = opened(demo.old_world, mods=[other])
    assert links(project, "CULTURE_STRONG", "iThreshold") == [
        ("Old World", "2000", "original", False),
        ("Other", "2500", "loser", False),
        ("Slow Culture", "3000", "winner", False),
    ]
    assert len(links(project, "CULTURE_STRONG", "iVP")) == 1


@pytest.mark.parametrize("field", ["aiYield/YIELD_B", "aiYield/Pair[1]/iValue"])
def test_a_pair_is_traced_by_its_key(demo, field):
    def thing(**values):
        pairs = (
            f"<Pair><zIndex>{k}</zIndex><iValue>{v}</iValue></Pair>" for k, v in values.items()
        )
        return entries(f"<zType>THING_X</zType><aiYield>{''.join(pairs)}</aiYield>")

    infos = demo.old_world.path / "Infos"
    write(demo.old_world.base / "Infos/thing.xml", thing(YIELD_A=1, YIELD_B=2))
    write(infos / "thing-append.xml", thing(YIELD_B=3))
    assert [link[1] for link in links(opened(demo.old_world), "THING_X", "aiYield/YIELD_A")] == [
        "1"
    ]
    write(infos / "thing-change.xml", thing(YIELD_B=4))
    project = opened(demo.old_world)
    assert [link[1] for link in links(project, "THING_X", field)] == ["2", "3", "4"]
    assert [link[1] for link in links(project, "THING_X", "aiYield/YIELD_A")] == ["1", None]


def test_the_command_line_names_each_part(demo, capsys):
    mod, base = str(demo.civ4.path), str(demo.civ4.base)
    assert main(["get", mod, "GAMESPEED_EPIC", "iAnarchyPercent", "--base", base]) == 0
    *_, game, own = (" ".join(line.split()) for line in capsys.readouterr().out.splitlines())
    assert game.startswith("Beyond the Sword 150 original")
    assert game.endswith("file hidden")
    assert own.endswith("in effect")


@needs_corpus
@pytest.mark.parametrize(
    ("entry", "field", "tag"),
    [
        ("TECH_IRON_WORKING", "iCost", "iCost"),
        ("BASE_CITY_GROWTH_THRESHOLD", "value", "iDefineIntVal"),
        ("TXT_KEY_UNIT_AXEMAN", "English", "English"),
    ],
)
def test_each_link_stands_on_its_line(entry, field, tag):
    found = modkit.open(CIV4 / "mods/AdvCiv", base=CIV4_GAME).get(entry, field)
    assert found["layers"][0]["layer"] == "Civilization IV"
    assert (found["layers"][-1]["file"], found["layers"][-1]["line"]) == (
        found["file"],
        found["line"],
    )
    for link in found["layers"]:
        line = Path(link["file"]).read_bytes().split(b"\n")[link["line"] - 1]
        assert f"<{tag}>{link['value']}<".encode() in line
