import pytest

from parsers.civ2.save import SaveFile
from parsers.splice import spliced
from tests.helpers import changed_offsets
from tests.parsers.civ2.samples import CLASSIC, EDITIONS, build

SAVE = SaveFile(build(CLASSIC))
CITY, TRIBE = SAVE.cities[0], SAVE.tribes[2]


def after(splice):
    return SaveFile(spliced(SAVE.data, [splice]))


@pytest.mark.parametrize("version", EDITIONS, ids=hex)
def test_writing_back_every_number_changes_no_byte(version):
    save = SaveFile(build(version))
    records = save.game, save.scenario, save.tribes[2], *save.cities.values(), *save.units.values()
    for record in records:
        for name in (*record.layout.scalars, *record.layout.bits):
            assert spliced(save.data, [record.with_number(name, record[name])]) == save.data


def test_a_number_changes_only_its_own_bytes():
    edited = after(SAVE.game.with_number("turn", -2))
    assert (edited.game["turn"], changed_offsets(SAVE.data, edited.data)) == (-2, {28, 29})


def test_bits_leave_the_others_of_their_field():
    city = after(CITY.with_bits(worked_tiles=0b11, specialists=3)).cities[0]
    assert city["citizens"] == 3 << 26 | 1 << 20 | 0b11


def test_one_item_or_one_bit_of_an_array_changes():
    assert after(TRIBE.with_item("treaties", 2, 5)).tribes[2].numbers("treaties")[:4] == [
        0,
        0x2001,
        5,
        0,
    ]
    assert after(TRIBE.with_bit("advances", 8, True)).tribes[2].bits_on("advances") == [8, 9]
    assert after(TRIBE.with_bit("advances", 9, False)).tribes[2].bits_on("advances") == []


def test_a_name_keeps_what_follows_its_nul():
    assert b"\xc5s\0\xe9\0leftover" in after(CITY.with_text("name", "Ås")).data
    assert after(CITY.with_text("name", "x" * 15)).cities[0].text("name") == "x" * 15


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda: CITY.with_number("size", 128), "128 does not fit into size"),
        (lambda: CITY.with_number("owner", -1), "-1 does not fit into owner"),
        (lambda: CITY.with_number("specialists", 64), "64 does not fit into specialists"),
        (lambda: CITY.with_text("name", "x" * 16), "at most 15 characters, not 16"),
        (lambda: CITY.with_text("name", "їж"), "ї"),
    ],
)
def test_what_does_not_fit_is_refused(write, cause):
    with pytest.raises(ValueError, match=cause):
        write()
