import json
import re
from pathlib import Path

import pytest

from modkit.cli.main import main
from tests.helpers import opened, write

BOSS, CHIEF = "&#193;&#238;&#241;&#241;", "&#194;&#238;&#230;&#228;&#252;"
STOCK = ["English", "French", "German", "Italian", "Spanish"]


def languages(order, **words):
    return "".join(f"<{name}>{words.get(name, 'Boss')}</{name}>" for name in order)


def text_file(request, *texts):
    body = "".join(f"<TEXT><Tag>TXT_KEY_{n}</Tag>{text}</TEXT>\n" for n, text in enumerate(texts))
    xml = f'<?xml version="1.0" encoding="ISO-8859-1"?>\n<Civ4GameText>\n{body}</Civ4GameText>'
    return write(request.path / "Assets/XML/Text/Mine.xml", xml.encode("latin-1"))


@pytest.fixture
def run(demo, capsys):
    def run(command, *words):
        place = [str(demo.civ4.path), *words, "--base", str(demo.civ4.base), "--json"]
        assert main([command, *place]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def order_in(file, key):
    text = re.search(f"{key}</Tag>(.*?)</TEXT>", file.read_text("latin-1"), re.DOTALL)[1]
    return re.findall(r"<(\w+)>", text)


@pytest.mark.parametrize(
    ("stored", "meant"),
    [
        (BOSS, "Босс"),
        ("\xc1\xee\xf1\xf1", "Босс"),
        ("%s1 &#232; %s2", "%s1 и %s2"),
        ("&#168;&#230; &#151; &#185;1", "Ёж — №1"),
        ("&#1041;&#1086;&#1089;&#1089;", "Босс"),
        ("S&#227;o Jo&#227;o &#224; Concei&#231;&#227;o", "São João à Conceição"),
    ],
)
def test_russian_is_read_however_it_is_stored(demo, stored, meant):
    text_file(demo.civ4, languages([*STOCK, "Russian"], Russian=stored, French=BOSS))
    mod = opened(demo.civ4)
    assert mod.get("TXT_KEY_0", "Russian")["value"] == meant
    assert mod.get("TXT_KEY_0", "French")["value"] == "Áîññ"


@pytest.mark.parametrize(
    ("neighbour", "typed", "written"),
    [
        (BOSS, "Вождь", CHIEF),
        (BOSS, "Ж & é", "&#1046; &amp; &#233;"),
        ("&#1041;&#1086;", "Жук", "&#1046;&#1091;&#1082;"),
    ],
)
@pytest.mark.parametrize("has_russian", [True, False])
def test_russian_is_written_as_the_file_stores_it(
    demo, run, has_russian, neighbour, typed, written
):
    order = [*STOCK, "Russian"]
    own = languages(order if has_russian else STOCK)
    file = text_file(demo.civ4, own, languages(order, Russian=neighbour))
    run("text", "TXT_KEY_0", "--language", "Russian", "--set", typed)
    assert f"<Russian>{written}</Russian>" in file.read_text()
    assert run("get", "TXT_KEY_0", "Russian")["value"] == typed


def test_russian_is_found_by_its_letters(demo, run):
    text_file(demo.civ4, languages([*STOCK, "Russian"], Russian=BOSS))
    assert [match["entry"] for match in run("search", "босс")["matches"]] == ["TXT_KEY_0"]


def test_on_a_cyrillic_windows_russian_may_stand_for_any_language(demo):
    file = text_file(demo.civ4, languages(STOCK, English=BOSS, French="G&#233;n&#233;ral"))
    mod = opened(demo.civ4, code_page=1251)
    assert [mod.get("TXT_KEY_0", name)["value"] for name in STOCK[:2]] == ["Босс", "Général"]
    mod.set("TXT_KEY_0", "English", "Вождь")
    mod.save()
    assert f"<English>{CHIEF}</English>" in file.read_text()


@pytest.mark.parametrize(
    "order",
    [
        ["Russian", *STOCK],
        ["English", "Polish", "German", "Italian", "Spanish"],
        ["German", "English", "French", "Italian", "Spanish"],
    ],
)
def test_another_editions_order_is_kept_and_given_to_new_texts(demo, run, order):
    file = text_file(demo.civ4, languages(order), languages(order))
    for language in order:
        run("text", "TXT_KEY_0", "--language", language, "--set", language)
    assert languages(order, **{name: name for name in order}) in file.read_text()
    [written] = run("text", "TXT_KEY_NEW", "--set", "New")["files"]
    assert order_in(Path(written), "NEW")[:5] == order[:5]


def test_one_text_out_of_order_is_mended(demo, run):
    swapped = ["French", "English", *STOCK[2:]]
    file = text_file(demo.civ4, languages(swapped), languages(STOCK), languages(STOCK))
    run("text", "TXT_KEY_0", "--set", "Chief")
    assert order_in(file, "TXT_KEY_0") == STOCK


def test_the_inner_text_may_be_in_capitals(demo, run):
    inner = "<TEXT>Scout</TEXT><Gender>Male</Gender>"
    file = text_file(demo.civ4, languages(STOCK, English=inner))
    run("set", "GAMESPEED_EPIC", "Description", "TXT_KEY_0")
    assert run("get", "GAMESPEED_EPIC")["name"] == "Scout"
    assert run("text", "TXT_KEY_0")["texts"][0]["text"] == "Scout"
    run("text", "TXT_KEY_0", "--set", "Ranger")
    assert inner.replace("Scout", "Ranger") in file.read_text()


def test_russian_gets_the_mods_place_and_codes_in_any_text(demo, run):
    order = ["Russian", *STOCK]
    text_file(demo.civ4, *[languages(order, Russian=BOSS)] * 4)
    run("text", "TXT_KEY_NEW", "--set", "Боярин боярыне")
    [file] = run("text", "TXT_KEY_GAMESPEED_EPIC", "--language", "Russian", "--set", "Вождь")[
        "files"
    ]
    assert re.search(f"GAMESPEED_EPIC</Tag>\\s*<Russian>{CHIEF}<", Path(file).read_text())


def test_bytes_of_the_code_page_count_as_codes(demo):
    file = text_file(demo.civ4, languages(STOCK, English="\xc1\xee\xf1\xf1"))
    file.write_bytes(file.read_bytes().partition(b"\n")[2])
    mod = opened(demo.civ4, code_page=1251)
    mod.set("TXT_KEY_0", "English", "Вождь")
    mod.save()
    assert f"<English>{CHIEF}<" in file.read_text()
