"""Defaults, template comments, attributes, and the shape of the current event syntax."""

import pytest

import modkit
from modkit import ModkitError
from modkit.cli.main import main
from modkit.edits import reverting
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.model.outline import field_at
from modkit.xml.search import search
from tests.helpers import opened, write
from tests.modkit.games.oldworld.writing import RATES, STRONG, entry, in_game, in_mod, packed, rates

STORY = "EVENTSTORY_A"
TEMPLATE = (
    "<Subjects/><EventOptions/><iMinTurns/><iPriority/><iLookAtSubject/><iTriggerSubject/>"
    '<iLuck comment="How lucky.&#xA;Defaults to -5, which is little."/>'
    "<iFame><comment>How famous. (7 is the default)</comment></iFame>"
    '<iTurns comment="How long (if 0 defaults to 20)"/><iCap comment="Defaults to no limit"/>'
)
SUBJECTS = "<Subjects><Subject alias='heir'><Type>SUBJECT_HEIR</Type></Subject></Subjects>"


@pytest.fixture
def game(demo):
    in_game(demo, "eventStory.xml", {"": TEMPLATE, STORY: SUBJECTS})
    in_game(demo, "eventOption.xml", {"": "<Text/><LeaderSubject/><iLookAtSubject/>"})
    in_game(demo, "bonus.xml", {"": "<iMarrySubject/>", "BONUS_A": ""})
    in_game(demo, "nation.xml", {"": "<bPlayable/>", "NATION_A": ""})
    in_game(demo, "subject.xml", {"SUBJECT_HEIR": "", "SUBJECT_PIOUS": ""})
    return demo.old_world


def differences(project, entry):
    changes = project.diff()["changes"]
    return [(c["field"], c["old"], c["new"]) for c in changes if c["entry"] == entry]


@pytest.mark.parametrize(
    ("entry", "field", "default"),
    [
        (STORY, "iLuck", "-5"),
        (STORY, "iFame", "7"),
        (STORY, "iTurns", "0"),
        (STORY, "iCap", ""),
        (STORY, "iPriority", "1"),
        (STORY, "iLookAtSubject", "-1"),
        (STORY, "iTriggerSubject", "-1"),
        (STORY, "iMinTurns", "0"),
        ("BONUS_A", "iMarrySubject", "-1"),
        ("NATION_A", "bPlayable", "1"),
    ],
)
def test_a_written_zero_counts_whatever_the_default(game, entry, field, default):
    workspace = open_workspace(game)
    project = modkit.Project(workspace)
    assert project.get(entry, field)["default"] == default
    project.set(entry, field, 0)
    project.save()
    assert differences(project, entry) == [(field, None, "0")]
    assert project.get(entry, field)["layers"][-1]["role"] == "override"
    assert reverting.revert(workspace, [workspace.data.find(entry).address]) == 1
    assert project.get(entry, field)["value"] is None


def test_a_pair_of_zero_counts_too(mod):
    write(mod.path / "Infos/effectCity-append.xml", "<Root/>")
    project = opened(mod)
    project.set(STRONG, f"{RATES}/YIELD_WOOD", 0)
    [file] = project.save()
    assert rates(YIELD_WOOD=0) in packed(file)
    assert differences(project, STRONG) == [(f"{RATES}/YIELD_WOOD", None, "0")]


def test_a_known_default_is_the_same_as_none(game, demo):
    in_mod(demo, "eventStory-change.xml", {STORY: "<iPriority>1</iPriority><iFame>2</iFame>"})
    project = opened(game)
    project.set(STORY, "iFame", 7)
    assert "iFame" not in packed(project.save()[0])
    assert differences(project, STORY) == []


def test_a_templates_comment_is_the_help_in_either_spelling(game):
    spec = open_workspace(game).data.kind_spec("eventstory")
    assert spec.child("iLuck").help == "How lucky.\nDefaults to -5, which is little."
    assert spec.child("iFame").help == "How famous. (7 is the default)"
    assert spec.child("iTriggerSubject").help == "Its default is unverified."


def found(request, text):
    matches = (
        match for file in search(open_workspace(request).data, text) for match in file.matches
    )
    return [(match.address.field, match.is_comment) for match in matches]


def test_a_comment_attribute_is_a_comment(game):
    subjects = SUBJECTS.replace("<Type>", '<Type comment="quaint heir">')
    text = f'<Root><Entry comment="quaint now"><zType>{STORY}</zType>{subjects}</Entry></Root>'
    file = write(game.path / "Infos/eventStory-change.xml", text)
    assert found(game, "QUAINT") == [("", True), ("Subjects/Subject/Type", True)]
    project = opened(game)
    assert differences(project, STORY) == []
    assert project.get(STORY, "Subjects")["layers"][-1]["role"] == "identical copy"
    report = project.get(STORY, "@comment")
    assert (report["value"], report["file"]) == ("quaint now", str(file))


def test_an_entrys_comment_attribute_is_set_and_removed(game):
    project = opened(game)
    project.set(STORY, "@comment", 'say "a"\n& b')
    [file] = project.save()
    assert '<Entry comment="say &quot;a&quot;&#10;&amp; b">' in file.read_text()
    assert opened(game).get(STORY, "@comment")["value"] == 'say "a"\n& b'
    project.remove(STORY, "@comment")
    assert project.get(STORY, "@comment")["value"] is None


def test_an_alias_is_read_set_compared_searched_and_reverted(game):
    workspace, path = open_workspace(game), "Subjects/Subject/@alias"
    project, address = modkit.Project(workspace), Address("eventstory", STORY, path)
    assert project.get(STORY, "Subjects")["value"] == [{"@alias": "heir", "Type": "SUBJECT_HEIR"}]
    project.set(STORY, path, "o'son")
    [file] = project.save()
    assert "<Subject alias='o&apos;son'>" in file.read_text()
    assert differences(project, STORY) == [(path, "heir", "o'son")]
    assert found(game, "o'son") == [(path, False)]
    shown = field_at(workspace.data, workspace.baseline, address)
    assert (shown.text, shown.baseline_text, shown.differs) == ("o'son", "heir", True)
    reverting.revert(workspace, [address])
    project.save()
    assert not file.exists()
    with pytest.raises(ModkitError, match=r"no field @alais\. Did you mean @alias"):
        project.set(STORY, "Subjects/Subject/@alais", "a")


def test_the_current_syntax_has_its_whole_shape_before_any_entry_shows_it(game, demo):
    in_game(demo, "eventStory.xml", {"": TEMPLATE})
    file = in_mod(demo, "eventStory-add.xml", {STORY: ""})
    project = opened(game)
    for field, value in {
        "Subjects/Subject/@alias": "heir",
        "Subjects/Subject/NotExtra": "SUBJECT_PIOUS",
        "Subjects/Subject/Type": "SUBJECT_HEIR",
        "EventOptions/EventOption/SubjectBonuses/Pair/First": "heir",
        "EventOptions/EventOption/SubjectBonuses/Pair/Second": "BONUS_A",
        "EventOptions/EventOption/LeaderSubject": "SUBJECT_PIOUS",
    }.items():
        assert project.set(STORY, field, value) == []
    project.save()
    assert (
        '<Subjects><Subjectalias="heir"><Type>SUBJECT_HEIR</Type><NotExtra>SUBJECT_PIOUS</NotExtra>'
        "</Subject></Subjects><EventOptions><EventOption><LeaderSubject>SUBJECT_PIOUS"
        "</LeaderSubject><SubjectBonuses><Pair><First>heir</First><Second>BONUS_A</Second></Pair>"
    ) in packed(file)
    assert project.get(STORY, "EventOptions/EventOption/iLookAtSubject")["default"] == "-1"
    [warning] = project.set(STORY, "Subjects/Subject/Extra", "SUBJECT_PIOUZ")
    assert "Did you mean SUBJECT_PIOUS" in warning


def run(command, game, *arguments):
    assert main([command, str(game.path), *map(str, arguments), "--base", str(game.base)]) == 0


def test_a_zero_in_a_spreadsheet_is_imported(game, demo):
    sheet = write(demo.folder / "bonus.csv", "zType,iMarrySubject\nBONUS_A,0\n")
    run("import", game, sheet, "--kind", "bonus")
    assert opened(game).get("BONUS_A", "iMarrySubject")["value"] == "0"


def test_a_merge_keeps_upstreams_zero_and_never_takes_it_for_my_removal(game, demo):
    def version(folder, fields):
        write(folder / "Infos/bonus-add.xml", entry("BONUS_B", fields))
        return folder

    old = version(demo.folder / "Old", "<iMarrySubject>1</iMarrySubject>")
    new = version(demo.folder / "New", "<iMarrySubject>0</iMarrySubject>")
    version(game.path, "<Name>TEXT_MINE</Name>")
    run("merge", game, old, new, "--prefer", "theirs")
    assert opened(game).get("BONUS_B", "iMarrySubject")["value"] == "0"
