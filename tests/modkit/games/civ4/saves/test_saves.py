"""Binary saves: the corpus as it is, and copies of it with planted secrets and damage."""

import io
import json
import pickle
import struct
import subprocess
import sys
import zlib
from decimal import Decimal

import pytest
from PIL import Image

import modkit
from modkit.base.errors import Place
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.games.civ4.saves.infos import Infos
from modkit.workspace.excerpts import excerpt_at
from modkit.workspace.game import Request
from parsers.civ4.save import layout
from parsers.limits import CIV4_SAVE_BODY_BYTES
from schemas.civ4 import stock_saves
from tests.corpus import CIV4, CIV4_GAME, CORPUS, cases, expected, needs_corpus, writable
from tests.helpers import replace_in, write

pytestmark = needs_corpus
FOLDER = CORPUS / "civ4-saves"
EXPECTED = {
    name: values
    for name, values in expected("civ4-saves/expected.json").get("files", {}).items()
    if values["kind"] == "save"
}
# The facts' values for player 0: gold, score and civics; the first city; everyone's plots.
FIRST_PLAYERS = {
    "churchill": (36, 39, [0, 5, 10, 15, 20], (60, 34, 1, 3000, 2), 147),
    "Parrots": (34, 138, [0, 5, 11, 15, 21], (69, 37, 3, 75200, 4), 931),
    "dutch": (612, 2109, [1, 7, 11, 17, 21], (30, 25, 19, 560350, 4), 1365),
    "Gandhi": (2248, 3077, [4, 9, 14, 19, 21], (51, 27, 17, 5009380, 6), 1032),
    "Mao_Zedong": (1058, 5542, [3, 7, 13, 18, 24], (7, 24, 16, 1255500, 5), 1451),
}


def save(start):
    return next((FOLDER / "saves").glob(f"{start}*"))


def read_save(path, base=CIV4_GAME, mods=()):
    return open_workspace(Request(path, base, tuple(mods))).data.save


def wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def narrow(data):
    return struct.pack("<I", len(data)) + data


class Copy:
    """A corpus save taken apart at the expected offsets, to be changed and packed again."""

    def __init__(self, start, folder):
        source = save(start)
        data, offsets = source.read_bytes(), EXPECTED[f"saves/{source.name}"]["offsets"]
        core, chunks, trailer = offsets["file"].values()
        self.path, self.sections = folder / source.name, offsets["body"]
        self.preamble, self.trailer = data[: core - 4], data[trailer:]
        self.core = bytearray(data[core : chunks - 4])
        stream, compressed = io.BytesIO(data[chunks:]), b""
        while chunk := stream.read(*struct.unpack("<I", stream.read(4))):
            compressed += chunk
        self.body = bytearray(zlib.decompressobj().decompress(compressed))

    def put(self, section, offset, value):
        struct.pack_into("<i", self.body, self.sections[section] + offset, value)

    def packed(self):
        packer = zlib.compressobj(1)
        compressed = packer.compress(self.body) + packer.flush(zlib.Z_SYNC_FLUSH)
        chunks = (narrow(compressed[n : n + 65536]) for n in range(0, len(compressed), 65536))
        parts = (self.preamble, narrow(self.core), bytes(4), *chunks, bytes(4), self.trailer)
        return write(self.path, b"".join(parts))


@pytest.fixture
def run(capsys):
    def call(command, path, *words, status=0):
        assert main([command, str(path), *map(str, words)]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in words else out

    return call


@cases("name", EXPECTED)
@pytest.mark.parametrize("base", [(), ("--base", CIV4_GAME)], ids=["no game", "game"])
def test_every_save_matches(run, name, base):
    report = run("inspect", FOLDER / name, "--json", *base)
    cities = report["cities"]
    report["first_city_names"] = cities and [city["name"] for city in cities[:5]]
    wanted = {key: value for key, value in EXPECTED[name].items() if key != "offsets"}
    assert {key: report[key] for key in wanted} == wanted
    assert report["names_assumed"] == bool(wanted["mod"])


@cases("name", EXPECTED)
def test_every_section_starts_where_expected_and_the_totals_agree(name):
    workspace = open_workspace(Request(FOLDER / name))
    file, body = workspace.data.save.file, workspace.data.save.body
    offsets = EXPECTED[name]["offsets"]
    assert [file.core_start, file.body_start, file.trailer_start] == [*offsets["file"].values()]
    starts = body and {**body.sections, "end": len(file.data)}
    assert (starts and {k: n - file.body_start for k, n in starts.items()}) == offsets["body"]
    assert {f.key for f in workspace.findings()} <= {"names-assumed", "body-unread"}


@pytest.mark.parametrize("name", FIRST_PLAYERS)
def test_players_cities_and_plots(name):
    saved = read_save(save(name))
    player, city, known = saved.players[0], saved.cities[0], saved.infos.identifiers
    level = known("CultureLevelInfo").index(city.level)
    assert FIRST_PLAYERS[name] == (
        player.gold,
        player.score,
        [known("CivicInfo").index(civic) for civic in player.civics],
        (city.x, city.y, city.population, city.culture * 100, level),
        sum(plot["owner"] >= 0 for plot in saved.body.plots),
    )


@pytest.mark.parametrize("name", ["Gandhi", "Mao_Zedong"])
def test_stored_modifiers_follow_from_the_buildings_and_traits(name):
    saved = read_save(save(name))

    def values(kind, ids, field):
        table = saved.infos.xml.table(kind)
        return [int(table.get(entry).root.text_of(field)) for entry in ids]

    assert any(player.anarchy_modifier for player in saved.players)
    for player in saved.players:
        owned, caps = (
            sum(saved.active_buildings(player).values(), ()),
            values("TraitInfo", player.traits, "iMaxAnarchy"),
        )
        assert player.anarchy_modifier == sum(values("BuildingInfo", owned, "iAnarchyModifier"))
        assert player.golden_age_modifier == sum(
            values("BuildingInfo", owned, "iGoldenAgeModifier")
        )
        assert player.anarchy_cap == min([100, *(cap for cap in caps if cap >= 0)])
    for city in saved.cities:
        assert city.capital == ("BUILDING_PALACE" in saved.buildings(city))


def test_a_capital_with_only_its_palace_gains_2_culture_a_turn():
    saved = read_save(save("churchill"))
    london = saved.cities[0]
    assert (saved.buildings(london), london.culture_rate) == (("BUILDING_PALACE",), Decimal(2))


def test_the_built_in_stock_game_is_that_of_the_xml():
    xml, built_in = read_save(save("Tiny")).infos, Infos()
    assert [*built_in.counts()] == [*xml.counts()]
    for kind, identifiers in stock_saves.IDENTIFIERS.items():
        assert list(identifiers) == xml.identifiers(kind)
    for speed in xml.identifiers("GameSpeedInfo"):
        for calendar in xml.identifiers("CalendarInfo"):
            labels = (side.date_label(1081, speed, calendar, -4000) for side in (xml, built_in))
            assert len(set(labels)) == 1
        assert (
            built_in.dates(speed, calendar, 0).increments
            == xml.dates(speed, calendar, 0).increments
        )
    assert xml.date_label(1081, "GAMESPEED_MARATHON", "CALENDAR_DEFAULT", -4000) == "Apr 1971"


def test_the_commands(run, tmp_path):
    path, base = save("churchill"), ("--base", CIV4_GAME)
    assert "15: 3400 BC" in run("inspect", path)
    london = run("inspect", path, *base, "--table", "city", "--json")["rows"][0]
    assert (london["name"], london["level"]) == ("London", "Fledgling")
    gold = run("get", path, "player:0", "gold", "--json")
    assert (gold["value"], gold["line"], gold["offset"]) == ("36", None, 1505 + 965523 + 24)
    assert run("get", path, "plot:60,34", "owner", "--json")["value"] == "0"
    assert run("calendar", path, "--date", "1936", "--json")["turns"][0]["turn"] == 356
    assert run("check", path, "--json")["findings"] == []
    run("inspect", path, "--map", tmp_path / "map.png", "--overlay", "ownership")
    width, height = Image.open(tmp_path / "map.png").size
    assert width * 52 == height * 84


@pytest.mark.parametrize(
    "words", [("set", "player:0", "gold", "5"), ("remove", "city:0"), ("add", "city", "city:99")]
)
def test_edits_are_refused(run, tmp_path, words):
    path = writable(save("churchill"), tmp_path)
    assert "never changes" in run(words[0], path, *words[1:], status=2)
    assert path.read_bytes() == save("churchill").read_bytes()


def test_diff(run, tmp_path):
    copy = Copy("churchill", tmp_path)
    copy.put("players", 24, 99)
    civics = copy.body.index(struct.pack("<5i", 0, 5, 10, 15, 20), copy.sections["players"])
    copy.body[civics + 8] = 11
    changes = run("diff", save("churchill"), copy.packed(), "--json")["changes"]
    assert [(c["entry"], c["field"], c["old"], c["new"]) for c in changes] == [
        ("player:0", "gold", "36", "99"),
        ("player:0", "civics", "CIVIC_TRIBALISM", None),
        ("player:0", "civics", None, "CIVIC_SLAVERY"),
    ]
    assert "London (duke) was founded" in run("diff", save("Tiny"), save("churchill"))
    assert "Only the headers" in run("diff", save("Example2"), save("Example_v10"))


def test_a_mod_whose_dll_stores_more_shows_its_header_and_what_is_missing(run):
    path, mod = save("Example_v10"), ("--base", CIV4_GAME, "--mod", CIV4 / "mods" / "PBMod_v10")
    report = run("inspect", path, *mod, "--json")
    assert (report["player_count"], report["cities"], report["names_assumed"]) == (9, None, False)
    assert "PBMod_v10 or the stock XML" in report["missing"]
    assert "--mod" in run("inspect", path, "--table", "city", status=2)
    assert "start year" in run("calendar", path, status=2)


def test_a_mods_names_and_dates_are_assumed_until_its_xml_is_found(run, tmp_path):
    path, base = writable(save("Example2"), tmp_path / "Saves" / "multi"), ("--base", CIV4_GAME)
    assert run("get", path, "game", "speed", *base, "--json")["label"] == "Normal (assumed)"
    speeds = CIV4_GAME / "Beyond the Sword/Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
    own = writable(speeds, tmp_path / "MODS/PB Mod_v9/Assets/XML/GameInfo")
    replace_in(own, ">480<", ">120<")
    assert run("get", path, "game", "speed", *base, "--json")["label"] == "Normal"
    assert "3990 BC" in run("calendar", path, *base, "--turn", 1)


def test_a_body_is_read_on_the_counts_of_the_given_mod(run, tmp_path):
    """One more route, here defined twice, adds a number to each team, before the projects."""
    copy, mod = Copy("Tiny", tmp_path), tmp_path / "Roads"
    routes = CIV4_GAME / "Beyond the Sword/Assets/XML/Misc/CIV4RouteInfos.xml"
    own = writable(routes, mod / "Assets/XML/Misc")
    canal = "<RouteInfo><Type>ROUTE_CANAL</Type></RouteInfo>"
    replace_in(own, "</RouteInfos>", f"{canal}{canal}</RouteInfos>")
    teams = range(copy.sections["teams"], copy.sections["players"])
    for start in reversed(teams[:: len(teams) // 19]):
        at = start + 106 + 4 * (6 * 19 + 10) + 7 * 19 + 7
        copy.body[at:at] = bytes(4)
    flags = ("--base", CIV4_GAME, "--mod", mod, "--json")
    assert run("inspect", copy.packed(), *flags)["map_width"] == 52
    assert [f["key"] for f in run("check", save("Tiny"), *flags)["findings"]] == [
        "save-does-not-fit"
    ]
    assert "--mod" in run("inspect", copy.path, "--json")["missing"]


def test_an_entry_that_is_commented_out_does_not_count(tmp_path):
    routes = CIV4_GAME / "Beyond the Sword/Assets/XML/Misc/CIV4RouteInfos.xml"
    own = writable(routes, tmp_path / "Rails/Assets/XML/Misc")
    replace_in(own, "<RouteInfo>", "<!-- <RouteInfo>")
    replace_in(own, "</RouteInfo>", "</RouteInfo> -->")
    assert read_save(save("Tiny"), mods=[tmp_path / "Rails"]).infos.is_stock


def test_a_mod_may_have_more_options_or_a_header_of_its_own(run, tmp_path):
    copy = Copy("Example2", tmp_path)
    options = layout.SETTINGS.parse_stream(stream := io.BytesIO(copy.core)) and stream.tell()
    copy.core[options + 24 : options + 24] = b"\0\1\0"
    report = run("inspect", copy.packed(), "--json")
    assert (report["options"][-1], report["city_count"]) == ("GameOptionInfo:26", 14)
    copy.core += b"extra"
    report = run("inspect", copy.packed(), "--json")
    assert (report["speed"], report["turn"]) == ("GAMESPEED_NORMAL", None)
    assert "DLL" in run("inspect", copy.path)


class Trap:
    def __reduce__(self):
        return pytest.fail, ("script data was unpickled",)


@pytest.mark.parametrize("extra", [b"", b"extra"], ids=["stock header", "unknown header"])
def test_secrets_and_script_data_are_never_shown(run, tmp_path, extra):
    copy, secret = Copy("Example2", tmp_path), "hunter2"
    file = read_save(save("Example2"), None).file
    for record, field, planted in (
        (file.setup, "addresses", narrow(f"{secret}@example.org".encode())),
        (file.setup, "passwords", wide(secret)),
        (file.settings, "passwords", wide(secret)),
    ):
        at = record.offset(field) - file.core_start
        assert copy.core[at : at + 4] == bytes(4)
        copy.core[at : at + 4] = planted
    copy.core[8 : 12 + 2 * copy.core[8]] = wide(f"{secret}@example.org's Game")
    copy.core += extra
    old_script = slice(121, 125 + struct.unpack_from("<I", copy.body, 121)[0])
    copy.body[old_script] = narrow(pickle.dumps(Trap()) + secret.encode())
    path = copy.packed()
    workspace = open_workspace(Request(path))
    assert bool(workspace.data.save.body) == (not extra)
    shown = [run("inspect", path), str(run("inspect", path, "--json")), run("check", path)]
    shown += [run("inspect", path, "--table", kind.name) for kind in workspace.data.kinds()[:3]]
    assert secret not in "".join(shown)
    for offset in range(0, file.body_start + 600, 600):
        rows = excerpt_at(workspace, Place(path, offset=offset)).text.splitlines()
        seen = bytes.fromhex("".join(row[9:57].replace(">", " ") for row in rows))
        assert seen
        assert secret.encode() not in seen.replace(b"\0", b"")


@pytest.mark.parametrize(
    ("length", "part"),
    [
        (0, "header"),
        (20, "header"),
        (700, "header"),
        (9000, "body"),
        (15609, "trailer"),
        (-9, "trailer"),
    ],
)
def test_a_file_that_is_cut_short_is_refused(run, tmp_path, length, part):
    path = write(tmp_path / save("Tiny").name, save("Tiny").read_bytes()[:length])
    assert f"{part}: the file is cut short" in run("inspect", path, status=2)


@pytest.mark.parametrize(
    ("offset", "planted", "cause"),
    [
        (0, struct.pack("<i", 201), "Warlords"),
        (36, b"\xff\xff\xff\x7f", "a count is larger"),
        (48, b"\xff\xff\xff\xff", "a count is larger"),
        (400, b"\x07", "list of players is damaged"),
        (1519, b"\0\0", "compressed data is damaged"),
    ],
)
def test_a_damaged_file_is_refused(run, tmp_path, offset, planted, cause):
    data = bytearray(save("Tiny").read_bytes())
    data[offset : offset + len(planted)] = planted
    assert cause in run("inspect", write(tmp_path / "renamed.bin", bytes(data)), status=2)


def test_a_damaged_or_enormous_body_is_refused(run, tmp_path):
    copy = Copy("Tiny", tmp_path)
    copy.body += b"\0"
    assert "bytes are left over" in run("inspect", copy.packed(), status=2)
    copy.put("areas", -4, 2**31 - 1)
    assert "plot 1663, where a count is larger" in run("inspect", copy.packed(), status=2)
    copy.body = bytes(CIV4_SAVE_BODY_BYTES + 1)
    assert "limit of 64 MB" in run("inspect", copy.packed(), status=2)


def test_totals_that_disagree_are_found(tmp_path):
    copy = Copy("churchill", tmp_path)
    copy.put("players", 12, 9)
    [finding] = modkit.open(copy.packed()).check()["findings"]
    assert finding["message"].startswith("The population of player:0 is stored as 9, but")


@pytest.mark.parametrize(
    ("path", "unneeded"),
    [
        (
            "civ4-saves/saves/dutch.CivBeyondSwordSave",
            "modkit.games.civ2.game modkit.games.civ4.game",
        ),
        ("civ2/**/fr_a1908.sav", "lxml modkit.rules.calendar_goals"),
    ],
)
def test_inspect_imports_only_what_it_needs(path, unneeded):
    script = "import sys, modkit.cli.main as m; m.main(); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", script, "inspect", "--json", next(CORPUS.glob(path))]
    root = modkit.__path__[0] + "/.."
    imported = subprocess.run(command, cwd=root, capture_output=True, text=True).stderr.split()
    assert "construct" in imported
    assert {
        "modkit.api.project",
        "modkit.workspace.workspace",
        "PIL",
        *unneeded.split(),
    }.isdisjoint(imported)


def test_a_save_under_a_scenarios_name_is_still_a_save(run, tmp_path):
    path = write(tmp_path / "renamed.CivBeyondSwordWBSave", save("churchill").read_bytes())
    assert run("get", path, "player:0", "gold", "--json")["value"] == "36"


def test_a_numeral_in_a_name_keeps_its_capitals_without_the_game(run):
    assert "Louis XIV" in run("inspect", save("churchill"))


def test_an_address_that_names_a_city_is_in_no_export_and_not_among_the_bytes(run, tmp_path):
    copy, file = Copy("churchill", tmp_path), tmp_path / "cities.csv"
    copy.body = copy.body.replace(wide("TXT_KEY_CITY_NAME_LONDON"), wide("a.hunter2@example.org"))
    run("export", path := copy.packed(), "city", "-o", file)
    assert '"city:0","(private)"' in file.read_text("utf-8-sig")
    shown = open_workspace(Request(path)).data.shown_bytes(path)
    assert "hunter2".encode("utf-16-le") not in shown
    assert "TXT_KEY_CITY_NAME_PARIS".encode("utf-16-le") in shown


def test_a_mod_is_tried_on_a_save_whose_header_has_lost_a_city_s_owner(tmp_path):
    copy, saved = Copy("churchill", tmp_path), read_save(save("churchill"))
    at = saved.file.setup.offset("civilization", 1) - saved.file.core_start
    struct.pack_into("<i", copy.core, at, -1)
    cities = modkit.open(CIV4_GAME).preview("date", save=copy.packed())["save"]["cities"]
    others = [city.id for city in saved.cities if city.owner != 1]
    assert [city["id"] for city in cities] == others
    assert len(others) < len(saved.cities)
