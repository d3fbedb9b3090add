import pytest

from modkit import ModkitError, Project
from modkit.edits.drafts import draft_addition, draft_over, drafted, plan_deletion
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.workspace.workspace import DeclinedError
from tests.modkit.workspace.plain import Folder, lines

SUBJECT = Address("UnitInfo", "UNIT_ARCHER")


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "mod", a="abc", b="xyz")


def draft_of(folder, warnings=()):
    contents = {folder.root / n: lines(text) for n, text in {"a": "A", "b": None, "c": "C"}.items()}
    return draft_over(folder.files, contents, "Rename", SUBJECT, warnings)


def test_a_draft_is_made_as_one_step(folder):
    assert (draft_of(folder).make(folder), folder.shown("abc")) == (SUBJECT, ["A", None, "C"])
    step = folder.history.undo()
    assert (step.label, step.subject, folder.files.edits) == ("Rename", SUBJECT, {})


@pytest.mark.parametrize("since", [{"a": "1"}, {"a": None}, {"b": "1"}, {"c": ""}])
def test_none_of_it_is_made_if_one_of_its_files_has_changed(folder, since):
    draft = draft_of(folder)
    folder.edit(**since)
    before = folder.files.edits
    with pytest.raises(ModkitError, match=f"{min(since)} has changed since"):
        draft.make(folder)
    assert folder.files.edits == before


def test_edits_before_it_or_of_other_files_are_no_obstacle(folder):
    folder.edit(a="1")
    draft = draft_of(folder)
    folder.edit(d="d")
    draft.make(folder)
    assert folder.shown("abcd") == ["A", None, "C", "d"]


def test_the_user_is_asked_only_about_warnings_and_may_decline(folder):
    folder.confirm = lambda warnings: warnings == ["mild"]
    for draft in (draft_of(folder), draft_of(folder, ["mild"])):
        assert draft.confirmed(folder) is draft
    with pytest.raises(DeclinedError):
        draft_of(folder, ["grave"]).confirmed(folder)


def test_drafting_takes_the_edit_back_and_keeps_its_warnings(folder):
    def edit(workspace):
        workspace.edit("Rename", a="A")
        return workspace.confirm(["mind", "mind"])

    draft, result = drafted(folder, edit)
    assert (draft.label, draft.warnings, result, folder.files.edits) == (
        "Rename",
        ["mind"],
        True,
        {},
    )
    draft.make(folder)
    assert folder.shown("a") == ["A"]


def test_drafting_nothing_gives_an_empty_draft(folder):
    assert drafted(folder, lambda workspace: None)[0].contents == {}


@pytest.mark.parametrize("model", [SUBJECT, None])
def test_a_new_entry_is_drafted_from_its_model(demo, model):
    project = Project(workspace := open_workspace(demo.civ4))
    project.set("UNIT_ARCHER", "iCost", 77)
    added = SUBJECT._replace(entry="UNIT_X")
    draft_addition(workspace, added, model, name=None, companions=(), position=None).make(workspace)
    assert (project.get("UNIT_X", "iCost")["value"] == "77") == bool(model)


@pytest.mark.parametrize(("name", "parts"), [(None, []), ("Slinger", ["TXT_KEY_UNIT_X"])])
def test_an_entry_can_be_deleted_with_its_texts_if_it_has_any(demo, name, parts):
    workspace, added = open_workspace(demo.civ4), SUBJECT._replace(entry="UNIT_X")
    draft_addition(workspace, added, None, name=name, companions=(), position=None).make(workspace)
    assert [part.entry for part in plan_deletion(workspace, added).parts] == parts
