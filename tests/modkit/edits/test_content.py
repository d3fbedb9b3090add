import json

import pytest

import modkit
from modkit.cli.main import main
from modkit.edits import cloning
from modkit.games.catalogue import open_workspace
from modkit.workspace.game import Request
from tests.corpus import CIV4_GAME, OLD_WORLD, OLD_WORLD_GAME, needs_corpus, snapshot, writable
from tests.helpers import changed_lines, opened, replace_in, write

LANGUAGES = ["English", "French", "German", "Italian", "Spanish"]
SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


@pytest.fixture
def run(capsys):
    """The report of a command, or its message if it fails."""

    def run(request, command, *words):
        base = ["--base", str(request.base)] if request.base else []
        status = main([command, str(request.path), *words, *base, "--json"])
        output = capsys.readouterr()
        return output.err if status else json.loads(output.out)

    return run


def new_mod(folder, base):
    modkit.new(folder / "Mine", base=base)
    return Request(folder / "Mine", base)


def said(run, request, *words):
    return {row["language"]: row["text"] for row in run(request, "text", *words)["texts"]}


def text_file(request, languages, declaration=""):
    xml = f"{declaration}<Civ4GameText><TEXT><Tag>TXT_KEY_X</Tag>{languages}</TEXT></Civ4GameText>"
    return write(request.path / "Assets/XML/Text/Mine.xml", xml.encode("latin-1"))


@needs_corpus
def test_a_new_mod_gets_a_civic_with_its_name_and_text(tmp_path, run):
    mod = new_mod(tmp_path, CIV4_GAME)
    run(mod, "add", "CivicInfo", "CIVIC_CORVEE", "--from", "CIVIC_SLAVERY", "--name", "Corvée")
    assert said(run, mod, "CIVIC_CORVEE", "Description") == dict.fromkeys(LANGUAGES, "Corvée")
    model = said(run, mod, "CIVIC_SLAVERY", "Strategy")
    assert said(run, mod, "TXT_KEY_CIVIC_CORVEE_STRATEGY") == model
    run(mod, "text", "CIVIC_CORVEE", "Strategy", "--set", "Build <more> & faster.")
    run(mod, "text", "CIVIC_CORVEE", "Help", "--set", "Labour in place of tax")
    assert said(run, mod, "CIVIC_CORVEE", "Strategy")["English"] == "Build <more> & faster."
    assert said(run, mod, "CIVIC_SLAVERY", "Strategy") == model
    assert opened(mod).get("CIVIC_CORVEE", "Help")["value"] == "TXT_KEY_CIVIC_CORVEE_HELP"
    assert run(mod, "check")["findings"] == []
    assert all(data.isascii() for name, data in snapshot(mod.path).items() if "Text" in name)


@needs_corpus
def test_a_new_mod_gets_a_law_with_its_name_and_effects(tmp_path, run):
    mod = new_mod(tmp_path, OLD_WORLD_GAME)
    run(mod, "add", "law", "LAW_CORVEE", "--from", "LAW_SLAVERY", "--name", "Corvée")
    project = opened(mod)
    law, effect = (project.get(name) for name in ("LAW_CORVEE", "EFFECTPLAYER_LAW_CORVEE"))
    assert law["name"] == effect["name"] == "Corvée"
    assert law["value"]["EffectPlayer"] == "EFFECTPLAYER_LAW_CORVEE"
    assert law["value"]["zIconName"] == "LAW_SLAVERY"
    assert project.get(effect["value"]["EffectCity"], "SourceLaw")["value"] == "LAW_CORVEE"
    assert project.check()["findings"] == []


@needs_corpus
def test_a_unique_unit_is_cloned_with_class_and_art_in_one_step(tmp_path):
    workspace = open_workspace(new_mod(tmp_path, CIV4_GAME))
    model = workspace.data.find("UNIT_ROME_PRAETORIAN")
    cloning.add_whole(workspace, workspace.data.kind("UnitInfo"), "UNIT_GUARD", model, name="Guard")
    project = modkit.Project(workspace)
    assert project.get("UNIT_GUARD", "Class")["value"] == "UNITCLASS_GUARD"
    default = project.get("UNITCLASS_GUARD", "DefaultUnit")
    assert (default["value"], default["name"]) == ("UNIT_GUARD", "Guard")
    art = project.get("UNIT_GUARD", "UnitMeshGroups/UnitMeshGroup/EarlyArtDefineTag")["value"]
    assert art == "ART_DEF_UNIT_GUARD"
    assert project.check()["findings"] == []
    assert (project.undo(), project.changes()) == (True, {})


@needs_corpus
def test_a_name_has_the_forms_of_its_model_and_its_own_gendered_keys(tmp_path, run):
    mod = Request(writable(OLD_WORLD / "mods" / "GallicWars", tmp_path), OLD_WORLD_GAME)
    run(mod, "add", "unit", "UNIT_OAF", "--from", "UNIT_WARRIOR", "--name", "Oaf")
    assert said(run, mod, "UNIT_OAF", "Name")["en-US"] == "Oaf~an Oaf~Oafs"
    before = run(mod, "text", "TRIBE_HELVETII")
    run(mod, "add", "tribe", "TRIBE_NORICI", "--from", "TRIBE_HELVETII", "--name", "Norici")
    run(mod, "text", "TRIBE_NORICI", "GenderedName/feminine", "--set", "Norica")
    assert said(run, mod, "TEXT_TRIBE_NORICI_F")["en-US"] == "Norica"
    assert opened(mod).get("TRIBE_NORICI")["name"] == "Norici"
    assert run(mod, "text", "TRIBE_HELVETII") == before


@pytest.mark.parametrize(("choice", "is_copied"), [([], True), (["--with", "none"], False)])
def test_a_speed_gets_culture_thresholds_unless_declined(demo, run, choice, is_copied):
    run(demo.civ4, "add", "GameSpeedInfo", "GAMESPEED_X", "--from", "GAMESPEED_EPIC", *choice)
    project = opened(demo.civ4)
    rows = project.get(project.entries("CultureLevelInfo")[-1], "SpeedThresholds")["value"]
    assert rows.get("GAMESPEED_X") == (rows["GAMESPEED_EPIC"] if is_copied else None)


def test_a_blank_entry_gets_a_name(demo, run):
    run(demo.old_world, "add", "unit", "UNIT_OAF", "--name", "Oaf")
    assert opened(demo.old_world).get("UNIT_OAF")["name"] == "Oaf"


def test_earlier_languages_are_filled_in_since_the_game_counts(demo, run):
    file = text_file(demo.civ4, "<English>Axe</English><Spanish>Hacha</Spanish>")
    run(demo.civ4, "text", "TXT_KEY_X", "--language", "german", "--set", "Axt")
    languages = "<English>Axe</English><French>Axe</French><German>Axt</German><Spanish>"
    assert languages in file.read_text()


def test_a_misspelt_language_goes_by_its_position(demo, run):
    tags = ["English", "Frensh", "German", "Italian", "Spanish"]
    file = text_file(demo.civ4, "".join(f"<{tag}>{tag[0]}</{tag}>" for tag in tags))
    before = file.read_bytes()
    run(demo.civ4, "text", "TXT_KEY_X", "--language", "French", "--set", "Hache")
    assert file.read_bytes() == before.replace(b">F<", b">Hache<")


def test_grammar_is_added_kept_and_written_with_references(demo, run):
    declaration = '<?xml version="1.0" encoding="ISO-8859-1"?>'
    file = text_file(demo.civ4, "<English>é</English><French>a</French>", declaration)
    french = ("text", "TXT_KEY_X", "--language", "French")
    run(demo.civ4, *french, "--gender", "Female", "--plural", "0")
    run(demo.civ4, *french, "--set", "Œ Ж")
    forms = b"<Text>&#338; &#1046;</Text><Gender>Female</Gender><Plural>0</Plural>"
    assert b"<English>\xe9</English><French>" + forms in file.read_bytes()


def test_a_literal_name_gets_a_key_once_it_is_translated(demo, run):
    run(demo.civ4, "set", "GAMESPEED_EPIC", "Description", "Long")
    run(demo.civ4, "text", "GAMESPEED_EPIC", "--set", "Longer")
    assert opened(demo.civ4).get("GAMESPEED_EPIC", "Description")["value"] == "Longer"
    run(demo.civ4, "text", "GAMESPEED_EPIC", "--language", "German", "--set", "Länger")
    names = said(run, demo.civ4, "GAMESPEED_EPIC", "Description")
    assert names == dict.fromkeys(LANGUAGES, "Longer") | {"German": "Länger"}


def test_stand_ins_follow_english_and_are_listed_until_translated(demo, run):
    run(demo.civ4, "text", "TXT_KEY_NEW", "--set", "One")
    run(demo.civ4, "text", "TXT_KEY_NEW", "--language", "French", "--set", "Un")
    run(demo.civ4, "text", "TXT_KEY_NEW", "--set", "Two")
    assert [*said(run, demo.civ4, "TXT_KEY_NEW").values()] == ["Two", "Un", "Two", "Two", "Two"]
    text_file(demo.civ4, "<English>Axe</English><French>Hache</French>")
    lacking = run(demo.civ4, "text", "--language", "German")["lacking"]
    states = {gap["key"]: gap["state"] for gap in lacking}
    assert states == {"TXT_KEY_NEW": "untranslated", "TXT_KEY_X": "missing"}
    assert run(demo.civ4, "text", "--language", "French")["lacking"] == []


def test_an_inherited_old_world_text_is_translated_through_a_change(demo, run):
    def lacking():
        return len(run(demo.old_world, "text", "--language", "ja", "--all")["lacking"])

    before, english = lacking(), said(run, demo.old_world, "CULTURE_WEAK", "Name")["en-US"]
    run(demo.old_world, "text", "CULTURE_WEAK", "--language", "ja", "--set", "弱")
    assert "<ja>弱</ja>" in (demo.old_world.path / "Infos/text-change.xml").read_text("utf-8")
    assert lacking() == before - 1
    run(demo.old_world, "text", "CULTURE_WEAK", "--set", f"Very {english}")
    assert opened(demo.old_world).get("CULTURE_WEAK")["name"] == f"Very {english}"


@pytest.mark.parametrize("field", ["iGrowthPercent", "GameTurnInfos", ""])
def test_a_comment_is_added_replaced_and_removed(demo, run, field):
    file = demo.civ4.path / SPEEDS
    before, where = file.read_bytes(), ("set", "GAMESPEED_QUICK", field, "--comment")
    run(demo.civ4, *where, "first")
    assert run(demo.civ4, *where, "déjà <vu>")["warnings"] == ["This replaces the comment: first"]
    (added,) = (line for line in changed_lines(before, file.read_bytes()) if line[0] == "+")
    assert "<!-- d&#233;j&#224; <vu> -->" in added
    assert run(demo.civ4, *where, "déjà <vu>")["files"] == []
    run(demo.civ4, *where, "")
    assert file.read_bytes() == before


def test_a_comment_that_is_already_inside_a_list_can_be_edited(demo, run):
    file = demo.civ4.path / SPEEDS
    replace_in(file, "</iMonthIncrement>", "</iMonthIncrement><!--old-->")
    before, first = file.read_bytes(), opened(demo.civ4).entries("GameSpeedInfo")[0]
    run(demo.civ4, "set", first, "GameTurnInfos/GameTurnInfo/iMonthIncrement", "--comment", "new")
    assert file.read_bytes() == before.replace(b"<!--old-->", b"<!-- new -->")


def test_a_comment_brings_an_inherited_value_into_the_mod(demo, run):
    game, before = snapshot(demo.old_world.base), opened(demo.old_world).get("CULTURE_WEAK")
    (file,) = run(demo.old_world, "set", "CULTURE_WEAK", "iVP", "--comment", "für")["files"]
    assert "</iVP> <!-- für -->".encode() in (demo.folder / file).read_bytes()
    assert opened(demo.old_world).get("CULTURE_WEAK")["value"] == before["value"]
    assert snapshot(demo.old_world.base) == game


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("civ4", "set GAMESPEED_EPIC iGrowthPercent 1 --comment a--b", "no --"),
        ("civ4", "set GAMESPEED_EPIC GameTurnInfos/GameTurnInfo --comment a", "inside a list"),
        ("civ4", "set TXT_KEY_GAMESPEED_EPIC English --comment a", "whole entry"),
        ("civ4", "set GAMESPEED_EPIC iGrowthPercent", "VALUE"),
        ("civ4", "text GAMESPEED_EPIC --language Frensh --set a", "Did you mean French"),
        ("civ4", "text GAMESPEED_EPIC iGrowthPercent --set a", "It has Description"),
        ("civ4", "text GAMESPEED_EPIC --set a\x01", "U+0001"),
        ("civ4", "add GameSpeedInfo X --from GAMESPEED_EPIC --with art", "thresholds, none"),
        ("civ4", "add Define X --name a", "no name"),
        ("old_world", "text CULTURE_WEAK --gender Male", "no gender"),
        ("old_world", "set CULTURE_WEAK --comment a", "inherited"),
        ("civ2", "text", "not for saved games"),
    ],
)
def test_a_refusal_writes_nothing(demo, run, game, line, cause):
    before = snapshot(demo.folder)
    assert cause in run(getattr(demo, game), *line.split())
    assert snapshot(demo.folder) == before
