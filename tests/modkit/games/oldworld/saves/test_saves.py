import json
import zipfile

import pytest

import modkit
from modkit.base.errors import ModkitError, Place
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.games.oldworld.saves.infos import STOCK_TURN_NAMES
from modkit.games.oldworld.saves.reader import READER
from modkit.model.address import Address
from modkit.model.maps import MapOptions
from modkit.workspace.excerpts import excerpt_at
from modkit.workspace.game import Request
from parsers.oldworld import archive
from tests.corpus import OLD_WORLD, OLD_WORLD_GAME, cases, expected, needs_corpus
from tests.parsers.oldworld.samples import SAVE, SECRETS, with_directory_field, zipped

SAVES = OLD_WORLD / "saves"
EXPECTED = expected("oldworld/expected.json").get("saves", {})


@pytest.fixture
def write(tmp_path):
    def write(data, name="OW-game.zip"):
        path = tmp_path.resolve() / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


def part_like(found, wanted):
    if isinstance(wanted, list):
        return [part_like(*pair) for pair in zip(found, wanted, strict=True)]
    if isinstance(wanted, dict):
        return {key: part_like(found[key], part) for key, part in wanted.items()}
    return found


@needs_corpus
@pytest.mark.parametrize("pack", [bytes, zipped])
@cases("name", EXPECTED)
def test_the_corpus_reads_as_expected(name, pack, write):
    project = modkit.open(write(pack((SAVES / name).read_bytes())), base=OLD_WORLD_GAME)
    assert part_like(project.inspect(), EXPECTED[name]) == EXPECTED[name]
    assert project.check()["findings"] == []


@needs_corpus
def test_thresholds_follow_the_game_and_the_named_mods():
    def thresholds(**where):
        cities = modkit.open(SAVES / "invented_cities.xml", **where).inspect()["cities"]
        return [city["threshold_x10"] for city in cities]

    dune = [OLD_WORLD / "mods" / "Dynasties-of-Dune"]
    assert thresholds() == [None] * 5
    assert thresholds(base=OLD_WORLD_GAME) == [150_000, 20_000, 1000, 1000, None]
    assert thresholds(base=OLD_WORLD_GAME, mods=dune) == [225_000, 30_000, 1500, 1500, None]


@needs_corpus
@pytest.mark.parametrize("scale", STOCK_TURN_NAMES)
def test_dates_are_the_same_without_the_game(scale, write):
    path = write(SAVE.replace("TURNSCALE_SEMESTER", scale))
    with_game = modkit.open(path, base=OLD_WORLD_GAME)
    assert modkit.open(path).calendar()["turns"] == with_game.calendar()["turns"]
    assert with_game.inspect()["turns_left"] == 196


@needs_corpus
def test_the_hexagons_lie_so_that_rivers_join_up():
    """With the other rows shifted, or north and south swapped, most edges would end nowhere."""
    data = open_workspace(Request(SAVES / "GallicWars1Map.xml")).data
    ends = []
    for tile in data.save.tiles:
        for edge in tile.rivers:
            corners = data.map.outline_of(Address("tile", f"tile:{tile.x},{tile.y}")).corners
            first = {"SE": 2, "SW": 3, "W": 4}[edge]
            ends += corners[first : first + 2]
    assert len(ends) == 2 * 290
    assert sum(ends.count(end) == 1 for end in ends) < len(ends) / 8


@pytest.mark.parametrize(
    "data",
    [
        SAVE.encode(),
        SAVE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAVE.encode("utf-16"),
        zipped(SAVE, method=zipfile.ZIP_STORED),
        zipped(SAVE, "../../outside.xml", "__MACOSX/._outside.xml", "notes.txt"),
        with_directory_field(zipped(SAVE), 24, "<I", 10),
    ],
    ids=["plain", "windows", "utf-16", "stored", "repacked", "wrong size"],
)
def test_a_save_reads_alike_however_it_is_stored(data, write):
    path = write(data, "renamed")
    project = modkit.open(path)
    report = project.inspect()
    assert (report["date_label"], report["mods"]) == ("Late Year 2", ["one1", "two2"])
    wanted = {"name": "Zürich", "level": "CULTURE_WEAK", "population": 3, "x": 1, "y": 1}
    assert part_like(report["cities"][0], wanted) == wanted
    assert project.get("city:0", "citizens")["line"] == 18
    assert project.get("game", "turn_scale")["line"] == 7
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("pack", [str, zipped])
def test_nothing_private_comes_out(pack, write, capsys):
    path = write(pack(SAVE.replace('Player ID="0"', 'Player ID="x" /><Player ID="0"')))
    other = write(SAVE.replace("Ask", "Tell"), "other.xml")
    commands = [["inspect"], ["check"], ["diff", other], ["get", "player:0"], ["get", "game"]]
    commands += [["inspect", "--table", kind] for kind in ("game", "player")]
    for name, *rest in commands:
        for flags in ([], ["--json"]):
            assert main([name, str(path), *map(str, rest), *flags]) == 0
    source = excerpt_at(open_workspace(Request(path)), Place(path, 1)).text
    shown = "".join([*capsys.readouterr(), source])
    assert 'OnlineID="(private)"' in source
    assert source.count("\n") == SAVE.count("\n")
    assert [secret for secret in SECRETS if secret in shown] == []


ENTITIES = '<!DOCTYPE Root [<!ENTITY e "x">]>\n<Root MapWidth="&e;"><Game /></Root>'
BAD = {
    "XML is cut short": SAVE[: SAVE.index("hunter2") + 7],
    "XML is damaged": SAVE.replace('"hunter2"', '"" hunter2'),
    "DOCTYPE": zipped(ENTITIES),
    "archive is cut short": zipped(SAVE)[:-30],
    "archive is damaged": with_directory_field(zipped(SAVE), 16, "<I", 1),
    "encrypted": with_directory_field(zipped(SAVE), 8, "<H", 1),
    "not packed with Deflate": zipped(SAVE, method=zipfile.ZIP_BZIP2),
    "holds 2 XML files": zipped(SAVE, "a.xml", "b.xml"),
    "not an Old World save": zipped("<Root><Entry /></Root>"),
    "cut short or damaged": b"",
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_input_is_refused_with_its_cause(cause, write):
    with pytest.raises(ModkitError, match=cause) as caught:
        modkit.open(write(BAD[cause]))
    assert "hunter2" not in str(caught.value)


def test_a_declared_size_is_not_trusted(write):
    data = with_directory_field(zipped(bytes(archive.FILE_BYTES + 1)), 24, "<I", 100)
    with pytest.raises(ModkitError, match="inflates past the limit of 100 MB"):
        modkit.open(write(data))


def test_damage_to_an_archives_headers_is_refused_or_harmless(write):
    whole = zipped(SAVE)
    for at in [*range(48), *range(len(whole) - 80, len(whole))]:
        path = write(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        try:
            turn = modkit.open(path).inspect()["turn"]
        except ModkitError:
            continue
        assert turn == 4


def test_values_that_make_no_sense_are_passed_over_and_reported(write):
    text = SAVE.replace(">2</Citizens", ">many</Citizens").replace('ID="0"><T', 'ID="99999999"><T')
    path = write(text.replace('Player="1"', 'Player="5"'))
    project = modkit.open(path)
    assert project.inspect()["cities"][0]["citizens"] == 0
    assert [(f["key"], f["line"]) for f in project.check()["findings"]] == [
        *(("save-bad-value", line) for line in (18, 21, 23)),
        ("names-assumed", 4),
    ]
    assert open_workspace(Request(path)).data.map.picture(MapOptions()).height < 100


def test_the_map_finds_what_it_draws(write):
    game_map = open_workspace(Request(write(SAVE))).data.map
    xs, ys = zip(*game_map.outline_of(Address("city", "city:0", "level")).corners, strict=True)
    centre = sum(xs) / 6, sum(ys) / 6
    assert [a.entry for a in game_map.things_at(0, centre)] == ["city:0", "tile:1,1"]
    assert game_map.things_at(0, (-50, -50)) == []
    plain, owned = (game_map.picture(MapOptions(0, frozenset(o))) for o in ([], ["ownership"]))
    assert plain.getpixel((48, 35)) != owned.getpixel((48, 35))
    assert plain.getpixel((24, 35)) == owned.getpixel((24, 35))
    seen = [len(game_map.labels(MapOptions(explored_by=f"player:{n}"))) for n in (0, 1)]
    assert seen == [1, 0]


def test_diff_tells_of_a_conquest(write, capsys):
    later = write(SAVE.replace('Player="0"', 'Player="1"').replace(">4<", ">5<"), "later.xml")
    assert main(["diff", str(write(zipped(SAVE))), str(later), "--json"]) == 0
    changes = json.loads(capsys.readouterr().out)["changes"]
    assert [(c["field"], c["old"], c["new"]) for c in changes if c["entry"] == "city:0"] == [
        ("player", "0", "1"),
        ("level", "CULTURE_WEAK", "CULTURE_STRONG"),
    ]


@pytest.mark.parametrize("edit", ["set game turn 9", "remove city:0", "add city new"])
def test_edits_are_refused(edit, write, capsys):
    path, (command, *rest) = write(SAVE), edit.split()
    assert main([command, str(path), *rest]) == 2
    assert "never changes" in capsys.readouterr().err
    assert path.read_bytes() == SAVE.encode()


def test_a_flood_of_tags_is_refused(write):
    with pytest.raises(ModkitError, match="limit of 6,000,000 tags"):
        modkit.open(write(zipped("<Root><Game />" + "<a/>" * 6_000_000 + "</Root>")))


@needs_corpus
def test_a_level_that_the_game_lacks_is_noted(write):
    project = modkit.open(write(SAVE.replace("CULTURE_WEAK", "CULTURE_NEW")), base=OLD_WORLD_GAME)
    assert project.inspect()["cities"][0]["threshold_x10"] is None
    assert ("save-unknown-type", 19) in [(f["key"], f["line"]) for f in project.check()["findings"]]


@needs_corpus
def test_no_file_of_a_mod_or_of_the_game_is_taken_for_a_save():
    assert {path.name for path in OLD_WORLD.rglob("*.xml") if READER.claim(path)} == set(EXPECTED)
