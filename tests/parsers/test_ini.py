import pytest

from parsers.ini import Setting, read_ini

INI = """\
Early=1
[Civilization Gold]
a stray line
; Simultaneous=0
 Simultaneous = 1 ; for the network
SIMULTANEOUS=0
[ Other ]
Path=C:\\Spiele\\a=b
[civilization gold]
Name=Zoë
"""


@pytest.mark.parametrize("codec", ["cp1252", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_first_of_a_key_counts_in_any_letter_case(codec, ending):
    assert read_ini(INI.replace("\n", ending).encode(codec)) == {
        "civilization gold": {"simultaneous": ("1", 5), "name": ("Zoë", 10)},
        "other": {"path": ("C:\\Spiele\\a=b", 8)},
    }


def test_only_a_number_above_0_is_on():
    texts = ("1", "02", "10", "0", "00", "-1", "", "yes")
    assert [text for text in texts if Setting(text, 1).is_on] == ["1", "02", "10"]
