import json

import pytest

import modkit
from modkit.cli.main import main
from parsers import code_pages
from tests.helpers import opened, write
from tests.modkit.games.civ2.samples import RULES
from tests.modkit.games.civ4.scenarios.samples import NAME

WORDS = [
    ("1251", "Поселенцы"),
    ("Windows-1250", "Łucznik"),
    (932, "表示戦車"),
    ("GB2312", "弓箭手"),
]


def encoded(text, page):
    return text.encode(code_pages.codec_named(str(page)))


def text_file(request, content, declaration=b""):
    xml = b"%b<Civ4GameText>\n<TEXT><Tag>TXT_KEY_X</Tag>%b</TEXT>\n</Civ4GameText>"
    return write(request.path / "Assets/XML/Text/Mine.xml", xml % (declaration, content))


@pytest.mark.parametrize(("page", "word"), WORDS)
def test_rules_are_read_and_written_in_the_chosen_page(demo, page, word):
    before = encoded(RULES.replace("Farmers", word), page)
    file = write(demo.civ2.path.parent / "RULES.TXT", before)
    scenario = opened(demo.civ2, code_page=page)
    assert scenario.get("unit_type:0", "name")["value"] == word
    scenario.set("unit_type:2", "name", word[1:])
    scenario.save()
    assert file.read_bytes() == before.replace(b"Militia", encoded(word[1:], page))


@pytest.mark.parametrize(("page", "word"), WORDS)
def test_a_saves_names_and_new_events_are_in_the_chosen_page(demo, page, word):
    scenario = opened(demo.civ2, code_page=page)
    scenario.set("city:0", "name", word)
    scenario.add_event("turn 3", word)
    for file in scenario.save():
        assert encoded(word, page) in file.read_bytes()
    assert opened(demo.civ2, code_page=page).get("city:0", "name")["value"] == word


def test_a_letter_outside_the_page_is_refused_with_the_way_out(demo):
    with pytest.raises(modkit.ModkitError, match=r"cp1252, has no 'Ж'.*--code-page"):
        opened(demo.civ2).set("city:0", "name", "Ж")


def test_a_byte_that_the_page_lacks_survives_an_edit(demo):
    before = b"; \x98\xff\n" + RULES.encode()
    file = write(demo.civ2.path.parent / "RULES.TXT", before)
    scenario = opened(demo.civ2, code_page=1251)
    scenario.set("unit_type:1", "name", "Boat")
    scenario.save()
    assert file.read_bytes() == before.replace(b"Raft", b"Boat")


@pytest.mark.parametrize(
    ("name", "page", "flags", "is_asked"),
    [
        ("Поселенцы", "cp1251", [], True),
        ("カタパルト", "cp932", [], True),
        ("Поселенцы", "cp1251", ["--code-page", "1251"], False),
        ("Légionnaire créé", "cp1252", [], False),
    ],
)
@pytest.mark.parametrize(
    "command", [["get", "unit_type:0"], ["inspect", "--table", "unit_type", "--json"]]
)
def test_the_user_is_told_of_the_flag_only_for_garbled_text(
    demo, capsys, command, name, page, flags, is_asked
):
    write(demo.civ2.path.parent / "RULES.TXT", RULES.replace("Farmers", name).encode(page))
    assert main([command[0], str(demo.civ2.path), *command[1:], *flags]) == 0
    assert ("--code-page" in capsys.readouterr().err) == is_asked


@pytest.mark.parametrize("name", ["klingon", "utf-16", "rot13", ""])
def test_an_unusable_page_is_bad_input(demo, capsys, name):
    assert main(["inspect", str(demo.civ2.path), "--code-page", name]) == 2
    assert "Cyrillic (1251)" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("system", "page"), [("cp1251", "cp1251"), ("cp936", "cp936"), ("utf-8", "cp1252")]
)
def test_the_default_on_windows_is_the_systems(monkeypatch, system, page):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr("locale.getencoding", lambda: system)
        assert code_pages.of_system() == page


@pytest.mark.parametrize(("page", "word"), WORDS)
def test_a_worldbuilder_name_is_in_the_chosen_page(tmp_path, page, word):
    text = f"Version=11\nBeginGame\n\tDescription={word}\nEndGame\n"
    file = write(tmp_path / NAME, encoded(text, page))
    scenario = modkit.open(file, code_page=page)
    assert scenario.get("game", "Description")["value"] == word
    scenario.set("game", "Description", word * 2)
    scenario.save()
    assert file.read_bytes() == encoded(text.replace(word, word * 2), page)


@pytest.mark.parametrize(("page", "word"), WORDS)
def test_xml_without_a_declaration_is_in_the_chosen_page(demo, capsys, page, word):
    file = text_file(demo.civ4, b"<English>%b</English><French>a</French>" % encoded(word, page))
    before, mod = file.read_bytes(), opened(demo.civ4, code_page=page)
    assert mod.get("TXT_KEY_X", "English")["value"] == word
    mod.set("TXT_KEY_X", "French", "b")
    mod.save()
    assert file.read_bytes() == before.replace(b">a<", b">b<")
    flags = ["--base", str(demo.civ4.base), "--code-page", str(page), "--json"]
    main(["search", str(demo.civ4.path), word, *flags])
    assert len(json.loads(capsys.readouterr().out)["matches"]) == 1


def test_findings_under_one_page_are_not_reused_for_another(demo):
    text_file(demo.civ4, b"<English>\xc6uk</English>")

    def message(page):
        findings = opened(demo.civ4, code_page=page).check()["findings"]
        return next(f["message"] for f in findings if f["key"] == "wrong-encoding")

    assert "'Æ'" in message(1252)
    assert "'Ж'" in message(1251)


@pytest.mark.parametrize(
    ("declared", "codec", "word"),
    [
        ("Shift_JIS", "cp932", "Ⅱ号戦車①"),
        ("Windows-31J", "cp932", "Ⅱ号戦車①"),
        ("GB2312", "gbk", "朱镕基"),
        ("EUC-KR", "cp949", "똠방"),
        ("Big5", "cp950", "€碁"),
    ],
)
def test_a_declared_standard_means_the_wider_page_of_windows(demo, declared, codec, word):
    declaration = f'<?xml version="1.0" encoding="{declared}"?>'.encode()
    text_file(demo.civ4, b"<English>%b</English>" % word.encode(codec), declaration)
    mod = opened(demo.civ4)
    assert mod.get("TXT_KEY_X", "English")["value"] == word
    assert "wrong-encoding" not in [finding["key"] for finding in mod.check()["findings"]]
