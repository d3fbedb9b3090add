"""Faults in a Civilization IV mod's Python, and between that and its XML."""

import codecs
from pathlib import Path

import pytest

from modkit.games.civ4.data import scripts
from modkit.games.civ4.data.scripts import Scripts
from tests.helpers import opened, replace_in, write
from tests.modkit.checks.checking import fixed
from tests.xml_files import infos

KEYS = ("script-", "callback-", "missing-event-function")
EVENTS = "Assets/XML/Events/CIV4EventInfos.xml"


def script(demo, name, text):
    return write(demo.civ4.path / "Assets/Python" / f"{name}.py", text)


def game_script(demo, name, text):
    return write(demo.civ4.base / "Assets/Python" / f"{name}.py", text)


def findings(demo, **options):
    found = opened(demo.civ4).check(**options)["findings"]
    return [finding for finding in found if finding["key"].startswith(KEYS)]


def brief(demo, **options):
    return [(f["key"], f["severity"], f["line"]) for f in findings(demo, **options)]


@pytest.mark.parametrize(
    ("call", "key", "advice"),
    [
        ('gc.getInfoTypeForString("UNIT_ARCHR")', "script-unknown-type", "UNIT_ARCHER?"),
        ('text.getText("TXT_KEY_GAMESPEED_EPIK", ())', "script-unknown-text", "SPEED_EPIC?"),
        ('gc.getDefineINT("MAX_ANARCHY_TURN")', "script-unknown-define", "ANARCHY_TURNS?"),
        ('art.getUnitArtInfo("ART_ARCHR")', "script-unknown-art", "ART_ARCHER?"),
        ('u.findInfoTypeNum(gc.getUnitInfo, n, "UNITCLASS_ARCHER")', "script-wrong-kind", "UNIT_A"),
        ('team.isHasTech(gc.getInfoTypeForString("ERA_FUTURE"))', "script-wrong-kind", "TechInfo"),
    ],
)
def test_a_wrong_name_is_found_in_its_function_and_line(demo, call, key, advice):
    art = infos("UnitArtInfo", "<Type>ART_ARCHER</Type>")
    write(demo.civ4.path / "Assets/XML/Art/CIV4ArtDefines_Unit.xml", art)
    script(demo, "Sub/Rules", f"class Rule:\n\tdef run(self):\n\t\t{call}\n")
    [found] = findings(demo)
    assert [found[k] for k in ("key", "entry", "field", "line")] == [key, "Rules", "Rule.run", 3]
    assert found["source"][found["column"] - 1 :].startswith(call.split('"')[1])
    assert advice in found["fix"]
    assert not found["fixable"]


def test_names_that_are_meant_are_no_faults(demo):
    lines = """gc.getInfoTypeForString("UNIT_ARCHER"), gc.getInfoTypeForString("NONE")
gc.getInfoTypeForString("NO_BONUS"), gc.getInfoTypeForString("UNIT_" + name)
has_magic = gc.getInfoTypeForString("BONUS_MANA") != -1
text.getText("Plain words", ()), gc.getDefineINT("WINTER")
team.isHasTech(gc.getInfoTypeForString("TECH_RITUAL"))"""
    script(demo, "A", lines)
    script(demo, "B", 'gc.setDefineINT("WINTER", 3)')
    assert findings(demo) == []


@pytest.mark.parametrize(
    ("mark", "encoding", "end"),
    [(b"", "cp1252", "\r\n"), (codecs.BOM_UTF8, "utf-8", "\n"), (b"", "utf-8", "\r")],
)
def test_certain_fixes_change_nothing_else(demo, mark, encoding, end):
    def saved(name, colon):
        text = f"# café\nif gc.getInfoTypeForString('{name}'){colon} # é\n\tpass\n"
        return mark + text.replace("\n", end).encode(encoding)

    file = script(demo, "A", saved("Unit_Archer", ""))
    assert brief(demo) == [("script-malformed", "error", 2), ("script-unknown-type", "warning", 2)]
    fixed(demo.civ4)
    assert file.read_bytes() == saved("UNIT_ARCHER", ":")


def test_map_scripts_and_modules_are_read_but_not_tools(demo):
    for folder in ("PrivateMaps", "Assets/Modules/Mine", "Tools"):
        write(demo.civ4.path / folder / "New.py", "a = b if c else d")
    folders = {Path(f["file"]).parent.name: f["key"] for f in findings(demo)}
    assert folders == {"PrivateMaps": "script-too-new", "Mine": "script-too-new"}


def test_imports_need_the_games_scripts(demo):
    script(demo, "Deep/Floods", "LIMIT = 1")
    lines = "import os, floods, Util, Packed\nimport json\nfrom Floods import LIMIT, LIMITS\n"
    script(demo, "A", f"{lines}try:\n\timport Other\nexcept ImportError:\n\tpass")
    assert findings(demo) == []
    game_script(demo, "Util", "")
    write(demo.civ4.base / "Assets/Python/System/Packed.pyc", "")
    assert brief(demo) == [("script-unknown-import", "warning", line) for line in (2, 3)]


def test_two_modules_of_one_name(demo):
    for name in ("Advisor", "Screens/advisor", "a/__init__", "b/__init__"):
        script(demo, name, "")
    assert brief(demo) == [("script-name-repeated", "note", 1)]


def test_faults_in_unused_code_are_less_severe(demo):
    wrong = 'gc.getInfoTypeForString("UNIT_GONE")'
    game_script(demo, "EntryPoints/CvEventInterface", "import Events\nEvents.used()")
    script(demo, "Events", f"def used():\n\t{wrong}\ndef unused():\n\t{wrong}")
    script(demo, "Old", f"\n\n\n\n{wrong}")
    assert [found[1:] for found in brief(demo)] == [("warning", 2), ("note", 4), ("note", 5)]


def test_a_function_that_probes_for_other_mods_gets_one_note(demo):
    lines = "".join(f'\tgc.getInfoTypeForString("BONUS_{n}")\n' for n in range(30))
    script(demo, "Tools", f"def which_mod():\n{lines}")
    assert brief(demo) == [("script-unknown-type", "note", 2)]
    assert len(brief(demo, everything=True)) == 30


def test_a_dll_may_register_names_of_its_own_lists(demo):
    path, roles = "Assets/XML/BasicInfos/CIV4UnitAIInfos.xml", "<Type>UNITAI_ATTACK</Type>"
    write(demo.civ4.base / path, infos("UnitAIInfo", roles))
    script(demo, "A", 'gc.getInfoTypeForString("UNITAI_HUNTER")')
    assert brief(demo) == [("script-unknown-type", "warning", 1)]
    write(demo.civ4.path / "Assets/CvGameCoreDLL.dll", "")
    assert brief(demo) == []


def test_what_the_games_script_has_too_is_hidden_unless_the_mod_removed_it(demo):
    text = 'gc.getDefineINT("NEVER")\ngc.getInfoTypeForString("GAMESPEED_EPIC")'
    game_script(demo, "EntryPoints/CvGameInterface", text)
    speeds = next(demo.civ4.path.rglob("CIV4GameSpeedInfo.xml"))
    assert brief(demo) == []
    replace_in(speeds, "<Type>GAMESPEED_EPIC", "<Type>GAMESPEED_SAGA")
    assert brief(demo) == [("script-names-removed", "note", 2)]
    script(demo, "CvGameInterface", text)
    assert brief(demo) == [("script-unknown-type", "warning", 2)]
    assert len(brief(demo, everything=True)) == 2


def test_events_find_functions_by_definition_import_assignment_and_export(demo):
    names = ("own", "taken", "starred", "assigned", "exported", "given", "method", "OWN")
    events = (f"<Type>E{n}</Type>\n<PythonHelp>{name}</PythonHelp>" for n, name in enumerate(names))
    file = write(demo.civ4.path / EVENTS, infos("EventInfo", *events))
    assert findings(demo) == []
    script(demo, "More", "def starred(a):\n\tpass")
    script(demo, "Giver", "import CvRandomEventInterface\nCvRandomEventInterface.given = len")
    module = "from CvPythonExtensions import *\nfrom More import *\nfrom os import path as taken\n"
    module += "def own(a):\n\tpass\nassigned = own\nclass A:\n\tdef method(self):\n\t\tpass"
    script(demo, "EntryPoints/CvRandomEventInterface", module)
    export = '<export function="f" as="exported" to="CvRandomEventInterface"/>'
    write(demo.civ4.path / "Assets/Config/init.xml", f"<bug>{export}</bug>")
    assert [(f["entry"], f["field"], f["line"], f["fixable"]) for f in findings(demo)] == [
        ("E6", "PythonHelp", 8, False),
        ("E7", "PythonHelp", 9, True),
    ]
    fixed(demo.civ4)
    assert "OWN" not in file.read_text()
    script(demo, "More", "from Unknown import *")
    assert findings(demo) == []


@pytest.mark.parametrize(
    ("method", "switch", "value", "count"),
    [
        ("cannotTrain", "CANNOT_TRAIN", 0, 1),
        ("cannotTrain", "CANNOT_TRAIN", 1, 0),
        ("cannotSpreadReligion", "CANNOT_SPREAD_RELIGION", 1, 1),
    ],
)
def test_a_rule_behind_a_switch(demo, method, switch, value, count):
    define = f"<DefineName>USE_{switch}_CALLBACK</DefineName><iDefineIntVal>{value}</iDefineIntVal>"
    defines = f"<Civ4Defines><Define>{define}</Define></Civ4Defines>"
    write(demo.civ4.path / "Assets/XML/PythonCallbackDefines.xml", defines)
    file = script(demo, "CvGameUtils", f"class U:\n\tdef {method}(self, a):\n\t\treturn False\n")
    assert findings(demo) == []
    replace_in(file, "return False", "if a:\n\t\t\treturn True")
    assert brief(demo) == [("callback-switched-off", "note", 2)] * count


def test_only_a_changed_script_is_read_again(demo, monkeypatch):
    read, real = [], scripts.read_script
    monkeypatch.setattr(scripts, "read_script", lambda s, m: read.append(s) or real(s, m))
    script(demo, "A", 'gc.getInfoTypeForString("GAMESPEED_EPIC")')
    script(demo, "B", "b")
    assert (brief(demo), len(read)) == ([], 2)
    speeds = next(demo.civ4.path.rglob("CIV4GameSpeedInfo.xml"))
    replace_in(speeds, "<Type>GAMESPEED_EPIC", "<Type>GAMESPEED_SAGA")
    script(demo, "B", "b b")
    assert (len(brief(demo)), read[2:]) == (2, [b"b b"])


def test_quoted_names(demo):
    script(demo, "A", "wonders = ['BUILDING_A', 'UNIT_%s' % a]  # 'BUILDING_B'")
    data = opened(demo.civ4)._workspace.data
    assert Scripts(data.files, data.assets).quoted_names == {"BUILDING_A", "UNIT_%"}
