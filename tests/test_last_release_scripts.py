"""Scripts that were written for Modkit 0.1.0 still work.

`last_release` has that release's two pages on scripting. Its `commands.json` has all the flags of
each command, and the exit status and JSON keys that the release gave for each of `LINES`.
"""

import inspect
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import modkit
from modkit.cli.arguments import command_parser
from modkit.cli.main import main
from tests.helpers import replace_in, write
from tests.modkit.played.test_played import OLD_WORLD_SAVE

STORED = Path(__file__).with_name("last_release")
API, COMMAND_LINE = ((STORED / f"{name}.md").read_text("utf-8") for name in ("api", "command-line"))
RECORDED = json.loads((STORED / "commands.json").read_text("utf-8"))
SIGNATURES = re.findall(r"`(\w+)(\(.*?\))`", API)
RETURNS = dict.fromkeys(
    ["inspect", "get", "changes", "preview", "calendar", "solve", "check"], dict
)
RETURNS |= {"diff": dict, "open": modkit.Project, "undo": bool, "redo": bool}
PLACES = {
    "CIV4": "'civ4/Long Revolutions' --base civ4/game",
    "BROKEN": "Broken --base civ4/game",
    "OW": "'oldworld/Slow Culture' --base oldworld/game",
    "SCN": "'civ2/Island War.scn'",
}
LINES = """\
inspect CIV4 --modules
inspect SCN --map map.png
inspect SCN --table city --sort size --descending
inspect Top --base oldworld/game --mod 'oldworld/Slow Culture'
get CIV4 GAMESPEED_EPIC iAnarchyPercent
get CIV4 TEXT:TXT_KEY_GAMESPEED_EPIC English
get CIV4 GameSpeedInfo:3 GameTurnInfos/GameTurnInfo[2]/iMonthIncrement
get CIV4 START_YEAR value
get CIV4 CULTURELEVEL_POOR SpeedThresholds/GAMESPEED_EPIC
get SCN city:0 name
get CIV4 NO_SUCH_ENTRY
set CIV4 GAMESPEED_EPIC iAnarchyPercent 300 --comment Why
set OW EFFECTCITY_CULTURE_STRONG aiYieldRatePopulation/YIELD_FOOD 5
set CIV4 GAMESPEED_EPIC iAnarchyPercent 1.5
set SCN game turn 2 --dry-run
set SCN scenario increment -3 --keep-event-dates -o copy.scn
add CIV4 UnitInfo UNIT_X --from UNIT_ARCHER --name X --with class --after UNIT_WARRIOR
add CIV4 EraInfo ERA_X --before ERA_MODERN
remove CIV4 GAMESPEED_EPIC GameTurnInfos/GameTurnInfo[2]
remove OW VICTORY_TIME
search CIV4 epic
refs BROKEN GAMESPEED_EPIC
rename CIV4 GAMESPEED_EPIC GAMESPEED_SAGA
text CIV4 --all
text CIV4 GAMESPEED_EPIC Description
text CIV4 GAMESPEED_EPIC --set Saga
preview OW
preview CIV4 anarchy speed=epic traits=creative,financial --set GAMESPEED_EPIC/iAnarchyPercent=9
preview CIV4 anarchy --grid speed,world
preview CIV4 anarchy cities=1,10,20 --grid cities
preview OW culture_turns --save Save.xml
calendar CIV4 --speed epic --date '1500 BC'
calendar CIV4 --date 'A.D. 5'
calendar CIV4 start_year=1936 --turn 3
calendar SCN --date 'June 1941' --csv turns.csv
calendar SCN --add-event 'June 1942' Hello
check CIV4
check BROKEN
check BROKEN --fix
merge CIV4 Old New
merge CIV4 Old New --prefer theirs
diff OW --effects
diff CIV4 New
diff SCN Later.scn
diff CIV4 --revision v1
report CIV4 New -o page.html
solve CIV4 anarchy civics=2 --for GAMESPEED_EPIC/iAnarchyPercent --target 6 --apply
solve SCN 'first turn 1941, one year a turn, last turn 1945' --apply
design CIV4
design CIV4 speed turns=900 --apply
export CIV4 EraInfo -o eras.csv
import CIV4 In.csv
new Fresh --game civ4
new Fresh --base oldworld/game
restore Old
restore Old --list
""".splitlines()


@pytest.fixture
def folder(demo, monkeypatch):
    """The demo's, with all else that the lines name."""
    monkeypatch.chdir(demo.folder)
    for name, percent in (("Old", 77), ("New", 78)):
        version = modkit.open(shutil.copytree(demo.civ4.path, name), base=demo.civ4.base)
        version.set("GAMESPEED_EPIC", "iAnarchyPercent", percent)
        version.save()
    speeds = shutil.copytree(demo.civ4.path, Path("Broken")) / "Assets/XML/GameInfo"
    speeds /= "CIV4GameSpeedInfo.xml"
    replace_in(speeds, "<iTrainPercent>67</iTrainPercent>", "<itrainPercent>67</itrainPercent>")
    write(Path("Broken/Assets/Python/Speeds.py"), "name = 'GAMESPEED_EPIC'")
    later = modkit.open(demo.civ2.path)
    later.set("city:0", "size", 9)
    later.save("Later.scn")
    modkit.new("Top", game="oldworld")
    write(Path("Save.xml"), OLD_WORLD_SAVE)
    write(Path("In.csv"), "entry,iStartPercent\nERA_MODERN,60\n")
    return demo.folder


def keys_in(part, above=""):
    """Each key's path. Those that are names of files or entries come from the data."""
    if isinstance(part, list):
        return {key for item in part for key in keys_in(item, above)}
    named = part.items() if isinstance(part, dict) else ()
    own = {above + key: inner for key, inner in named if re.fullmatch("[a-z_0-9]+", key)}
    return {*own, *(key for path, inner in own.items() for key in keys_in(inner, f"{path}/"))}


def run(line, capsys):
    words = shlex.split(re.sub(r"\w+", lambda word: PLACES.get(word[0], word[0]), line))
    status, printed = main([*words, "--json"]), capsys.readouterr().out
    return status, keys_in(json.loads(printed or "{}"))


@pytest.mark.parametrize("line", LINES)
def test_a_command_has_the_same_status_and_keys(folder, capsys, line):
    (status, keys), (old_status, old_keys) = run(line, capsys), RECORDED["lines"][line]
    assert (status, set(old_keys.split()) - keys) == (old_status, set())


def test_the_lines_cover_the_page():
    words = {"--json", *" ".join(LINES).split()}
    flags = re.findall(r"[ `](--?[a-z][a-z-]*)", COMMAND_LINE)
    commands = re.findall(r"`([a-z]+) PATH", COMMAND_LINE)
    assert {*flags, *commands} - words == set()


@pytest.mark.parametrize("command", RECORDED["flags"])
def test_every_flag_is_still_there(command):
    flags = re.findall(r"--?[\w-]+", command_parser(command).format_help())
    assert set(RECORDED["flags"][command].split()) - set(flags) == set()


def test_the_example_runs(demo, monkeypatch):
    monkeypatch.chdir(demo.civ4.path.parent)
    scope = {}
    exec(re.search(r"```python\n(.*?)```", API, re.DOTALL)[1], scope)
    assert scope["mod"].get("GAMESPEED_EPIC", "iAnarchyPercent")["value"] == "300"


@pytest.mark.parametrize(("name", "parameters"), SIGNATURES)
def test_a_signature_takes_the_same_calls(folder, name, parameters):
    """It is called by position and then by name, with all its defaults spelt out."""
    old = inspect.signature(eval(f"lambda {parameters[1:-1]}: None")).parameters.values()
    values = {
        "open": ["Later.scn"],
        "backups": ["Later.scn"],
        "restore": ["Old"],
        "entries": ["city"],
        "get": ["city:0"],
        "set": ["city:0", "size", 3],
        "add": ["culture", "CULTURE_X"],
        "remove": ["VICTORY_TIME"],
        "preview": ["date"],
        "add_event": ["turn 12", "Hello"],
        "solve": ["first turn 1941, one year a turn"],
    }
    is_for_mods = name in ("add", "remove", "diff")

    def function():
        if is_for_mods:
            return getattr(modkit.open("oldworld/Slow Culture", base="oldworld/game"), name)
        return getattr(
            modkit if name in modkit.__all__ else modkit.open("civ2/Island War.scn"), name
        )

    now = inspect.signature(function()).parameters
    assert [p.name for p in old if p.default not in (p.empty, now[p.name].default)] == []
    for by_position in (True, False):
        given = iter(values.get(name, [f"Fresh {by_position}"]))
        named = {p.name: next(given) if p.default is p.empty else p.default for p in old}
        named |= {"game": "civ4"} if name == "new" else {}
        first = [named.pop(p.name) for p in old if by_position and p.kind is not p.KEYWORD_ONLY]
        assert type(function()(*first, **named)) is RETURNS.get(name, list)
