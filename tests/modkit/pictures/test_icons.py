import pytest
from PIL import Image

import modkit
from modkit.base.errors import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.pictures.choosing_icons import choose_icon
from modkit.pictures.icons import icon_field, icon_of
from modkit.workspace.game import Request
from tests.corpus import CIV4, CIV4_GAME, needs_corpus, snapshot
from tests.helpers import replace_in, write
from tests.pictures import BLUE, GREEN, RED, add_units, paint

UNIT = Address("UnitInfo", "UNIT_A")
CHOSEN = "Assets/Art/Interface/Buttons/Long_Revolutions"


def colour(workspace, address=UNIT):
    icon = icon_of(workspace, address)
    return icon and Image.frombytes("RGBA", icon.size, icon.rgba).getpixel((32, 32))


@pytest.fixture
def workspace(demo):
    add_units(demo.civ4.base / "Assets", "Art/packed.dds")
    return open_workspace(demo.civ4)


@pytest.mark.parametrize(
    ("button", "expected"),
    [
        ("Art/One.dds", GREEN),
        ("art\\ONE.DDS", GREEN),
        (",Art/One.dds", GREEN),
        ("Art/Low.tga", RED),
        (",Art/One.dds,Art/Atlas.dds,2,3", BLUE),
        ("Art/One.dds, Art/Atlas.dds, 2, 3", BLUE),
        (",Art/One.dds,Art/Atlas.dds,-1,-1", GREEN),
        (",Art/One.dds,Art/Atlas.dds,3,2", GREEN),
        (",Art/One.dds,Art/Packed.dds,1,1", GREEN),
        (",Art/One.dds,Art/Cut.dds,1,1", GREEN),
        ("Art/Cut.dds", None),
        ("Art/Packed.dds", None),
        ("../Assets/Art/One.dds", None),
        (",,,,", None),
    ],
)
def test_a_button_is_found_in_the_highest_layer(demo, button, expected):
    game, mod = demo.civ4.base / "Assets", demo.civ4.path / "Assets"
    add_units(game, button)
    paint(game / "Art/One.dds", RED)
    paint(game / "Art/Low.tga", RED)
    write(mod / "ART/Cut.dds", paint(mod / "ART/one.dds", GREEN).read_bytes()[:200])
    atlas = Image.new("RGBA", (128, 192), RED)
    atlas.paste(BLUE, (64, 128, 128, 192))
    atlas.save(game / "Art/Atlas.dds")
    assert colour(open_workspace(demo.civ4)) == expected


def test_a_chosen_picture_is_one_step_and_reaches_the_disk_on_saving(workspace, tmp_path):
    before, warnings = snapshot(workspace.path), []
    workspace.confirm = lambda found: warnings.extend(found) or True
    choose_icon(workspace, UNIT, paint(tmp_path / "my, axe.png", BLUE, (200, 100)))
    assert "UNIT_B" in warnings[0]
    assert colour(workspace) == BLUE
    copy = workspace.path / CHOSEN / "my_axe.dds"
    assert modkit.Project(workspace).changes()[copy] == f"{copy} is added: 16,512 bytes"
    workspace.history.undo()
    assert (workspace.is_modified, colour(workspace)) == (False, None)
    workspace.history.redo()
    assert snapshot(workspace.path) == before

    workspace.save()
    with Image.open(copy) as saved:
        assert (saved.format, saved.size, saved.getpixel((32, 32))) == ("DDS", (64, 64), BLUE)
    assert colour(open_workspace(workspace.request)) == BLUE
    after = snapshot(workspace.path)
    modkit.restore(workspace.path)
    assert snapshot(workspace.path) == before
    modkit.restore(workspace.path)
    assert snapshot(workspace.path) == after


def test_a_different_file_is_never_overwritten(workspace, tmp_path):
    assert colour(workspace) is None
    present = paint(workspace.path / CHOSEN / "AXE.dds", RED).read_bytes()
    for number, wanted in enumerate((GREEN, BLUE, GREEN)):
        choose_icon(workspace, UNIT, paint(tmp_path / f"{number}/axe.dds", wanted))
        assert colour(workspace) == wanted
    workspace.save()
    assert snapshot(workspace.path / CHOSEN) == {
        "AXE.dds": present,
        "axe_2.dds": (tmp_path / "0/axe.dds").read_bytes(),
        "axe_3.dds": (tmp_path / "1/axe.dds").read_bytes(),
    }


def test_a_button_in_the_mod_is_named_where_it_lies(workspace):
    choose_icon(workspace, UNIT, paint(workspace.path / "Assets/Art/mine.dds", RED))
    assert modkit.Project(workspace).get("ART_X", "Button")["value"] == "Art/mine.dds"
    assert [path.suffix for path in workspace.files.edits] == [".xml"]


def test_what_is_no_picture_changes_nothing(workspace, tmp_path):
    with pytest.raises(ModkitError, match=r"notes\.png is not a"):
        choose_icon(workspace, UNIT, write(tmp_path / "notes.png", "words"))
    assert not workspace.is_modified


def test_old_world_shows_a_sprites_source_but_takes_no_picture(demo):
    infos, address = demo.old_world.path / "Infos", Address("culture", "CULTURE_STRONG")
    replace_in(infos / "culture-change.xml", "</zType>", "</zType><zIconName>LYRE</zIconName>")
    source = paint(demo.old_world.path / "Sprites/Lyre.png", GREEN)
    workspace = open_workspace(demo.old_world)
    assert colour(workspace, address) == GREEN
    with pytest.raises(ModkitError, match="asset bundles"):
        choose_icon(workspace, address, source)


@needs_corpus
def test_real_entries_lead_to_their_buttons():
    workspace = open_workspace(Request(CIV4 / "mods/AdvCiv", CIV4_GAME))
    for kind, entry, holder in [
        ("TechInfo", "TECH_MINING", "TECH_MINING"),
        ("UnitInfo", "UNIT_AXEMAN", "ART_DEF_UNIT_AXEMAN"),
        ("BuildingInfo", "BUILDING_CASTLE", "ART_DEF_BUILDING_CASTLE"),
        ("LeaderHeadInfo", "LEADER_ASOKA", "ART_DEF_LEADER_ASOKA"),
    ]:
        assert icon_field(workspace, Address(kind, entry))[1:] == (holder, "Button")
        assert icon_of(workspace, Address(kind, entry)) is None
