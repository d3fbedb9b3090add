"""Each kind of change, on mods that are small enough to write out."""

import json
import random
import re

import pytest

from modkit.base.errors import ModkitError
from modkit.cli.main import main
from modkit.edits.upstream import propose
from modkit.games.catalogue import open_workspace
from modkit.workspace.game import Request
from tests.corpus import snapshot
from tests.helpers import write

CIVICS = "Assets/XML/GameInfo/CIV4CivicInfos.xml"
ONE, TWO, THREE = (f"Assets/XML/Text/{name}.xml" for name in ("One", "Two", "Three"))
SCRIPT, ART = "Assets/Python/Events.py", "Assets/Art/icon.dds"
ADD, CHANGE = "Infos/culture-add.xml", "Infos/culture-change.xml"


def civic(name, *fields, lead=""):
    lines = [f"<Type>{name}</Type>", *(fields or ["<iAnarchyLength>1</iAnarchyLength>"])]
    body = "".join(f"\t\t\t{line}\n" for line in lines)
    return f"{lead}\t\t<CivicInfo>\n{body}\t\t</CivicInfo>\n"


def civics(*entries):
    body = "".join(civic(entry) if len(entry) == 1 else entry for entry in entries)
    root = '<Civ4CivicInfos xmlns="x-schema:GameInfoSchema.xml">'
    return {CIVICS: f"{root}\n\t<CivicInfos>\n{body}\t</CivicInfos>\n</Civ4CivicInfos>\n"}


def one_civic(*fields):
    return civics(civic("A", *fields))


def texts(**entries):
    rows = (
        f"\t<TEXT><Tag>{tag}</Tag><English>{en}</English><French>{fr}</French></TEXT>\n"
        for tag, (en, fr) in entries.items()
    )
    return f"<Civ4GameText>\n{''.join(rows)}</Civ4GameText>\n"


def cultures(name, *fields):
    return f"<Root>\n\t<Entry><zType>{name}</zType>{''.join(fields)}</Entry>\n</Root>\n"


def pairs(**values):
    rows = (f"<Pair><zIndex>{k}</zIndex><iValue>{v}</iValue></Pair>" for k, v in values.items())
    return f"<aiYield>{''.join(rows)}</aiYield>"


def rows(tag, values):
    return f"<{tag}s>{''.join(f'<{tag}>{value}</{tag}>' for value in values)}</{tag}s>"


def encoded(files):
    return {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}


class Mods:
    def __init__(self, folder, base, data_folder, capsys):
        self.mine, self.old, self.new = (folder / name for name in ("Mine", "Up 1", "Up 2"))
        self.base, self._capsys = base, capsys
        for mod in (self.mine, self.old, self.new):
            (mod / data_folder).mkdir(parents=True)

    def fill(self, old, mine, new):
        for folder, files in ((self.old, old), (self.mine, mine), (self.new, new)):
            for name, content in files.items():
                write(folder / name, content)

    def run(self, *flags):
        status = main(
            ["merge", *map(str, (self.mine, self.old, self.new, "--base", self.base, *flags))]
        )
        return status, self._capsys.readouterr()

    def check(self, old, mine, new, expected, conflicts=(), prefer="theirs"):
        self.fill(old, mine, new)
        status, output = self.run("--json", *(["--prefer", prefer] if conflicts else []))
        assert status == 0, output.err
        report = json.loads(output.out)
        assert [(c["entry"], c["field"]) for c in report["conflicts"]] == list(conflicts)
        assert snapshot(self.mine) == encoded(expected)
        return report


@pytest.fixture
def civ4(demo, tmp_path, capsys):
    return Mods(tmp_path / "mods", demo.civ4.base, "Assets", capsys)


@pytest.fixture
def old_world(demo, tmp_path, capsys):
    return Mods(tmp_path / "mods", demo.old_world.base, "Infos", capsys)


A1, A2, A3 = (f"<iA>{n}</iA>" for n in (1, 2, 3))
B1, B2 = (f"<iB>{n}</iB>" for n in (1, 2))
FIELDS = {
    "different fields": ([A1, B1], [A2, B1], [A1, B2], [A2, B2]),
    "the same change": ([A1, B1], [A2, B1], ["<iA>02</iA>", B2], [A2, B2]),
    "a field added": ([A1], [A2], [A1, f"{B1} <!-- new -->"], [A2, f"{B1} <!-- new -->"]),
    "a field removed": ([A1, B1], [A2, B1], [A1], [A2]),
    "my padding and comments": (
        [A1],
        ["<!-- why -->", "<iA> 1 <!-- in --></iA> <!-- after -->"],
        [A2],
        ["<!-- why -->", "<iA> 2 <!-- in --></iA> <!-- after -->"],
    ),
    "two comments": (
        [A1],
        [f"{A1} <!-- m -->"],
        [f"{A2} <!-- t -->"],
        [f"{A2} <!-- m --> <!-- t -->"],
    ),
    "my comment on what goes": ([A1, B1], ["<!-- m -->", A1, B1], [B1], ["<!-- m -->", B1]),
    "rows added": tuple([rows("Name", names)] for names in ("ab", "xab", "aby", "xaby")),
    "a row moved": tuple([rows("Name", names)] for names in ("abc", "bca", "abxc", "bxca")),
    "the same row added": tuple([rows("Name", n)] for n in ("ab", "abx", "bx", "bx")),
    "an empty list filled": (["<Names/>"], *([rows("Name", n)] for n in ("m", "t", "tm"))),
    "numbers by position": tuple([rows("iYield", n)] for n in ("111", "211", "112", "212")),
    "numbers keep their place": (
        [rows("iYield", "100")],
        [rows("iYield", "102")],
        ["<iYields/>"],
        [rows("iYield", "002")],
    ),
}


@pytest.mark.parametrize("case", FIELDS)
def test_fields(civ4, case):
    civ4.check(*(one_civic(*fields) for fields in FIELDS[case]))


NOTED = civic("T", lead="\t\t<!-- new upstream -->\n")
ENTRIES = {
    "added": ("AB", "ABM", ["A", NOTED, "B"], ["A", NOTED, "B", "M"]),
    "both append": ("A", "AM", "AT", "ATM"),
    "removed": ("ABC", "AB", "BC", "B"),
    "they move what I edit": (
        "ABC",
        [civic("A", A2), "B", "C"],
        "BCA",
        ["B", "C", civic("A", A2)],
    ),
    "I move what they edit": (
        "ABC",
        "BCA",
        [civic("A", A2), "B", "C"],
        ["B", "C", civic("A", A2)],
    ),
    "added alike": ("A", "AX", "AXT", "AXT"),
}


@pytest.mark.parametrize("case", ENTRIES)
def test_entries(civ4, case):
    civ4.check(*(civics(*entries) for entries in ENTRIES[case]))


CONFLICTS = {
    "a value": (*([civic("A", a)] for a in (A1, A2, A3)), ("A", "iA")),
    "a field that they remove": (*([civic("A", B1, *a)] for a in ([A1], [A2], [])), ("A", "iA")),
    "an entry that they remove": ("AB", [civic("A", A2), "B"], "B", ("A", "")),
    "an entry that I removed": ("AB", "B", [civic("A", A2), "B"], ("A", "")),
    "added differently": ("A", ["A", civic("X", A1)], ["A", civic("X", B1)], ("X", "")),
    "moved differently": ("ABCDE", "BCADE", "BCDEA", ("A", "(position)")),
}


@pytest.mark.parametrize("prefer", ["mine", "theirs"])
@pytest.mark.parametrize("case", CONFLICTS)
def test_conflicts(civ4, case, prefer):
    old, mine, new = (civics(*entries) for entries in CONFLICTS[case][:3])
    civ4.check(old, mine, new, mine if prefer == "mine" else new, CONFLICTS[case][3:], prefer)


def test_a_conflict_or_a_dry_run_writes_nothing(civ4):
    civ4.fill(one_civic(A1, B1), one_civic(A2, B1), one_civic(A3, B2))
    status, output = civ4.run()
    assert status == 1
    assert "A iA\n    original  1\n    mine      2\n    theirs    3" in output.out
    status, output = civ4.run("--prefer", "mine", "--dry-run")
    assert (status, snapshot(civ4.mine)) == (0, encoded(one_civic(A2, B1)))
    assert "A iB: 1 -> 2" in output.out


@pytest.mark.parametrize("i_move", [True, False])
def test_an_entry_is_followed_to_another_file(civ4, i_move):
    moved = {ONE: texts(B="bb"), TWO: texts(A="xa")}
    edited = {ONE: texts(A="ay", B="bb")}
    sides = (moved, edited) if i_move else (edited, moved)
    civ4.check({ONE: texts(A="aa", B="bb")}, *sides, {ONE: texts(B="bb"), TWO: texts(A="xy")})


@pytest.mark.parametrize("i_rename", [True, False])
def test_a_new_entry_follows_a_renamed_file(civ4, i_rename):
    renamed, edited = {TWO: texts(A="aa")}, {ONE: texts(A="xa", N="nn")}
    sides = (renamed, edited) if i_rename else (edited, renamed)
    civ4.check({ONE: texts(A="aa")}, *sides, {TWO: texts(A="xa", N="nn")})


def test_my_override_does_not_hide_their_change(civ4):
    old, new = {ONE: texts(A="aa")}, {ONE: texts(A="ay")}
    civ4.check(old, old | {TWO: texts(A="xa")}, new, new | {TWO: texts(A="xy")})


def test_their_override_does_not_hide_my_change(civ4):
    old, mine = {ONE: texts(A="aa")}, {ONE: texts(A="xa")}
    civ4.check(old, mine, old | {TWO: texts(A="ay")}, mine | {TWO: texts(A="xy")})


def test_one_identifier_added_to_different_files(civ4):
    mine, new = {ONE: texts(A="mm")}, {TWO: texts(A="tt", B="bb")}
    civ4.check({}, mine, new, {ONE: texts(A="tt"), TWO: texts(B="bb")}, [("A", "")])


@pytest.mark.parametrize("lacking", ["old", "mine", "new"])
def test_a_file_that_one_version_inherits(civ4, lacking):
    game = (civ4.base / "Beyond the Sword" / CIVICS).read_text()

    def edited(*names):
        text = game
        for name in names:
            text = text.replace(f"TXT_KEY_CIVIC_{name}<", "Edited<")
        return {CIVICS: text}

    first, second, both = edited("SLAVERY"), edited("TRIBALISM"), edited("SLAVERY", "TRIBALISM")
    versions = {
        "old": ({}, first, second, both),
        "mine": (first, {}, both, second),
        "new": (first, both, {}, second),
    }
    civ4.check(*versions[lacking])


def test_files_that_only_upstream_touched_are_taken_whole(civ4):
    old = {ART: b"\0old", SCRIPT: "a\n", ONE: texts(A="aa"), **civics("A", "B")}
    new = {ART: b"\0new", "Assets/Game.dll": b"MZ\0", TWO: texts(B="bb")}
    new[CIVICS] = civics("B", "C")[CIVICS].replace("\t", "  ").encode("utf-16")
    report = civ4.check(old, old | {THREE: texts(M="mm")}, new, new | {THREE: texts(M="mm")})
    assert len(report["files"]) == 6


def test_letter_case_line_ends_indentation_and_encoding_stay_mine(civ4):
    def as_i_save(text):
        text = text.replace("\t", "  ").replace("\n", "\r\n")
        return b'<?xml version="1.0" encoding="ISO-8859-1"?>' + text.encode("latin-1")

    old, new = {ONE: texts(A="aé")}, {ONE.upper(): texts(A="aé", B="Жb").encode("utf-16")}
    mine, merged = texts(A="xé"), texts(A="xé", B=("&#1046;", "b"))
    (civ4.mine / "Assets").rmdir()  # Or on Windows it would lend my folder its capital.
    civ4.check(old, {ONE.lower(): as_i_save(mine)}, new, {ONE.lower(): as_i_save(merged)})


def test_a_script_is_merged_by_line(civ4):
    versions = ("a\nb\nc\nd\n", "M\r\nb\r\nc\r\nm\r\n", "a\nT\nc\nt\n", "M\r\nT\r\nc\r\nm\r\n")
    civ4.check(*({SCRIPT: text} for text in versions), [(SCRIPT, "line 4")], prefer="mine")


@pytest.mark.parametrize("new", [{ART: b"\0t"}, {}])
def test_art_that_both_changed_is_one_conflict(civ4, new):
    civ4.check({ART: b"\0o"}, {ART: b"\0m"}, new, new, [(ART, "")])


def test_the_ini_is_found_under_the_name_of_my_mod(civ4):
    old, new = {"Up.ini": "Name = Up\nA = 0\n"}, {"Up.ini": "Name = Up\nA = 1\n"}
    civ4.check(old, {"Mine.ini": "Name = Me\nA = 0\n"}, new, {"Mine.ini": "Name = Me\nA = 1\n"})


def test_a_schema_is_merged_by_declaration(civ4):
    def schema(names):
        fields = "".join(f'\t\t<element type="{name}"/>\n' for name in names)
        text = f'<Schema>\n\t<ElementType name="X">\n{fields}\t</ElementType>\n</Schema>'
        return {"Assets/XML/OwnSchema.xml": text}

    civ4.check(*map(schema, ("a", "am", "at", "atm")))


def test_a_define_is_an_entry_with_a_value(civ4):
    def defines(value):
        define = f"<DefineName>D</DefineName><iDefineIntVal>{value}</iDefineIntVal>"
        text = f"<Civ4Defines><Define>{define}</Define></Civ4Defines>"
        return {"Assets/XML/GlobalDefinesAlt.xml": text}

    civ4.check(*map(defines, (1, 2, 3, 3)), [("D", "value")])


def test_modules_that_amend_one_entry_stay_apart(civ4):
    def module(name, field):
        return {f"Assets/Modules/{name}/{name}_CIV4CivicInfos.xml": one_civic(field)[CIVICS]}

    old = one_civic(A1, B1) | {"Assets/Modules/MLF_CIV4ModularLoadingControls.xml": "<List/>"}
    mine, new = old | module("M", A2), old | module("T", B2)
    civ4.check(old, mine, new, mine | new)


def test_pairs_go_by_key(old_world):
    lists = (pairs(A=1, B=1), pairs(B=2, A=1, M=1), pairs(A=5, B=3), pairs(B=3, A=5, M=1))
    versions = ({ADD: cultures("CULTURE_X", rows)} for rows in lists)
    old_world.check(*versions, [("CULTURE_X", "aiYield/B")])


def test_changes_to_one_entry_of_the_game_are_joined(old_world):
    zero = "<iThreshold>0</iThreshold>"
    versions = ({CHANGE: cultures("CULTURE_WEAK", *f)} for f in ([A1], [zero], [zero, A1]))
    old_world.check({}, *versions)


@pytest.mark.parametrize("way", [1, -1])
def test_dropping_a_change_entry_is_a_change_to_its_fields_alone(old_world, way):
    old, edited, merged = ({CHANGE: cultures("CULTURE_WEAK", *f)} for f in ([A1], [A1, B1], [B1]))
    old_world.check(old, *({}, edited)[::way], merged)


def test_lists_that_each_replace_the_games_are_not_mixed(old_world):
    mine, new = ({CHANGE: cultures("CULTURE_WEAK", p)} for p in (pairs(M=1), pairs(T=1)))
    old_world.check({}, mine, new, new, [("CULTURE_WEAK", "aiYield")])


def test_both_lists_of_removed_entries_are_kept(old_world):
    def removing(names):
        entries = "".join(f"<Entry><zType>{name}</zType></Entry>" for name in names)
        return {"Infos/remove.xml": f"<Root>{entries}</Root>"}

    old_world.check({}, *map(removing, ("M", "T", "TM")))


def test_a_change_that_another_file_hides_is_pointed_out(old_world):
    old, new = ({ADD: cultures("CULTURE_X", a)} for a in (A1, A2))
    own = {CHANGE: cultures("CULTURE_X", A1)}
    report = old_world.check(old, old | own, new, new | own)
    assert [warning.partition(":")[0] for warning in report["warnings"]] == ["CULTURE_X iA"]


def test_a_broken_file_that_both_changed_is_refused(civ4):
    civ4.fill(one_civic(A1), one_civic(A2), one_civic("<iA>"))
    status, output = civ4.run("--prefer", "theirs")
    assert (status, snapshot(civ4.mine)) == (2, encoded(one_civic(A2)))
    assert f"{civ4.new / CIVICS}:6: not well-formed" in output.err


def test_upstream_must_be_another_mod_of_the_game(civ4, demo):
    for folder in (demo.old_world.path, civ4.mine, civ4.base, civ4.base / "nowhere"):
        civ4.new = folder
        status, output = civ4.run()
        assert status == 2
        assert str(folder) in output.err


def test_a_result_that_reads_back_wrong_is_not_kept(civ4, monkeypatch):
    monkeypatch.setattr(
        "parsers.xml.raw_elements.RawElement.with_value_of", lambda mine, theirs: mine.text
    )
    civ4.fill(one_civic(A1), one_civic("<iA> 1 </iA>"), one_civic(A2))
    with pytest.raises(ModkitError, match="A iA did not read back"):
        propose(open_workspace(Request(civ4.mine, civ4.base)), civ4.old, civ4.new, {})


def shuffled(rng, model, side):
    """Entries by name, each a file and its two texts, after some random edits."""
    items = list(model.items())
    for _ in range(4):
        name, (file, english, french) = items.pop(index := rng.randrange(len(items)))
        index, edited = rng.choice(
            [
                (index, []),
                (index, [(name, (file, side, french))]),
                (index, [(name, (file, english, side))]),
                (index, [(name, (rng.choice([ONE, TWO, THREE]), english, french))]),
                (rng.randrange(len(items)), [(name, (file, english, french))]),
                (
                    index,
                    [
                        (f"{side}{rng.random()}", (file, "n", "n")),
                        (name, model.get(name, (file, english, french))),
                    ],
                ),
            ]
        )
        items[index:index] = edited
    return dict(items)


@pytest.mark.parametrize("seed", range(25))
def test_random_edits_and_moves_between_files(civ4, seed):
    rng = random.Random(seed)
    old = {name: (rng.choice([ONE, TWO]), "o", "o") for name in "ABCDEF"}
    mine, new = shuffled(rng, old, "m"), shuffled(rng, old, "t")

    def files(model):
        names = {file for file, *_ in model.values()}
        return {f: texts(**{k: v[1:] for k, v in model.items() if v[0] == f}) for f in names}

    def merged(was, my, their):
        if was and my and their and isinstance(was, tuple):
            return tuple(map(merged, was, my, their))
        return my if their == was else their

    civ4.fill(files(old), files(mine), files(new))
    assert civ4.run("--prefer", "theirs")[0] == 0
    values = {
        k: merged(*(m[k][1:] if k in m else None for m in (old, mine, new))) for k in mine | new
    }
    written = b"".join(snapshot(civ4.mine).values()).decode()
    found = re.findall(r"<Tag>(.*?)</Tag><English>(.)</English><French>(.)<", written)
    assert sorted(found) == sorted((name, *value) for name, value in values.items() if value)
