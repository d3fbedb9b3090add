import json
import random
import re
import shutil
import subprocess

import pytest

import modkit
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.games.civ4.data import compare as civ4
from modkit.games.oldworld.data import compare as oldworld
from modkit.model.paths import locate
from modkit.workspace.game import Request
from modkit.xml.comparing.versions import XmlDiff
from tests import corpus
from tests.helpers import opened, replace_in, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


def brief(report):
    return [(c["entry"], c["field"], c["old"], c["new"]) for c in report["changes"]]


def after_editing(request, file, edit):
    """The diff across an edit to a file's text."""
    old = opened(request)
    old.inspect()
    path = request.path / file
    write(path, edit(path.read_text("utf-8") if path.exists() else ""))
    return old.diff(opened(request))


def cli(capsys, request, *words, status=0):
    base = ["--base", str(request.base)] if request.base else []
    assert main(["diff", str(request.path), *map(str, words), *base]) == status
    out, err = capsys.readouterr()
    return err if status else json.loads(out) if "--json" in words else out


def commit(folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    for words in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Start"]):
        subprocess.run(["git", *words], cwd=folder, check=True)


def test_a_mod_against_the_game(demo, capsys):
    for request in (demo.civ4, demo.old_world):
        changes = brief(cli(capsys, request, "--json"))
        assert changes
        for entry, field, old, new in changes:
            found = opened(request).get(entry, field)
            assert (found["baseline_value"], found["value"]) == (old, new)


def test_formatting_and_defaults_are_no_change(demo):
    def reformat(text):
        text = re.sub(r">\s+<", "><!-- note --><", text).replace("Percent>100<", "Percent> 0100 <")
        return text.replace("</GameSpeedInfo>", "<iUnheardOf>0</iUnheardOf></GameSpeedInfo>")

    assert after_editing(demo.civ4, SPEEDS, reformat)["changes"] == []


def test_an_inserted_row_is_told_from_an_edited_one(demo):
    def edit(text):
        row = "<iMonthIncrement>7</iMonthIncrement><iTurnsPerIncrement>9</iTurnsPerIncrement>"
        text = re.sub(r"<iMonthIncrement>\d+", "<iMonthIncrement>1234", text, count=1)
        return text.replace(
            "<GameTurnInfo>", f"<GameTurnInfo>{row}</GameTurnInfo><GameTurnInfo>", 1
        )

    changes = brief(after_editing(demo.civ4, SPEEDS, edit))
    assert [(field, new) for _, field, _, new in changes] == [
        ("GameTurnInfos/GameTurnInfo", "7, 9"),
        ("GameTurnInfos/GameTurnInfo[2]/iMonthIncrement", "1234"),
    ]


def test_pairs_go_by_key(demo):
    def pairs(*rows):
        inner = "".join(f"<Pair><zIndex>{k}</zIndex><iValue>{v}</iValue></Pair>" for k, v in rows)
        return f"<Root><Entry><zType>E</zType><aiYieldRate>{inner}</aiYieldRate></Entry></Root>"

    file = "Infos/effectCity-add.xml"
    write(demo.old_world.path / file, pairs(("A", 1), ("B", 2), ("C", 3)))
    edited = pairs(("D", 4), ("B", 5), ("Z", 0), ("A", 1))
    assert brief(after_editing(demo.old_world, file, lambda _: edited)) == [
        ("E", "aiYieldRate/D", None, "4"),
        ("E", "aiYieldRate/B", "2", "5"),
        ("E", "aiYieldRate/Z", None, "0"),
        ("E", "aiYieldRate/C", "3", None),
    ]


def test_a_moved_entry_is_one_change(demo):
    def first_to_last(text):
        first = re.search(r"<GameSpeedInfo>.*?</GameSpeedInfo>", text, re.DOTALL)[0]
        return text.replace(first, "").replace("</GameSpeedInfos>", f"{first}</GameSpeedInfos>")

    speeds = opened(demo.civ4).entries("GameSpeedInfo")
    report = after_editing(demo.civ4, SPEEDS, first_to_last)
    assert brief(report) == [(speeds[0], "", "1", str(len(speeds)))]
    assert [(risk["entries"], risk["verified"]) for risk in report["saves"]] == [(speeds[:1], True)]


@pytest.mark.parametrize(
    ("kind", "is_first", "breaks"),
    [("GameSpeedInfo", False, False), ("GameSpeedInfo", True, True), ("CivicInfo", False, True)],
)
def test_which_new_entries_break_saves(demo, kind, is_first, breaks):
    new = opened(demo.civ4)
    first = new.entries(kind)[0]
    new.add(kind, "NEW_ONE", clone=first, before=first if is_first else None)
    report = opened(demo.civ4).diff(new)
    assert [c for c in brief(report) if not c[1]] == [("NEW_ONE", "", None, "NEW_ONE")]
    assert bool(report["saves"]) == breaks


def test_old_world_removals_are_unverified(demo):
    unit = opened(demo.old_world).entries("unit")[0]
    removal = f"<Root><Entry><zType>{unit}</zType></Entry></Root>"
    report = after_editing(demo.old_world, "Infos/remove.xml", lambda _: removal)
    assert (unit, "", unit, None) in brief(report)
    assert [risk["verified"] for risk in report["saves"]] == [False]
    with pytest.raises(modkit.ModkitError, match="nothing can be compared"):
        after_editing(demo.old_world, "Infos/remove.xml", lambda text: text[:-3])


@pytest.mark.parametrize(
    ("game", "file"),
    [("civ4", SPEEDS), ("civ4", "Assets/XML/Own.xml"), ("old_world", "Infos/culture-change.xml")],
)
def test_an_unreadable_file_is_a_warning_and_no_change(demo, game, file):
    request = getattr(demo, game)
    write(demo.civ4.path / "Assets/XML/Own.xml", "<R><Owns><Own><Type>A</Type></Own></Owns></R>")
    report = after_editing(request, file, lambda text: text[:20])
    assert (report["changes"], report["saves"], len(report["warnings"])) == ([], [], 1)


def test_what_cannot_be_compared(demo, capsys):
    with pytest.raises(modkit.ModkitError, match="is for Old World"):
        opened(demo.civ4).diff(opened(demo.old_world))
    assert "later saved game" in cli(capsys, demo.civ2, status=2)
    assert "for mods" in cli(capsys, demo.civ2, "--revision", "HEAD", status=2)
    assert "both" in cli(capsys, demo.civ4, demo.civ4.path, "--revision", "HEAD", status=2)
    assert cli(capsys, demo.civ2, demo.civ2.path) == "Nothing differs.\n"


def test_a_revision(demo, capsys):
    text = "<Civ4GameText><TEXT><Tag>{}</Tag><English>x</English></TEXT></Civ4GameText>"
    gone = write(demo.civ4.path / "Assets/XML/Text/Gone ü.xml", text.format("TXT_GONE"))
    commit(demo.folder)
    assert cli(capsys, demo.civ4, "--revision", "HEAD") == "Nothing differs.\n"
    shutil.rmtree(gone.parent)
    write(demo.civ4.path / "Assets/XML/Text/New.xml", text.format("TXT_NEW"))
    replace_in(demo.civ4.path / SPEEDS, "<iAnarchyPercent>200<", "<iAnarchyPercent>201<")
    before = corpus.snapshot(demo.folder)
    changes = brief(cli(capsys, demo.civ4, "--revision", "HEAD", "--json"))
    assert [change[2:] for change in changes] == [
        ("200", "201"),
        (None, "TXT_NEW"),
        ("TXT_GONE", None),
    ]
    assert corpus.snapshot(demo.folder) == before


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_revisions_that_cannot_be_read(demo, capsys, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(demo.folder))
    assert "not in a git repository" in cli(capsys, demo.civ4, "--revision", "HEAD", status=2)
    commit(demo.civ4.path)
    for revision in ("nope", "HEAD~3", "--all", "", "HEAD..HEAD", "0" * 40):
        assert "no revision" in cli(capsys, demo.civ4, f"--revision={revision}", status=2)
    monkeypatch.setenv("PATH", "")
    assert "Install git" in cli(capsys, demo.civ4, "--revision", "HEAD", status=2)


CORPUS_MODS = [
    (corpus.CIV4 / "mods/AdvCiv", corpus.CIV4_GAME, "UnitInfo", "iCost"),
    (corpus.OLD_WORLD / "mods/Dynasties-of-Dune", corpus.OLD_WORLD_GAME, "unit", "iStrength"),
]


@corpus.needs_corpus
@pytest.mark.parametrize(("mod", "base", "kind", "field"), CORPUS_MODS, ids=["civ4", "oldworld"])
def test_seeded_edits_are_found_and_nothing_else(mod, base, kind, field):
    old, new = modkit.open(mod, base=base), modkit.open(mod, base=base)
    *edited, model = random.Random(5).sample(new.entries(kind), 13)
    expected = {("UNIT_SEEDED", "", None, "UNIT_SEEDED")}
    for number, entry in enumerate(edited, 7001):
        new.set(entry, field, number)
        expected.add((entry, field, old.get(entry, field)["value"], str(number)))
    new.add(kind, "UNIT_SEEDED", clone=model)
    changes = brief(old.diff(new))
    assert (set(changes), len(changes)) == (expected, len(expected))


@corpus.needs_corpus
@pytest.mark.parametrize(
    ("mod", "base"), [row[:2] for row in CORPUS_MODS], ids=["civ4", "oldworld"]
)
def test_every_path_leads_to_its_value(mod, base):
    workspace = open_workspace(Request(mod, base))
    rules = (civ4 if workspace.game.key == "civ4" else oldworld).DIFF_RULES
    versions = XmlDiff(workspace.baseline, workspace.data, rules)
    astray, count = [], 0
    for change in (change for kind in versions.kinds for change in versions.changes(kind)):
        for field in change.fields:
            if field.new is not None and field.new.origin:
                count += 1
                found = locate(change.new.root, workspace.data.spec(change.new), field.path)
                is_same = found.node and found.node.origin == field.new.origin
                astray += [] if is_same else [(change.new.id, field.path)]
    assert count > 1000
    assert astray == []
