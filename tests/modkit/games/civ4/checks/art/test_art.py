"""Art and sound, found through the layers and their archives."""

import pytest

from modkit.model.address import Address
from modkit.pictures.icons import icon_of
from parsers import limits
from tests.helpers import make_link, opened, write
from tests.pictures import BLUE, GREEN, RED, archive, picture
from tests.xml_files import infos

KEYS = ("archive-", "art-", "atlas-", "missing-art-file", "missing-sound", "picture-")
PROCESSES = "Assets/XML/GameInfo/CIV4ProcessInfo.xml"


def buttons(folder, *values):
    rows = (f"<Type>P{n}</Type>\n<Button>{value}</Button>" for n, value in enumerate(values))
    write(folder / PROCESSES, infos("ProcessInfo", *rows))


def findings(demo):
    return [f for f in opened(demo.civ4).check()["findings"] if f["key"].startswith(KEYS)]


def brief(demo):
    return [(found["key"], found["entry"]) for found in findings(demo)]


def pack_the_game(demo):
    return write(demo.civ4.base / "Assets/Art0.FPK", archive({"art\\game\\a.dds": picture(RED)}))


def test_a_file_is_missing_only_if_every_archive_was_read(demo):
    mod = demo.civ4.path
    buttons(demo.civ4.base, "Art/Lost/by_the_game.dds")
    found = ("Art/Game/A.dds", r"\ART\mine\b.DDS", "Assets/Art/c.nif::node", "None", "Art/Folder/")
    buttons(mod, "Art/Mine/bb.dds", "art/lost/By_the_game.dds", ",-,Art/Game/A.dds,1,1", *found)
    write(mod / "Assets/art/Mine/B.dds", picture(RED))
    own = write(mod / "Assets/Mine.fpk", archive({"art\\c.nif": b"model"}))
    assert findings(demo) == []
    pack_the_game(demo)
    [missing] = findings(demo)
    assert [missing[key] for key in ("key", "entry", "field", "line", "fix")] == [
        *("missing-art-file", "P0", "Button", 2),
        "Did you mean art/mine/b.dds?",
    ]
    write(own, own.read_bytes()[:-1])
    [damaged] = findings(demo)
    assert (damaged["key"], damaged["file"]) == ("archive-unreadable", str(own))
    assert "file 1 of 1 ends outside it" in damaged["message"]


def test_a_copy_without_its_art_gets_one_note(demo):
    pack_the_game(demo)
    buttons(demo.civ4.path, *(f"Art/Mine/{n}.dds" for n in range(30)))
    assert brief(demo) == [("art-absent", "P0")]


@pytest.mark.parametrize("is_packed", [False, True])
def test_pictures_that_cannot_be_drawn(demo, is_packed):
    odd = picture(RED, (62, 64))
    files = {
        "Art/atlas.dds": picture(RED, (128, 64)),
        "Art/paint.dds": b"PDN3" * 100,
        "Art/odd.dds": odd[:84] + b"DXT1" + odd[88:],
        "Art/plain.dds": odd,
        "Art/unnamed.dds": b"",
    }
    for name, contents in ({"A.fpk": archive(files)} if is_packed else files).items():
        write(demo.civ4.path / "Assets" / name, contents)
    cells = (",-,Art/atlas.dds,2,1", ",-,Art/atlas.dds,1,2", ",Art/plain.dds,Art/atlas.dds,-1,-1")
    buttons(demo.civ4.path, *cells, "Art/paint.dds", "Art/odd.dds")
    assert brief(demo) == [
        ("atlas-cell-outside", "P1"),
        ("picture-unreadable", "P3"),
        ("picture-size", "P4"),
    ]


def test_an_icon_comes_from_the_highest_layer_and_there_from_a_loose_file(demo):
    def colour():
        icon = icon_of(opened(demo.civ4)._workspace, Address("ProcessInfo", "P0"))
        return icon and tuple(icon.rgba[:4])

    buttons(demo.civ4.path, ",Art/Gone.dds,Art/Game/A.dds,1,1")
    assert colour() is None
    pack_the_game(demo)
    assert colour() == RED
    write(demo.civ4.path / "Assets/A.fpk", archive({"x": b"x", "ART/game/a.dds": picture(GREEN)}))
    assert colour() == GREEN
    write(demo.civ4.path / "Assets/Art/Game/a.dds", picture(BLUE))
    assert colour() == BLUE


def test_sounds(demo):
    audio = demo.civ4.path / "Assets/XML/Audio"
    sounds = (
        f"<SoundID>SND_{n}</SoundID><Filename>Sounds/{n}</Filename>" for n in ("HORN", "BELL")
    )
    write(audio / "AudioDefines.xml", infos("SoundData", *sounds))
    rows = (f"<ScriptID>AS2D_{n}</ScriptID><SoundID>SND_{n}</SoundID>" for n in ("HORN", "HORNS"))
    write(audio / "Audio2DScripts.xml", infos("Script2DSound", *rows))
    write(demo.civ4.path / "Assets/A.fpk", archive({"sounds\\horn.mp3": b""}))
    pack_the_game(demo)
    assert brief(demo) == [("missing-sound", "AS2D_HORNS")]
    write(demo.civ4.base / "Assets/Sounds/Error.wav", "")
    assert brief(demo) == [("missing-sound", "AS2D_HORNS"), ("missing-sound-file", "SND_BELL")]


def test_art_on_a_drive_that_is_away_does_not_stop_the_check(demo, tmp_path):
    buttons(demo.civ4.path, "Art/a.dds")
    make_link(demo.civ4.path / "Assets/Art", tmp_path / "away")
    assert brief(demo) == [("art-not-checked", None)]


def test_a_huge_new_archive_does_not_get_in_the_way_of_saving(demo):
    project = opened(demo.civ4)
    project.check()
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", 123)
    with (demo.civ4.path / "Assets/Pak0.fpk").open("wb") as stream:
        stream.truncate(limits.FILE_BYTES + 1)
    project.save()
    assert opened(demo.civ4).get("GAMESPEED_EPIC", "iAnarchyPercent") == project.get(
        "GAMESPEED_EPIC", "iAnarchyPercent"
    )
    assert "archive-unreadable" in [found["key"] for found in project.check()["findings"]]
