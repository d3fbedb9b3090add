"""Past a limit Modkit refuses, with little memory and time. Up to it, everything works."""

import os
import shutil
import struct
import zipfile
import zlib
from itertools import pairwise

import pytest

from modkit.pictures.pixels import decoded
from parsers import limits
from parsers.civ4.xdr import read_schema
from parsers.errors import ParseError
from tests.capped import on, run_capped
from tests.helpers import make_link, replace_in, write
from tests.modkit.games.civ4.data.test_world_of_civilization import MLF, module_list, units
from tests.modkit.games.civ4.scenarios import samples
from tests.pictures import RED, paint

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
CULTURE = "Infos/culture-change.xml"


def assert_refused(cause, *commands):
    for status, said in run_capped(*commands):
        assert status != 0
        assert cause in said


def test_huge_files(demo, tmp_path):
    scenario, sheet = samples.scenario(tmp_path), write(tmp_path / "table.csv", "entry,a")
    save = write(tmp_path / "save.xml", '<Root MapWidth="2" Version="1"><Game/>')
    for file in (demo.civ4.path / SPEEDS, demo.civ2.path, scenario, sheet, save):
        os.truncate(file, 8 * limits.FILE_BYTES)  # It takes no space.
    assert_refused(
        "larger than the limit of 100 MB",
        on(demo.civ4, "check"),
        on(demo.old_world, "import", sheet),
        *(["inspect", file] for file in (demo.civ2.path, scenario, save)),
    )


def test_floods_of_lines(demo, tmp_path):
    flood = b"\n" * 5 * limits.TEXT_LINES
    write(demo.civ2.path.with_name("RULES.TXT"), flood)
    assert_refused("limit of 50,000 lines", on(demo.civ2, "check"))
    assert_refused(
        "limit of 2,000,000 lines",
        on(demo.civ4, "import", write(tmp_path / "table.csv", flood)),
        ["inspect", write(tmp_path / "CIV.INI", flood)],
        ["inspect", write(tmp_path / samples.NAME, samples.text().encode() + flood)],
    )


def test_floods_of_tags(demo):
    write(demo.old_world.path / CULTURE, f"<Root>{'<a/>' * limits.XML_TAGS}</Root>")
    assert_refused("limit of 6,000,000 tags", on(demo.old_world, "check"))


def test_an_archive_that_inflates_without_end(tmp_path):
    path = tmp_path / "save.zip"
    archive = zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("save.xml", "w") as member:
        member.writelines([bytes(limits.FILE_BYTES // 10)] * 60)
    assert_refused("inflates past the limit of 100 MB", ["inspect", path])


def nest(request, depth):
    """Give an entry a field that brings its file to that depth."""
    is_civ4 = (request.path / SPEEDS).exists()
    file, end = (SPEEDS, "</GameSpeedInfo>") if is_civ4 else (CULTURE, "</Entry>")
    levels = depth - (3 if is_civ4 else 2)
    replace_in(request.path / file, end, f"{'<a>' * levels}deepest{'</a>' * levels}{end}")
    return request.path / file, "/".join("a" * levels)


def test_nesting_past_the_limit(demo):
    for request in (demo.civ4, demo.old_world):
        nest(request, limits.XML_DEPTH + 1)
    cause = "nested deeper than the limit of 32 levels"
    assert_refused(cause, on(demo.civ4, "check"), on(demo.old_world, "check"))


@pytest.mark.parametrize(
    ("game", "kind", "entry"),
    [("civ4", "GameSpeedInfo", "GAMESPEED_QUICK"), ("old_world", "culture", "CULTURE_STRONG")],
)
def test_nesting_up_to_the_limit(demo, tmp_path, game, kind, entry):
    request, sheet = getattr(demo, game), tmp_path / "table.csv"
    file, field = nest(request, limits.XML_DEPTH)
    old, new = (shutil.copytree(request.path, tmp_path / name) for name in ("old", "new"))
    replace_in(new / file.relative_to(request.path), "deepest", "theirs")
    results = run_capped(
        on(request, "get", entry, "--json"),
        on(request, "diff", "--json"),
        on(request, "search", "deepest"),
        on(request, "set", entry, field, "mine"),
        on(request, "merge", old, new, "--prefer", "theirs"),
        on(request, "export", kind, "-o", sheet),
        on(request, "import", sheet),
        on(request, "add", kind, "NEW", "--from", entry),
        on(request, "inspect", "--table", kind),
        on(request, "get", "NEW", field),
        on(request, "check"),
    )
    assert [said[-200:] for status, said in results[:-1] if status] == []
    assert "theirs" in results[-2][1]
    assert "theirs" in sheet.read_text("utf-8")


@pytest.mark.parametrize(("levels", "copies"), [(5000, 1), (25, 2)], ids=["deep", "doubling"])
def test_a_schema_that_declares_too_much(demo, levels, copies):
    tags = ["GameSpeedInfo", *(f"a{number}" for number in range(levels))]
    declared = "".join(
        f"<ElementType name='{tag}'>" + f"<element type='{inner}'/>" * copies + "</ElementType>"
        for tag, inner in pairwise(tags)
    )
    schema = (demo.civ4.path / SPEEDS).with_name("GameInfoSchema.xml")
    write(schema, f"<Schema>{declared}</Schema>")
    results = run_capped(on(demo.civ4, "check"), on(demo.civ4, "get", "GAMESPEED_EPIC"))
    assert "iAnarchyPercent" in results[1][1]
    with pytest.raises(ParseError, match="limit of 32 levels or 100,000 fields"):
        read_schema(schema.read_bytes())


def test_module_lists_that_name_each_folder_twice(demo):
    folder = demo.civ4.path / "Assets" / "Modules"
    for _ in range(40):
        write(folder / MLF, module_list("a", "a"))
        folder /= "a"
    write(folder / "A_CIV4UnitInfos.xml", units("UNIT_DEEP"))
    [(status, _)] = run_capped(on(demo.civ4, "get", "UNIT_DEEP"))
    assert status == 0


def test_folders_nested_too_deeply(demo):
    write(demo.civ4.path.joinpath("Assets/XML", *"a" * (limits.FOLDER_DEPTH + 1), "a.xml"), "<a/>")
    assert_refused("limit of 64 levels", on(demo.civ4, "check"))


def test_a_huge_map_and_a_huge_calendar(demo, tmp_path):
    scenario = samples.scenario(tmp_path, swap=("width=2", "width=2000000000"))
    assert_refused("no map", ["inspect", scenario, "--map", tmp_path / "map.png"])
    tiles = '<Tile ID="0"/><Tile ID="2000000000"/>'
    save = write(tmp_path / "save.xml", f'<Root MapWidth="50000"><Game/>{tiles}</Root>')
    assert_refused("no map", ["inspect", save, "--map", tmp_path / "map.png"])
    speeds = demo.civ4.path / SPEEDS
    speeds.write_text(speeds.read_text().replace("</iTurnsPerInc", "00000</iTurnsPerInc"))
    assert_refused("too far to list", on(demo.civ4, "calendar"))


def test_a_picture_that_claims_to_be_huge(tmp_path):
    data = bytearray(paint(tmp_path / "a.png", RED).read_bytes())
    struct.pack_into(">II", data, 16, 4097, 4097)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    assert decoded(bytes(data)) is None


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pipes or devices among its files")
def test_pipes_devices_and_loops_in_place_of_files(demo, tmp_path):
    civ4, old_world, civ2 = demo.civ4.path, demo.old_world.path, demo.civ2.path.parent
    odd = [civ4 / SPEEDS, civ4 / f"{civ4.name}.ini", (civ4 / SPEEDS).with_name("Other.xml")]
    odd += [old_world / CULTURE, old_world / "ModInfo.xml", civ2 / "RULES.TXT", civ2 / "b.scn"]
    odd.append(tmp_path / "alone.xml")
    for make in (os.mkfifo, lambda p: p.symlink_to("/dev/zero"), lambda p: p.symlink_to(p)):
        for path in odd:
            path.unlink(missing_ok=True)
            make(path)
        commands = [on(r, c) for r in (demo.civ4, demo.old_world) for c in ("inspect", "check")]
        results = run_capped(*commands, ["check", civ2], ["inspect", odd[-1]])
        assert [said for _, said in results[1:4:2] if "cannot read it" not in said] == []
        assert results[-1][0] == 2


def test_a_link_to_a_folder_above_is_not_followed(demo, tmp_path):
    write(tmp_path / "elsewhere" / "Broken.xml", "<")
    make_link(demo.civ4.path / "Assets/XML/up", tmp_path)
    [(status, said)] = run_capped(on(demo.civ4, "check"))
    assert (status, "Broken" in said) == (0, False)
