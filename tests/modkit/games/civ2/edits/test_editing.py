import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import modkit
from modkit import ModkitError
from modkit.demo import scenario as demo_scenario
from modkit.edits import entry_edits, field_edits
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.model.outline import outline, walk
from modkit.workspace.game import Request
from parsers.splice import spliced
from schemas.fields import ValueType
from tests.corpus import CIV2, expected, needs_corpus, snapshot
from tests.helpers import changed_offsets, write
from tests.modkit.games.civ2.samples import RULES, events, labels

# The offsets below are those of the format's description, not of Modkit's layouts.
EDITIONS = {
    "classic/wwii/wwii.scn": {"tribe": 1396, "city": 84, "unit": 26, "advances": 93, "shift": 0},
    "fw/midgard/MIDGARD.SCN": {"tribe": 1428, "city": 84, "unit": 26, "advances": 100, "shift": 0},
    "mge/saves/Lo_Auto2.SAV": {"tribe": 1428, "city": 88, "unit": 32, "advances": 100, "shift": 0},
    "tot/africa1889/1889.scn": {"tribe": 3348, "city": 92, "unit": 40, "advances": 100, "shift": 2},
}
GAME = {
    "turn": 16,
    "stored_date": 18,
    "launch_turn": 20,
    "difficulty": 32,
    "barbarians": 33,
    "large_map": 8,
    "small_map": 8,
}
SCENARIO = {
    "research_factor": 82,
    "increment": 84,
    "start": 86,
    "max_turns": 88,
    "decisive_victory": 92,
    "marginal_victory": 94,
    "marginal_defeat": 96,
    "decisive_defeat": 98,
}


def allowed_spans(name, address, header):
    """The (offset, length) of an edit's own bytes and of those that depend on it."""
    at, size = expected("civ2/expected.json")["files"][name]["offsets"], EDITIONS[name]
    number, (field, *rest) = address.entry.partition(":")[2], address.field.split("/")
    game, shift, count = at["game"], size["shift"], size["advances"]
    stored_date = (game + 18, 2)
    match address.kind:
        case "game":
            return [(game + GAME[field], 2 if GAME[field] in (16, 18, 20) else 1), stored_date]
        case "scenario":
            own = (
                (at["scenario"] + 2, 80)
                if field == "name"
                else (at["scenario"] + SCENARIO[field], 2)
            )
            return [own, stored_date]
        case "wonder":
            return [(game + 54 + 2 * count + 2 * int(number), 2)]
        case "unit":
            return [
                (
                    at["units"]
                    + int(number) * size["unit"]
                    + shift
                    + {"veteran": 5, "damage": 10}[field],
                    1,
                )
            ]
        case "tile":
            x, y = map(int, number.split(","))
            tile = at["tiles_0"] + 6 * (y * header // 2 + x // 2)
            new_coast = [(tile + 1, 1), (tile + 3, 1)] if field == "terrain" else []
            return [(tile + (field not in ("terrain", "river")), 1), *new_coast]
        case "city":
            cities = range(at["cities"] + shift, at["city_name_counters"], size["city"])
            if address.field == "improvements/1":
                return [(city + 52, 1) for city in cities]
            parts = {
                "name": [(32, 16)],
                "food": [(26, 2)],
                "shields": [(28, 2)],
                "improvements": [(52, 5)],
                "size": [(9, 1), (22, 4), (48, 4)],
            }
            first_sum = at["tribes"] + 4 * shift + (106 if count == 93 else 108)
            sums = [(first_sum + n * size["tribe"], 2) for n in range(8) if field == "size"]
            return [
                (cities[int(number)] + offset, length) for offset, length in parts[field]
            ] + sums
    tribes = range(at["tribes"] + 4 * shift, 10**9, size["tribe"])
    tribe, names = tribes[int(number)], at["tribe_names"] + 242 * int(number)
    if field == "treaties":
        return [
            (tribe + 32 + 4 * int(rest[0]), 4),
            (tribes[int(rest[0])] + 32 + 4 * int(number), 4),
        ]
    if field == "advances":
        advance = int(rest[0])
        return [
            (tribe + 88 + advance // 8, 1),
            (tribe + 10, 2),
            (game + 54 + advance, 1),
            (game + 54 + count + advance, 1),
        ]
    return [
        {
            "treasury": (tribe + 2, 4),
            "tax": (tribe + 19, 2),
            "science": (tribe + 19, 2),
            "government": (tribe + 21, 1),
            "sum_of_city_sizes": (tribe + (106 if count == 93 else 108), 2),
            "leader": (names + 2, 24),
            "name": (names + 26, 24),
            "adjective": (names + 50, 24),
        }[field]
    ]


def values_for(spec):
    if spec.choices:
        return st.sampled_from(list(spec.choices))
    if spec.type is ValueType.TEXT:
        return st.text("abcéß", min_size=1, max_size=15)
    return (
        st.integers(0, 1)
        if spec.type is ValueType.BOOLEAN
        else st.integers(spec.minimum, spec.maximum)
    ).map(str)


@needs_corpus
@pytest.mark.parametrize("name", EDITIONS)
def test_any_offered_edit_changes_only_its_own_and_its_dependent_bytes(name):
    workspace = open_workspace(Request(CIV2 / name))
    original, data = workspace.files.read(workspace.path), workspace.data
    kinds = [
        k
        for k in ("game", "scenario", "tribe", "city", "unit", "wonder", "tile")
        if data.table(k).entries
    ]
    made = set()

    @settings(max_examples=200)
    @given(st.data())
    def check(drawn):
        def pick(items):
            return items[drawn.draw(st.integers(0, len(items) - 1))]

        fields = outline(data, data, pick(data.table(pick(kinds)).entries))
        top = pick([field for field in fields if not field.spec.locked])
        field = pick([leaf for leaf in walk([top]) if not leaf.spec.is_group])
        value = drawn.draw(values_for(field.spec))
        try:
            field_edits.set_value(workspace, field.address, value)
        except ModkitError:
            assert not workspace.is_modified
            return
        edited, stored = workspace.files.read(workspace.path), workspace.files.edits.keys()
        events = data.save.text_files.events
        renames = [events.path] if events and field.address.field == "name" else []
        assert stored <= {workspace.path, *renames}
        reread = workspace.data.file_tables[field.address.kind]
        shown = (
            list(reread.read(reread.keys()[field.address.entry]))
            if field.address.kind != "tile"
            else None
        )
        workspace.history.undo()
        spans = allowed_spans(name, field.address, data.save.file.grid.doubled_width)
        assert changed_offsets(original, edited) <= {
            at + n for at, length in spans for n in range(length)
        }
        if shown:
            first, *rest = field.address.field.split("/")
            node = next(node for node in shown if node.tag == first)
            for tag in rest:
                node = node.child(tag)
            assert node.text == value
        assert workspace.files.read(workspace.path) == original
        made.add(field.address.kind)

    check()
    assert made == set(kinds)


def terms(project, slot, other):
    return {
        name
        for name, on in project.get(f"tribe:{slot}", f"treaties/{other}")["value"].items()
        if on == "1"
    }


def test_treaties_stay_consistent_in_both_records(scenario):
    project = scenario.open()
    project.set("tribe:1", "treaties/Traders/alliance", 1)
    assert terms(project, 1, 3) == terms(project, 3, 1) == {"contact", "peace", "alliance"}
    project.set("tribe:3", "treaties/1/war", 1)
    project.set("tribe:3", "treaties/1/embassy", 1)
    assert (terms(project, 1, 3), terms(project, 3, 1)) == (
        {"contact", "war"},
        {"contact", "war", "embassy"},
    )
    project.set("tribe:1", "treaties/3/contact", 0)
    assert project.changes() == {}


def test_an_advance_updates_who_knows_it_and_ends_its_research(scenario):
    data, tribe = bytearray(scenario.path.read_bytes()), 2278 + 2 * 1428
    struct.pack_into("<h", data, tribe + 10, 9)
    scenario.path.write_bytes(data)
    project = scenario.open()
    project.set("tribe:2", "advances/Ceremonial Burial", True)
    project.save()
    data = scenario.path.read_bytes()
    assert (data[tribe + 89], data[12 + 54 + 9], data[12 + 154 + 9]) == (0b10, 2, 0b100)
    assert struct.unpack_from("<h", data, tribe + 10) == (-1,)


def test_rates_never_add_up_to_more_than_all(scenario):
    project = scenario.open()
    assert project.set("tribe:1", "science", 5) == []
    lowered, capped = project.set("tribe:1", "tax", 8)
    assert ("science falls to 20%" in lowered, "Monarchy allows no rate above 70%" in capped) == (
        True,
        True,
    )
    assert project.set("tribe:1", "government", "democracy") == []


@pytest.mark.parametrize(("size", "workers", "specialists"), [(3, 3, 0), (7, 6, 1), (30, 6, 2)])
def test_shrinking_drops_citizens_and_growing_adds_no_specialist(
    scenario, size, workers, specialists
):
    city, taxmen = scenario.save.cities[0], 0b1010
    staffing = [
        city.with_bits(worked_tiles=63, specialists=2),
        city.with_number("specialist_jobs", taxmen),
    ]
    scenario.path.write_bytes(spliced(city.data, staffing))
    project = scenario.open()
    project.set("city:0", "size", size)
    project.save()
    city = scenario.save.cities[0]
    assert (city["worked_tiles"].bit_count(), city["specialists"]) == (workers, specialists)
    assert city["specialist_jobs"] == int("0" + "10" * specialists, 2)


@needs_corpus
def test_a_tribe_has_one_palace():
    project = modkit.open(CIV2 / "classic/wwii/wwii.scn")
    cities = {city["name"]: city["id"] for city in project.inspect()["cities"]}
    project.set(cities["Munich"], "improvements/Palace", 1)
    capitals = {
        city["name"] for city in project.inspect()["cities"] if "Palace" in city["improvements"]
    }
    assert {"Munich", "Moscow"} <= capitals
    assert "Berlin" not in capitals


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (("unit:0", "damage", 30), "below the 30 hit points of Militia"),
        (("wonder:0", "city", 7), "cannot be '7'"),
        (("tribe:1", "treasury", 30_001), "to 30,000"),
        (("city:0", "owner", 2), "cannot be edited"),
        (("tile:10,10", "terrain", "ocean"), "leave Westhaven and 1 unit at sea"),
        (("tile:0,0", "river", 1), "river at sea"),
        (("unit_type:1", "hit_points", 13), "from 1 to 12"),
        (("advance:0", "prerequisite", "Charts"), "Sailing needs Charts needs Sailing"),
        (("unit_type:1", "prerequisite", "Xyz"), "cannot be 'Xyz'"),
        (("unit_type:1", "name", "A, B"), "or hold ,"),
        (("unit_type:1", "abilities", "012"), "15 digits"),
    ],
)
def test_refusals(scenario, edit, reason):
    scenario.beside("RULES.TXT", RULES)
    project = scenario.open()
    with pytest.raises(ModkitError, match=reason):
        project.set(*edit)
    assert project.changes() == {}


def test_rules_and_labels_change_by_just_their_bytes(scenario):
    rules = scenario.beside("Rules.txt", RULES.replace("\n", "\r\n"))
    words = scenario.beside("labels.txt", labels())
    project = scenario.open()
    project.set("unit_type:1", "attack", 12)
    project.set("unit_type:2", "name", "Légion")
    project.set("cosmic:0", "value", 4)
    assert "Sorcery is disabled" in project.set("unit_type:0", "prerequisite", "sorcery")[0]
    project.set("label:425", "word", "Midsummer")
    project.save()
    wanted = RULES.replace("0,  1a,1d", "0,  12a,1d").replace("Militia", "Légion")
    wanted = wanted.replace("3      ;", "4      ;").replace("5, nil", "5, Amp")
    assert rules.read_bytes() == wanted.replace("\n", "\r\n").encode("cp1252")
    assert words.read_text() == labels().replace("Word 425", "Midsummer")
    summary = scenario.open().inspect()
    assert (summary["units"][0]["name"], summary["date_in_game"]) == ("Légion", "Midsummer 1941")


def test_the_games_own_rules_are_copied_and_never_written(scenario, tmp_path):
    stock = write(tmp_path / "game" / "RULES.TXT", RULES)
    project = scenario.open(base=stock.parent)
    assert "copies the game's RULES.TXT" in project.set("cosmic:0", "value", 4)[0]
    assert project.save() == [scenario.path.parent / "RULES.TXT"]
    assert stock.read_text() == RULES
    inside = write(stock.parent / "mine.scn", scenario.path.read_bytes())
    write(stock.parent / "CIV2.EXE", "")
    with pytest.raises(ModkitError, match="never changed"):
        modkit.open(inside).set("cosmic:0", "value", 4)


def test_an_event_is_added_creating_its_file_and_moved_by_date(scenario):
    before, project = snapshot(scenario.path.parent), scenario.open()
    project.add_event("June 1944", "They have landed.")
    project.add_event("turn 2", "Two\nlines")
    project.set("event:1", "date", "July 1944")
    [file] = project.save()
    assert file.name == "EVENTS.TXT"
    assert file.read_bytes().decode().split() == [
        "@BEGINEVENTS",
        *[
            "@IF",
            "TURN",
            "turn=38",
            "@THEN",
            "JUSTONCE",
            "TEXT",
            "^They",
            "have",
            "landed.",
            "ENDTEXT",
            "@ENDIF",
        ],
        *[
            "@IF",
            "TURN",
            "turn=2",
            "@THEN",
            "JUSTONCE",
            "TEXT",
            "^Two",
            "^lines",
            "ENDTEXT",
            "@ENDIF",
        ],
        "@ENDEVENTS",
    ]
    while project.undo():
        project.save()
    assert snapshot(scenario.path.parent) == before


def test_events_are_reordered_and_deleted(scenario):
    file = scenario.beside("events.txt", events("TURN\nturn=3", "TURN\nturn=4", "TURN\nturn=5"))
    workspace = open_workspace(Request(scenario.path))
    entry_edits.move_entry(workspace, Address("event", "event:1"), 2)
    entry_edits.move_entry(workspace, Address("event", "event:2"), 0)
    entry_edits.delete_entry(workspace, Address("event", "event:2"))
    workspace.save()
    assert file.read_text() == events("TURN\nturn=5", "TURN\nturn=3")


def test_a_calendar_edit_offers_to_keep_events_on_their_dates(scenario):
    file = scenario.beside("EVENTS.TXT", events("TURN\nturn=13", "TURN\nturn=every"))
    project = scenario.open()
    [warning] = project.set("scenario", "start", 1941 * 12)
    assert "from Jun 1942 to Jan 1942" in warning
    assert list(project.changes()) == [scenario.path]
    project.undo()
    assert project.set("scenario", "start", 1941 * 12, keep_event_dates=True) == []
    project.save()
    assert file.read_text() == events("TURN\nturn=18", "TURN\nturn=every")


def test_diff_says_when_tiny_maps_differ_in_size(tmp_path, monkeypatch):
    projects = []
    for side in (4, 6):
        monkeypatch.setattr(demo_scenario, "_WIDTH", side)
        monkeypatch.setattr(demo_scenario, "_HEIGHT", side)
        path = write(tmp_path / f"{side}.scn", demo_scenario.build_scenario())
        projects.append(modkit.open(path))
    [change] = projects[0].diff(projects[1])["changes"]
    assert change["text"] == "The maps differ so much that these may be two games"


def test_diff_speaks_of_the_game(scenario, tmp_path):
    data = bytearray(scenario.path.read_bytes())
    cities = scenario.save.sections["cities"].start
    data[cities + 88 + 8] = 1
    data[cities + 2 * 88 + 84] = 0
    earlier, later = scenario.open(), modkit.open(write(tmp_path / "later.sav", bytes(data)))
    for edit in (
        ("game", "turn", 3),
        ("city:0", "size", 9),
        ("tribe:1", "treasury", 75),
        ("tribe:1", "advances/1", 1),
    ):
        later.set(*edit)
    changes = earlier.diff(later)["changes"]
    assert [change["text"] for change in changes] == [
        "The date went from Jun 1941 to Aug 1941",
        "Game: turn went from 1 to 3",
        "Islanders: treasury went from 50 to 75",
        "Islanders gained Alphabet",
        "Westhaven grew from 8 to 9",
        "Highmoor was lost by the Highlanders to the Islanders",
        "Saltmarket (Traders) was destroyed",
    ]
    assert [changes[2][key] for key in ("entry", "field", "old", "new")] == [
        "tribe:1",
        "treasury",
        "50",
        "75",
    ]
    assert later.diff(earlier)["changes"][-1]["text"] == "Saltmarket (Traders) was founded"
    assert earlier.diff(earlier) == {"changes": []}


@needs_corpus
def test_a_citys_size_keeps_its_tribes_sum_once_that_is_known():
    def total():
        return int(project.get("tribe:3", "sum_of_city_sizes")["value"])

    project = modkit.open(CIV2 / "classic/wwii/wwii.scn")
    project.set("city:0", "size", 5)
    assert total() == 0
    project.undo()
    project.check(fix=True)
    assert total() == 220
    project.set("city:0", "size", 5)
    assert total() == 205


@needs_corpus
@pytest.mark.parametrize(
    ("name", "entry", "field", "value", "warning"),
    [
        ("fw/samurai/SAMURAI.SCN", "unit_type:33", "name", "Junk", None),
        ("fw/samurai/SAMURAI.SCN", "unit_type:33", "name", "CARAVEL", None),
        ("fw/samurai/SAMURAI.SCN", "cosmic:0", "value", 0, "Road movement multiplier"),
        ("fw/samurai/SAMURAI.SCN", "cosmic:0", "value", 1, None),
        ("fw/samurai/SAMURAI.SCN", "cosmic:6", "value", 0, None),
        ("fw/samurai/SAMURAI.SCN", "cosmic:6", "value", -1, "below 0"),
        ("fw/samurai/SAMURAI.SCN", "label:420", "word", "", "no word for January"),
        ("classic/wwii/wwii.scn", "tile:54,48", "terrain", "hills", None),
    ],
)
def test_an_edit_warns_of_what_it_breaks(name, entry, field, value, warning):
    warnings = modkit.open(CIV2 / name).set(entry, field, value)
    assert warning in " ".join(warnings) if warning else warnings == []
