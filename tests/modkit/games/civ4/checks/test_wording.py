"""Letters, markup and keys in a mod's text, and the names in its L-system files."""

import pytest

from tests.helpers import opened, write
from tests.xml_files import infos

KEYS = ("letter", "markup", "text-key", "text-file", "lsystem")


def texts(demo, *entries, name="Mine.xml", encoding="ISO-8859-1", language="English"):
    body = "".join(
        f"<TEXT><Tag>{key}</Tag>\n<{language}>{words}</{language}></TEXT>\n"
        for key, words in entries
    )
    text = f'<?xml version="1.0" encoding="{encoding}"?>\n<Civ4GameText>\n{body}</Civ4GameText>'
    return write(demo.civ4.path / "Assets/XML/Text" / name, text.encode(encoding))


def found(demo):
    findings = opened(demo.civ4).check()["findings"]
    return [f for f in findings if any(key in f["key"] for key in KEYS)]


@pytest.mark.parametrize(
    ("written", "key", "fixed"),
    [
        ("mÃ¶glich und schÃ¶n", "mangled-letter", "m&#246;glich und sch&#246;n"),
        ("Caf&#195;&#169;s", "mangled-letter", "Caf&#233;s"),
        ("it&#226;&#8364;&#8482;s", "mangled-letter", "it&#8217;s"),
        ("Gro&#65533;mast", "mangled-letter", None),
        ("Groï¿½mast", "mangled-letter", None),
        ("NEWLINE]Heals", "broken-markup", "[NEWLINE]Heals"),
        ("[COLOR_RED]Hot[COLOR_REVERT.", "broken-markup", "[COLOR_RED]Hot[COLOR_REVERT]."),
        ("Hot[COLOR_REVER", "broken-markup", None),
        ("[TAB}Hot", "broken-markup", None),
        ("Université", "raw-letter-before-tag", "Universit&#233;"),
    ],
)
def test_a_flaw_is_found_on_its_own_line_and_fixed_if_it_is_plain(demo, written, key, fixed):
    path = texts(demo, ("TXT_KEY_A", "Sound"), ("TXT_KEY_B", f"First line\n{written}"))
    (finding,) = found(demo)
    assert (finding["key"], finding["line"]) == (key, 7)
    assert (finding["entry"], finding["field"]) == ("TXT_KEY_B", "English")
    project = opened(demo.civ4)
    project.check(fix=True)
    project.save()
    assert f"\n{fixed or written}<" in path.read_text("latin-1")


@pytest.mark.parametrize(
    ("written", "options"),
    [
        ("Âme, SÃO and château [sic] a) b] [CTRL-TAB]", {}),
        ("&#195;&#184;&#242;&#229;", {}),
        ("&#195;&#184;", {"language": "Russian"}),
        ("möglich à", {"encoding": "UTF-8"}),
        ("Word<!-- NEWLINE] mÃ¶glich é</English> -->", {}),
    ],
)
def test_sound_text_is_left_alone(demo, written, options):
    texts(demo, ("TXT_KEY_A", written), **options)
    assert found(demo) == []


def test_a_key_given_twice_counts_only_with_other_words(demo):
    texts(demo, ("TXT_KEY_A", "One"), ("TXT_KEY_A", "One"))
    texts(demo, ("TXT_KEY_A", "Other"), name="Other.xml")
    assert found(demo) == []
    texts(demo, ("TXT_KEY_A", "One"), ("TXT_KEY_A", "Two"))
    (finding,) = found(demo)
    assert (finding["key"], finding["line"], finding["field"]) == ("text-key-repeated", 5, "Tag")
    assert "line 3" in finding["message"]


def test_a_small_file_hides_the_games_but_a_copy_does_not(demo):
    path = texts(demo, ("TXT_KEY_A", "One"), name="demotext.xml")
    assert [finding["key"] for finding in found(demo)] == ["text-file-hides"]
    write(path, next(demo.civ4.base.rglob("DemoText.xml")).read_bytes())
    assert found(demo) == []


def test_an_lsystem_name_that_does_not_exist(demo):
    folder = demo.civ4.path / "Assets/XML"
    write(folder / "GameInfo/CIV4EraInfos.xml", infos("EraInfo", "<Type>ERA_STEAM</Type>"))
    nodes = "".join(
        f'<LNode Name="A"><Attribute Class="Era">{names}</Attribute></LNode>\n'
        for names in ("ERA_ALL,NO_ERA,ERA_ANCIENT", "ERA_ANCIENT, !Era_Steam")
    )
    path = write(
        folder / "Buildings/CIV4CityLSystem.xml", f"<LSystemInfos>\n{nodes}</LSystemInfos>"
    )
    (finding,) = found(demo)
    project = opened(demo.civ4)
    assert finding["line"] == 3
    assert project.get(finding["entry"], finding["field"])["value"] == "ERA_ANCIENT, !Era_Steam"
    project.check(fix=True)
    project.save()
    assert ">ERA_ANCIENT, !ERA_STEAM<" in path.read_text()


def test_a_text_that_only_the_cpp_asks_for(demo):
    texts(demo, ("TXT_KEY_THERE", "There"))
    code = 'getText("TXT_KEY_THERE");\n// getText("TXT_KEY_OLD");\ngetText("TXT_KEY_GONE", 1);\n'
    write(demo.civ4.path / "Sources/CvPlayer.cpp", f"void tell() {{\n{code}}}\n")
    findings = opened(demo.civ4).check()["findings"]
    in_cpp = [f for f in findings if f["key"] == "missing-text" and f["file"].endswith(".cpp")]
    assert [(finding["entry"], finding["line"]) for finding in in_cpp] == [("TXT_KEY_GONE", 4)]
