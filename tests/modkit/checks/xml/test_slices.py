"""However small the slices, the findings are those of querying each file whole."""

import re
from random import Random

import pytest

from benchmarks.generated import GAMES, generate
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.catalogue import open_workspace
from modkit.storage import cache
from modkit.workspace.game import Request
from parsers.xml import slices
from parsers.xml.slices import entries_with
from tests.corpus import CIV4, CIV4_GAME, OLD_WORLD, OLD_WORLD_GAME, needs_corpus

UNCUT = 2**40
REFERENCE = rb"(<(?:zValue|zIndex|\w*Prereq\w*|Description)>\w+)"
ENTRY_LINE = re.compile(
    rb"^[ \t]*<(Entry|TEXT|UnitInfo|BuildingInfo|TechInfo|PromotionInfo)>", re.M
)


@pytest.fixture
def findings(monkeypatch):
    """With their source lines, for slices of some size or for whole files."""

    def check(request, least_bytes=None):
        narrowing = entries_with if least_bytes else lambda *_: None
        monkeypatch.setattr(slices, "entries_with", narrowing)
        monkeypatch.setattr(slices, "LEAST_BYTES", least_bytes or UNCUT)
        monkeypatch.setattr(cache, "_code", lambda: b"%r" % least_bytes)
        return [(finding, finding.source) for finding in open_workspace(request).findings()]

    return check


@pytest.fixture
def parsed(monkeypatch):
    """Each text that a query parses, after the path of its file."""
    texts, whole, alone = [], SlicedFile.whole.func, SlicedFile._alone

    def noting_whole(file):
        texts.append((file.source.path, file.data))
        return whole(file)

    def noting_slice(file, at):
        texts.append((file.source.path, at.of(file.data)))
        return alone(file, at)

    monkeypatch.setattr(SlicedFile.whole, "func", noting_whole)
    monkeypatch.setattr(SlicedFile, "_alone", noting_slice)
    return texts


def largest_files(request, count):
    files = (path for path in request.path.rglob("*.xml") if ENTRY_LINE.search(path.read_bytes()))
    return sorted(files, key=lambda path: (-path.stat().st_size, path))[:count]


def was_sliced(parsed, path):
    texts = [data for other, data in parsed if other == path]
    return bool(texts) and path.read_bytes() not in texts


def some_entry(data, random):
    live = re.sub(rb"(?s)<!--.*?-->", lambda comment: b"-" * len(comment[0]), data)
    starts = [match.start() for match in ENTRY_LINE.finditer(live)]
    number = random.randrange(len(starts) - 1)
    return starts[number], starts[number + 1]


def around_an_entry(edit):
    def change(data, random):
        start, end = some_entry(data, random)
        return data[:start] + edit(data[start:end]) + data[end:]

    return change


def in_an_entry(pattern, new):
    return around_an_entry(lambda entry: re.sub(pattern, new, entry, count=1))


def copy_an_entry(data, random):
    (start, end), (place, _) = some_entry(data, random), some_entry(data, random)
    return data[:place] + data[start:end] + data[place:]


SLIPS = {
    "a number": in_an_entry(rb">\d+<", b">1.5<"),
    "a reference": in_an_entry(REFERENCE, rb"\1X"),
    "a reference with an escape": in_an_entry(REFERENCE, rb"\1&#89;"),
    "a reference around a comment": in_an_entry(REFERENCE, rb"\1<!-- so -->Z"),
    "an identifier": in_an_entry(rb"(<(?:zType|Type|Tag)>\w+)", rb"\1X"),
    "no identifier": in_an_entry(rb"<(zType|Type|Tag)>\w+</\1>", b""),
    "an empty identifier": in_an_entry(rb"(<(?:zType|Type|Tag)>)\w+", rb"\1"),
    "a tag": in_an_entry(rb"<(i\w+|en-US|French)>([^<]*)</\1>", rb"<\1x>\2</\1x>"),
    "a tag's case": around_an_entry(lambda entry: entry.replace(b"en-US>", b"en-us>")),
    "two lines swapped": in_an_entry(rb"(\n\s*<\w+>\w+</\w+>\r)" * 2, rb"\2\1"),
    "a line twice": in_an_entry(rb"(\n\s*<i\w+>\w+</\w+>\r)", rb"\1\1"),
    "an entry removed": around_an_entry(lambda entry: b""),
    "an entry twice": copy_an_entry,
    "an entry in a comment": around_an_entry(
        lambda entry: b"<!--\n%b-->\n" % (entry.replace(b"--", b"").replace(b"<!", b"") * 9)
    ),
    "faults on one line": around_an_entry(
        lambda entry: re.sub(rb">\d+<", b">x<", re.sub(rb">\s+<(?!!)", b"><", entry))
    ),
    "wide letters": around_an_entry(lambda entry: "<!-- üß☃ -->".encode() + entry),
}
ODDITIES = {
    "not well-formed": in_an_entry(rb"</", b"</x"),
    "not UTF-8": around_an_entry(lambda entry: b"<!-- \xe9 -->\n" + entry),
    "stray text": around_an_entry(lambda entry: b"oops\n" + entry),
    "a stray element": around_an_entry(lambda entry: b"<Stray/>\n" + entry),
    "CDATA": around_an_entry(lambda entry: b"<![CDATA[\n%b]]>\n" % (entry * 9)),
    "an instruction": around_an_entry(lambda entry: b"<?skip\n%b?>\n" % (entry * 9)),
    "nested": around_an_entry(lambda entry: re.sub(rb"\n", b"\n" + entry * 9, entry, count=1)),
    "two lists": lambda data, _: re.sub(rb"(?s)(<(\w+Infos)>.*</\2>)", rb"\1\n\1", data),
    "another list": lambda data, _: re.sub(rb"(</?\w+Info)s>", rb"\1z>", data),
    "another root": lambda data, _: re.sub(rb"(</?)(Root|Civ4)", rb"\1My\2", data),
    "a wrong declaration": lambda data, _: re.sub(
        rb'(version="1.0")[^?]*', rb'\1 encoding="utf-16"', data
    ),
    "cut short": lambda data, _: data[:-30],
    "a comment at the end": lambda data, _: data + b"<!-- The end -->",
    "LF": lambda data, _: data.replace(b"\r\n", b"\n"),
    "CR": lambda data, _: data.replace(b"\r\n", b"\r"),
    "mixed line ends": lambda data, _: data.replace(b"\r\n", b"\r", 1),
    "UTF-16": lambda data, _: data.decode("utf-8-sig", "replace").encode("utf-16"),
}


@pytest.fixture(params=GAMES)
def mod(request, tmp_path):
    return generate(request.param, tmp_path.resolve(), 0.3, slip_rate=0.05)


def test_the_demo(demo, findings):
    for request in (demo.civ4, demo.old_world):
        assert findings(request, 1) == findings(request)


def test_slips_that_pile_up(mod, findings, parsed):
    """The slices that stay the same are cached, and must follow the lines that come and go."""
    random, paths = Random(1), largest_files(mod, 3)
    for _ in range(3):
        for path in paths:
            for slip in SLIPS.values():
                path.write_bytes(slip(path.read_bytes(), random))
        expected = findings(mod)
        parsed.clear()
        assert findings(mod, 1) == expected
        assert findings(mod, 1500) == expected
        assert [path.name for path in paths if not was_sliced(parsed, path)] == []
        assert findings(mod, UNCUT) == expected
    assert any(finding.fix for finding, _ in expected)


def test_odd_files(mod, findings):
    originals = {path: path.read_bytes() for path in largest_files(mod, 6)}
    oddities = [*ODDITIES.items()]
    for first in range(0, len(oddities), 2):
        chosen = oddities[first : first + 2] * 3
        for (path, data), (_, oddity) in zip(originals.items(), chosen, strict=False):
            path.write_bytes(oddity(data, Random(1)))
        assert findings(mod, 1) == findings(mod, UNCUT) == findings(mod), [*dict(chosen)]


@pytest.mark.parametrize("slip", ["a number", "a reference", "a line twice"])
def test_an_edit_has_little_of_its_file_parsed_again(mod, findings, parsed, slip):
    path = next(path for path in largest_files(mod, 9) if "text" not in path.name.lower())
    findings(mod, 300)
    path.write_bytes(SLIPS[slip](path.read_bytes(), Random(1)))
    parsed.clear()
    findings(mod, 300)
    assert 0 < sum(other == path for other, _ in parsed) < len(slices.cut(path.read_bytes())) / 2


def test_checks_of_a_whole_table_find_their_place_in_a_slice(tmp_path, findings):
    mod = generate("civ4", tmp_path.resolve(), 0.1)
    costs = (2_000_000_000 if number in (300, 555) else number for number in range(600))
    tables = {
        "Unit": [f"<Class>UNITCLASS_0</Class><iCost>{cost}</iCost>" for cost in costs],
        "UnitClass": [""],
        "Promotion": [
            f"<PromotionPrereq>PROMOTION_{n}</PromotionPrereq>" for n in (9, 0, 7, 2, 3, 4, 5, 6)
        ],
    }
    for name, entries in tables.items():
        lines = (
            f"<{name}Info><Type>{name.upper()}_{number}</Type>{fields}</{name}Info>\n"
            for number, fields in enumerate(entries)
        )
        path = next(mod.path.rglob(f"CIV4{name}Infos.xml"))
        path.write_text(f"<Civ4>\n<Infos>\n{''.join(lines)}</Infos></Civ4>")
    found = findings(mod, 1)
    assert found == findings(mod)
    places = {(finding.key, finding.place.file.name, finding.place.line) for finding, _ in found}
    assert ("formula-overflow", "CIV4UnitInfos.xml", 3 + 555) in places
    assert ("prerequisite-cycle", "CIV4PromotionInfos.xml", 3 + 2) in places


def test_a_long_technology_tree_is_never_parsed_whole(tmp_path, findings, parsed):
    mod = generate("civ4", tmp_path.resolve(), 0.1)
    path = next(mod.path.rglob("CIV4TechInfos.xml"))
    needs, columns = {20: 30, 30: 20}, {40: 10}
    lines = (
        f"<TechInfo><Type>TECH_T{n}</Type><iGridX>{columns.get(n, n)}</iGridX><iGridY>1</iGridY>"
        f"<AndPreReqs><PrereqTech>TECH_T{needs.get(n, n + 100)}</PrereqTech></AndPreReqs>"
        "</TechInfo>\n"
        for n in range(1, 50)
    )
    path.write_text(f"<Civ4>\n<Infos>\n{''.join(lines)}</Infos></Civ4>")
    lines = {f.key: f.place.line for f, _ in findings(mod, 1) if f.place.file == path}
    assert (lines["prerequisite-cycle"], lines["tech-cell-shared"]) == (2 + 20, 2 + 40)
    assert was_sliced(parsed, path)


@needs_corpus
@pytest.mark.parametrize(
    "real",
    [
        Request(CIV4 / "mods" / "Final Frontier", CIV4_GAME),
        Request(OLD_WORLD / "mods" / "Dynasties-of-Dune", OLD_WORLD_GAME),
    ],
    ids=["civ4", "oldworld"],
)
def test_real_mods(real, findings):
    assert findings(real, 5000) == findings(real, UNCUT) == findings(real)
