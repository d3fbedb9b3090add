"""Each command prints what the API returns, and that is of the type that the API declares."""

import json
import shutil
import types
import typing
from itertools import chain
from pathlib import Path

import pytest

import modkit
from modkit.api import results
from modkit.cli.commands import SUMMARIES
from modkit.cli.main import main
from tests.corpus import snapshot
from tests.helpers import replace_in, write
from tests.modkit.played.test_played import OLD_WORLD_SAVE

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
EPIC, ANARCHY = "GAMESPEED_EPIC", "iAnarchyPercent"
WISH = "first turn 1941, one year a turn, last turn 1945"


class Call:
    """A method's arguments. Its result is under `key` in the JSON, or else is all of it."""

    def __init__(self, method, *arguments, key=None, **keywords):
        self.method, self.arguments, self.key, self.keywords = method, arguments, key, keywords

    def on(self, project, base):
        def opened(argument):
            return modkit.open(argument, base=base) if isinstance(argument, Path) else argument

        return getattr(project, self.method)(*map(opened, self.arguments), **self.keywords)


def edit(method, *arguments, **keywords):
    return Call(method, *arguments, key="warnings", **keywords)


READING = [
    ("civ4", "inspect", Call("inspect")),
    ("civ2", "inspect", Call("inspect")),
    (
        "civ2",
        "inspect --table city --sort size --descending",
        Call("rows", "city", sort="size", descending=True, words=True, key="rows"),
    ),
    ("civ4", f"get {EPIC} {ANARCHY}", Call("get", EPIC, ANARCHY)),
    ("civ2", "get city:0", Call("get", "city:0")),
    ("civ4", "search epic", Call("search", "epic")),
    ("civ4", "explain UNIT_ARCHER", Call("explain", "UNIT_ARCHER")),
    ("civ4", f"refs {EPIC}", Call("references", EPIC)),
    ("civ4", f"text {EPIC} --language french", Call("texts", EPIC, language="french", key="texts")),
    ("civ4", "text --all", Call("missing_texts", everything=True, key="lacking")),
    ("old_world", "preview", Call("rules", key="rules")),
    (
        "civ4",
        f"preview anarchy speed=epic --set {EPIC}/{ANARCHY}=400",
        Call("preview", "anarchy", {"speed": "epic"}, trying={f"{EPIC}/{ANARCHY}": 400}),
    ),
    (
        "civ4",
        "preview anarchy cities=1,9 --grid speed,cities",
        Call("preview", "anarchy", {"cities": [1, 9]}, grid=["speed", "cities"]),
    ),
    ("old_world", "preview --save Save.xml", Call("preview_save", "Save.xml")),
    (
        "old_world",
        "preview culture_turns --save Save.xml",
        Call("preview", "culture_turns", save="Save.xml"),
    ),
    ("civ4", "calendar --speed quick --turn 9", Call("calendar", {"speed": "quick"}, turn=9)),
    ("civ2", "calendar --csv out.csv", Call("calendar", csv="out.csv")),
    ("civ4", "check --all", Call("check", everything=True)),
    ("civ4", "check --write-baseline out.json", Call("check", write_baseline="out.json")),
    ("old_world", "diff", Call("diff")),
    ("civ4", "diff New", Call("diff", Path("New"))),
    ("civ2", "diff Later.scn", Call("diff", Path("Later.scn"))),
    ("old_world", "diff --effects", Call("effects")),
    ("old_world", "report -o out.html", Call("report", "out.html")),
    ("civ2", f"solve {WISH}", Call("solve", WISH)),
    (
        "civ4",
        f"solve anarchy civics=2 --for {EPIC}/{ANARCHY} --at-most 1",
        Call("solve_for", f"{EPIC}/{ANARCHY}", "anarchy", {"civics": 2}, at_most=1),
    ),
    ("civ4", "design", Call("designers", key="designers")),
    ("civ4", "export EraInfo -o out.csv", Call("export_table", "EraInfo", "out.csv")),
]
EDITING = [
    ("civ4", "set UNIT_ARCHER Class NOWHERE", edit("set", "UNIT_ARCHER", "Class", "NOWHERE")),
    ("civ4", f"set {EPIC} {ANARCHY} --comment Why", edit("set_comment", EPIC, ANARCHY, "Why")),
    (
        "civ4",
        "add UnitInfo UNIT_X --from UNIT_ARCHER --after UNIT_WARRIOR",
        edit(
            "add", "UnitInfo", "UNIT_X", clone="UNIT_ARCHER", after="UNIT_WARRIOR", companions="all"
        ),
    ),
    ("old_world", "remove CULTURE_WEAK --uses keep", edit("remove", "CULTURE_WEAK", uses="keep")),
    ("civ4", "field GameSpeedInfo iMore --value 3", edit("add_field", "GameSpeedInfo", "iMore", 3)),
    ("civ4", f"rename {EPIC} GAMESPEED_SAGA", edit("rename", EPIC, "GAMESPEED_SAGA")),
    (
        "civ4",
        f"text {EPIC} --set Épique --language French",
        edit("set_text", EPIC, "Épique", language="French"),
    ),
    ("civ2", "calendar --add-event 1942 Hello", edit("add_event", "1942", "Hello")),
    ("civ4", "check --fix", Call("check", fix=True)),
    ("civ4", "merge Old New --prefer theirs", Call("merge", "Old", "New", prefer="theirs")),
    (
        "civ2",
        f"solve {WISH} --apply --keep-event-dates",
        Call("solve", WISH, apply=True, keep_event_dates=True),
    ),
    (
        "civ4",
        f"solve anarchy --for {EPIC}/{ANARCHY} --target 5 --apply",
        Call("solve_for", f"{EPIC}/{ANARCHY}", "anarchy", target=5, apply=True),
    ),
    ("civ4", "design speed turns=900 --apply", Call("design", "speed", {"turns": 900}, apply=True)),
    (
        "civ4",
        "bulk UnitInfo iCost --scale 150 --round-to 5 --where iCombat>2",
        Call("bulk_edit", "UnitInfo", "iCost", scale=150, round_to=5, where="iCombat>2"),
    ),
    ("civ4", "import In.csv --kind EraInfo", Call("import_table", "In.csv", kind="EraInfo")),
]


@pytest.fixture
def run(demo, tmp_path, monkeypatch, capsys):
    """Runs a command on a demo, among the other files that the cases name."""
    monkeypatch.chdir(tmp_path)
    mod = demo.civ4.path
    for name, percent in (("Old", 77), ("New", 78)):
        version = modkit.open(shutil.copytree(mod, tmp_path / name), base=demo.civ4.base)
        version.set(EPIC, ANARCHY, percent)
        if name == "New":
            version.add("EraInfo", "ERA_STONE", clone="ERA_ANCIENT", before="ERA_MODERN")
        version.save()
    later = modkit.open(demo.civ2.path)
    later.set("city:0", "size", 9)
    later.save("Later.scn")
    replace_in(
        mod / SPEEDS, "<iTrainPercent>67</iTrainPercent>", "<itrainPercent>67</itrainPercent>"
    )
    write(mod / "Assets/Python/Speeds.py", f"name = '{EPIC}'")
    write(tmp_path / "Save.xml", OLD_WORLD_SAVE)
    write(tmp_path / "In.csv", "entry,iStartPercent\nERA_MODERN,60\n")

    def call(request, line):
        command, *words = line.split()
        base = ["--base", str(request.base)] if request.base else []
        status = main([command, str(request.path), *words, *base, "--json"])
        out, err = capsys.readouterr()
        assert status < 2, err
        return json.loads(out)

    return call


def mistakes(value, declared, where="result"):
    """Each place where a value is not of its declared type."""
    origin, parts = typing.get_origin(declared), typing.get_args(declared)
    if typing.is_typeddict(declared) and isinstance(value, dict):
        keys = typing.get_type_hints(declared)
        odd = (value.keys() - keys) | (declared.__required_keys__ - value.keys())
        inner = (mistakes(value[k], keys[k], f"{where}/{k}") for k in value if k in keys)
        return [*(f"{where}/{key}: missing or undeclared" for key in odd), *chain(*inner)]
    if origin is list and type(value) is list:
        return [each for item in value for each in mistakes(item, parts[0], where)]
    if origin is dict and type(value) is dict:
        return [each for item in value.values() for each in mistakes(item, parts[1], where)]
    if origin in (types.UnionType, typing.Union):
        return min((mistakes(value, part, where) for part in parts), key=len)
    fits = value in parts if origin is typing.Literal else declared in (typing.Any, type(value))
    return [] if fits else [f"{where}: {value!r} is no {declared}"]


def result_of(call, project, base):
    result = call.on(project, base)
    declared = typing.get_type_hints(getattr(modkit.Project, call.method))["return"]
    assert mistakes(result, declared) == []
    return {call.key: result} if call.key else result


def test_the_comparison_with_a_type_can_fail():
    assert mistakes({"value": 1, "gives": "2"}, results.Current) == []
    assert len(mistakes({"value": "1", "takes": "2"}, results.Current)) == 3


def test_every_command_has_a_case():
    covered = {line.split()[0] for _, line, _ in READING + EDITING}
    assert covered | {"new", "restore"} == set(SUMMARIES)


@pytest.mark.parametrize(("game", "line", "call"), READING, ids=[case[1] for case in READING])
def test_a_command_prints_the_result(run, demo, game, line, call):
    request = getattr(demo, game)
    project = modkit.open(request.path, base=request.base)
    result = result_of(call, project, request.base)
    listed = {"rules": project.rules()} if call.method == "preview_save" else {}
    assert any(result.values())
    assert run(request, line) == listed | result


@pytest.mark.parametrize(("game", "line", "call"), EDITING, ids=[case[1] for case in EDITING])
def test_a_command_makes_the_same_edit(run, demo, game, line, call):
    request, before = getattr(demo, game), snapshot(demo.folder)
    project = modkit.open(request.path, base=request.base)
    result = result_of(call, project, request.base)
    changes = {str(path): text for path, text in project.changes().items()}
    assert changes
    assert snapshot(demo.folder) == before
    shown = {} if call.method == "merge" else {"changes": changes}
    assert run(request, f"{line} --dry-run") == {"files": [], **shown, **result}

    files = [*map(str, project.save())]
    by_the_api = snapshot(demo.folder)
    assert project.undo()
    project.save()
    assert snapshot(demo.folder) == before  # It was one step.
    printed = run(request, line)
    assert printed == {"files": files, **result}
    assert mistakes({k: printed[k] for k in ("files", "warnings")}, results.Written) == []
    assert snapshot(demo.folder) == by_the_api


def test_the_map_is_the_same(run, demo):
    run(demo.civ2, "inspect --map a.png --overlay ownership --explored-by traders")
    drawn = modkit.open(demo.civ2.path).draw_map(
        "b.png", overlays="ownership", explored_by="traders"
    )
    assert drawn.read_bytes() == Path("a.png").read_bytes()


def test_new_and_restore_are_the_same(run, demo):
    new = types.SimpleNamespace(path=Path("Fresh"), base=demo.civ4.base)
    files = [*map(str, modkit.new(new.path, base=new.base))]
    shutil.rmtree(new.path)
    assert run(new, "new") == {"files": files}

    written = run(demo.civ2, "set game turn 5")["files"]
    backups = modkit.backups(demo.civ2.path)
    assert mistakes(backups, list[results.Backup]) == []
    assert run(demo.civ2, "restore --list") == {"backups": backups}
    assert run(demo.civ2, "restore")["files"] == written
    assert [*map(str, modkit.restore(demo.civ2.path))] == written
    assert modkit.open(demo.civ2.path).get("game", "turn")["value"] == "5"
