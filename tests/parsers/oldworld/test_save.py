import pytest

from parsers.errors import ParseError
from parsers.oldworld.save import SaveFile
from tests.parsers.oldworld.samples import SAVE, SECRETS, zipped

ROOT = SaveFile(SAVE.encode()).root


@pytest.mark.parametrize(
    "data",
    [
        zipped(SAVE.replace("\n", "\r\n").encode("utf-8-sig")),
        SAVE.replace("\n", "\r").encode(),
        SAVE.encode("utf-16"),
        SAVE.replace("utf-8", "iso-8859-1").encode("latin-1"),
        SAVE.replace("<Root", "<?ActivePlayer 0?><Root").encode(),
    ],
    ids=["as the game writes it", "cr", "utf-16", "latin-1", "instruction"],
)
def test_a_save_reads_alike_however_it_is_stored(data):
    root = SaveFile(data).root
    assert (root.text("City/Name"), root.line("City/Name")) == ("Zürich", 17)


def test_a_path_leads_to_an_element_or_an_attribute():
    paths = ("Game/Turn", "@MapWidth", "City/@TileID", "VictoryEnabled/VICTORY_TIME")
    assert [ROOT.text(path) for path in paths] == ["4", "2", "3", ""]
    assert [ROOT.text(path) for path in ("@GameId", "Game/GameOver", "Tribe/Name")] == [None] * 3
    assert [unit.text("@Type") for unit in ROOT.all("Tile/Unit")] == ["UNIT_SCOUT"]
    assert [team.tag for team in ROOT.children("City/TeamCulture")] == ["T.0", "T.1"]
    assert ROOT.children("Humans") == []


def test_an_attribute_has_its_own_line_and_what_is_absent_that_of_its_record():
    assert [ROOT.line(path) for path in ("", "@Version", "@TurnScale", "@GameId")] == [2, 4, 7, 2]
    assert [ROOT.all("City")[0].line(path) for path in ("Citizens", "Capital")] == [18, 16]


def test_nothing_private_reaches_the_document():
    assert [secret for secret in SECRETS if secret in ROOT.file.document.text] == []


def test_a_save_cut_anywhere_is_refused_without_quoting_it():
    for length in range(len(SAVE.rstrip())):
        with pytest.raises(ParseError, match=r"^the XML is cut short$"):
            SaveFile(SAVE[:length].encode())


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        (SAVE.replace("</Citizens>", "</Citizen>"), "damaged: it is not well-formed here", 18),
        ('\n<!DOCTYPE Root [<!ENTITY e "x">]><Root><Game>&e;</Game></Root>', "DOCTYPE", 2),
        ("<Root><Entry /></Root>", "not an Old World save", None),
        ("<Save><Game /></Save>", "not an Old World save", None),
    ],
    ids=["damaged", "entities", "a table", "another root"],
)
def test_bad_input_is_refused_with_its_line(text, cause, line):
    with pytest.raises(ParseError, match=cause) as refusal:
        SaveFile(text.encode())
    assert refusal.value.line == line
