"""Plain CSV is read in the right code page, or refused."""

from dataclasses import replace

import pytest

from modkit import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.spreadsheets.importing import read_import
from tests.helpers import write

POLISH = "Łucznik świętokrzyski walczy z łukiem, który sięga dalej niż włócznia"


@pytest.fixture
def read(demo, tmp_path):
    def call(text, saved_as, chosen=None):
        table = f"entry;English\r\nTXT_KEY_GAMESPEED_EPIC;{text}\r\n"
        file = write(tmp_path / "t.csv", table.encode(saved_as))
        [change] = read_import(open_workspace(replace(demo.civ4, code_page=chosen)), file).changes
        return change.new

    return call


@pytest.mark.parametrize(
    "text", ["é", "Très épique", "Größe", "¿Señor?", "£5", "½ food", "Œuvre", "Ação", "Þór", "m³"]
)
def test_the_shortest_western_sheet_is_read(read, text):
    assert read(text, "cp1252") == text


def test_a_sheet_that_fits_one_other_code_page_is_read(read):
    assert read(POLISH, "cp1250") == POLISH


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("Łucznik", "cp1250"),
        ("Włócznik", "cp1250"),
        ("Příliš žluťoučký kůň", "cp1250"),
        ("Těžká jízda útočí na město", "cp1250"),
        ("Az íjász erős", "cp1250"),
        ("Arcaşul luptă", "cp1250"),
        ("Okçu savaşta", "cp1254"),
        ("Lankininkas šaudo", "cp1257"),
        ("Воин", "cp1251"),
        ("戦士が都市を攻撃する", "cp932"),
    ],
)
def test_one_in_doubt_needs_its_code_page(read, text, page):
    with pytest.raises(ModkitError, match="--code-page"):
        read(text, page)
    assert read(text, page, chosen=page) == text


def test_a_chosen_code_page_does_not_apply_to_utf_8(read):
    assert read(POLISH, "utf-8", chosen="cp1251") == POLISH
