import pytest

import modkit
from modkit import ModkitError
from modkit.storage import settings
from tests.corpus import CIV2, cases, needs_corpus, snapshot, writable
from tests.helpers import write
from tests.modkit.games.civ2.samples import RULES, labels


def game_with_scenario(scenario, folder):
    write(folder / "Rules.txt", RULES)
    write(folder / "Labels.txt", labels())
    return write(folder / "mine.scn", scenario.path.read_bytes())


def assert_protected(project):
    for edit in (("unit_type:2", "attack", 9), ("label:0", "word", "Ago")):
        with pytest.raises(ModkitError, match="never changed"):
            project.set(*edit)
    with pytest.raises(ModkitError, match="never changed"):
        project.add_event("turn 2", "Hello")
    assert project.save() == []


@pytest.mark.parametrize("name", ["Original", "ExtendedOriginal", "Fantasy", "SciFi", "FANTASY"])
@pytest.mark.parametrize("has_program", [True, False])
def test_the_games_of_test_of_time_are_never_written(scenario, tmp_path, name, has_program):
    root = tmp_path / "T"
    write(root / "Original" / "Rules.txt", RULES)
    if has_program:
        write(root / "civ2.exe", "")
    file = game_with_scenario(scenario, root / name)
    assert_protected(modkit.open(file, base=None if has_program else root))


@pytest.mark.parametrize("name", ["T/Mine", "T/Scenario/Fantasy", "Fantasy"])
def test_scenarios_in_test_of_time_stay_editable(scenario, tmp_path, name):
    write(tmp_path / "T/Original/Rules.txt", RULES)
    write(tmp_path / "T/civ2.exe", "")
    project = modkit.open(game_with_scenario(scenario, tmp_path / name))
    assert project.set("unit_type:2", "attack", 9) == []
    assert project.save() == [tmp_path / name / "Rules.txt"]


@pytest.mark.parametrize("has_program", [True, False])
def test_choosing_another_game_does_not_expose_this_one(scenario, tmp_path, has_program):
    file = game_with_scenario(scenario, tmp_path / "G")
    if has_program:
        write(file.parent / "CIV2.EXE", "")
    else:
        settings.remember_game_folder("civ2", file.parent)
    other = write(tmp_path / "other/RULES.TXT", RULES).parent
    before = snapshot(file.parent)
    assert_protected(modkit.open(file, base=other))
    assert snapshot(file.parent) == before


@needs_corpus
def test_a_comment_does_not_shift_the_months(tmp_path):
    file = writable(CIV2 / "classic/wwii/wwii.scn", tmp_path)
    stock = (CIV2 / "stock/fw/LABELS.TXT").read_bytes()
    write(tmp_path / "LABELS.TXT", stock.replace(b"\nB.C.", b"\n; my eras\nB.C.", 1))
    project = modkit.open(file)
    assert project.inspect()["date_in_game"] == "June 1940"
    findings = project.check()["findings"]
    assert [found["line"] for found in findings if found["key"] == "labels-comment"] == [17]


@needs_corpus
@cases("file", CIV2.glob("*/*/*.[sS][cC][nN]"))
def test_real_text_files_have_no_stray_lines(file):
    keys = {found["key"] for found in modkit.open(file).check()["findings"]}
    assert not keys & {"labels-comment", "labels-shifted", "blank-line-in-table"}


@needs_corpus
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("stock/fw/RULES.TXT", "RULES.TXT is opened with its scenario, and no scenario is beside"),
        ("stock/classic/labels.ger", "no scenario is beside it"),
        ("classic/saves", "Civilization II .* MO_A1877.SAV, SI_B125.SAV, TUTORIAL.SAV"),
        ("classic", "A Civilization II scenario has a .scn file"),
    ],
)
def test_what_cannot_be_opened_says_what_can(name, cause):
    with pytest.raises(ModkitError, match=cause):
        modkit.open(CIV2 / name)


def test_a_text_file_between_two_scenarios_names_both(scenario):
    scenario.beside("another.scn", scenario.path.read_bytes())
    with pytest.raises(ModkitError, match="Open one of: ") as refusal:
        modkit.open(scenario.beside("RULES.TXT", RULES))
    assert all(name in str(refusal.value) for name in ("another.scn", scenario.path.name))
