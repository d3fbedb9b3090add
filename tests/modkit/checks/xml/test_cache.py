"""Whatever state the cache is in, the findings are those of a check without it."""

import os
import pickle
import shutil
import sqlite3
import zlib
from contextlib import closing, suppress
from random import Random
from types import SimpleNamespace

import pytest

from benchmarks.generated import GAMES, generate
from modkit.checks.xml import batches
from modkit.checks.xml.queries import FileQueries, of_slices
from modkit.games.catalogue import open_workspace
from modkit.jobs import second_process
from modkit.jobs.live_checking import names_in
from modkit.storage import cache
from modkit.storage.contents import ChangedMeanwhileError
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import Layer, LayerFile, Owner
from parsers.xml import slices
from tests.helpers import replace_in, write


@pytest.fixture(params=GAMES)
def mod(request, tmp_path):
    return generate(request.param, tmp_path.resolve(), 0.15, slip_rate=0.1)


@pytest.fixture
def parsed(monkeypatch):
    """The files that queries parse."""
    paths, parse = [], batches._read

    def noting(source, *rest):
        paths.append(source.path)
        return parse(source, *rest)

    monkeypatch.setattr(batches, "_read", noting)
    return paths


def findings(request):
    return open_workspace(request).findings()


def uncached(request, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cache, "recall", lambda keys: {})
        patch.setattr(cache, "store", lambda results: None)
        return findings(request)


def data_files(folder):
    return sorted(p for p in folder.rglob("*.xml") if "schema" not in p.name.lower())


def alter(statement, *values):
    with closing(sqlite3.connect(cache.file())) as database, database:
        database.execute(statement, values)


def test_the_same_seed_gives_the_same_mod(tmp_path):
    for game in GAMES:
        mods = (
            generate(game, tmp_path / name, 0.2, seed=ord(name[0])) for name in ("a", "aa", "b")
        )
        first, again, other = ([p.read_bytes() for p in data_files(mod.path)] for mod in mods)
        assert first == again != other


def test_a_second_check_parses_only_what_changed(mod, parsed):
    first = findings(mod)
    assert len({finding.key for finding in first}) > 5
    parsed.clear()
    assert findings(mod) == first
    assert parsed == []
    text = next(path for path in data_files(mod.path) if "text" in path.name.lower())
    text.write_bytes(text.read_bytes() + b"\r\n")
    findings(mod)
    assert set(parsed) == {text}


def test_findings_follow_any_change_to_the_mod_or_the_game(mod, monkeypatch):
    """Also in a workspace that stays open, and though the file's size and time stay the same."""
    random, live = Random(1), open_workspace(mod)
    seen = [live.findings()]
    for folder in (mod.path, mod.base, mod.path):
        path = random.choice(sorted(data_files(folder), key=lambda p: -p.stat().st_size)[:5])
        status, data = path.stat(), path.read_bytes()
        edited = data.replace(*random.choice([(b"_B", b"_Q"), (b"_K", b"_X"), (b">1<", b">x<")]))
        live.files.write(path, edited)
        path.write_bytes(edited)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        seen.append(uncached(mod, monkeypatch))
        assert live.findings() == findings(mod) == seen[-1]
    assert len(set(map(tuple, seen))) > 2
    max(data_files(mod.path), key=lambda p: p.stat().st_size).unlink()
    assert findings(mod) == uncached(mod, monkeypatch) != seen[-1]


def test_a_changed_schema_is_enforced(demo):
    assert "wrong-type" not in {finding.key for finding in findings(demo.civ4)}
    schema = next(demo.civ4.base.rglob("GameInfoSchema.xml"))
    declared = '"iAnarchyPercent" content="textOnly" dt:type='
    replace_in(schema, declared + '"int"', declared + '"boolean"')
    assert "wrong-type" in {finding.key for finding in findings(demo.civ4)}


def flip_bytes():
    data, random = bytearray(cache.file().read_bytes()), Random(1)
    for _ in range(300):
        data[random.randrange(100, len(data))] ^= 0xFF
    cache.file().write_bytes(data)


def block_the_folder():
    shutil.rmtree(cache.file().parent)
    cache.file().parent.write_text("a file in its place")


DAMAGES = {
    "deleted": lambda: shutil.rmtree(cache.file().parent),
    "garbage": lambda: cache.file().write_bytes(b"garbage" * 999),
    "cut short": lambda: os.truncate(cache.file(), cache.file().stat().st_size // 2),
    "flipped bytes": flip_bytes,
    "other values": lambda: alter("UPDATE results SET value = ?", pickle.dumps([])),
    "other columns": lambda: alter("ALTER TABLE results RENAME COLUMN value TO other"),
    "unwritable": block_the_folder,
}


def test_no_damage_changes_the_findings(mod, monkeypatch):
    expected = uncached(mod, monkeypatch)
    for name, damage in DAMAGES.items():
        assert findings(mod) == expected
        damage()
        assert findings(mod) == expected, name


def test_a_cache_that_another_process_holds_is_done_without(demo, monkeypatch):
    expected = findings(demo.old_world)
    monkeypatch.setattr(cache, "_LOCK_SECONDS", 0)
    with closing(sqlite3.connect(cache.file())) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert findings(demo.old_world) == expected
    assert cache.file().exists()


def test_other_code_finds_nothing_in_the_cache(demo, parsed, monkeypatch):
    findings(demo.old_world)
    first = parsed.copy()
    monkeypatch.setattr(cache, "_code", lambda: b"another version")
    findings(demo.old_world)
    assert first
    assert parsed == first * 2


def test_nor_does_another_release_of_modkit_or_of_a_library(monkeypatch, tmp_path):
    """An installed copy may have no source files to tell it by."""
    lxml = SimpleNamespace(origin=str(tmp_path / "lxml" / "__init__.py"))
    monkeypatch.setattr(cache.importlib.util, "find_spec", lambda name: lxml)
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "modkit/storage/cache.pyc"))
    code = cache._code.__wrapped__
    first = code()
    (tmp_path / "tree_sitter-9.9.dist-info").mkdir()
    second = code()
    write(tmp_path / "parsers/text.pyc", "compiled")
    third = code()
    write(tmp_path / "parsers/__pycache__/text.cpython-311.pyc", "made by running it")
    assert len({first, second, third}) == 3
    assert code() == third


def test_a_stored_value_can_only_be_plain_data(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    cache.store({b"key": 1})
    value = pickle.dumps(MakesFolder())
    checksum = zlib.crc32(value, zlib.crc32(b"key"))
    alter("UPDATE results SET value = ?, checksum = ?", value, checksum)
    assert cache.recall([b"key"]) == {}
    assert not (tmp_path / "made").exists()


def test_the_oldest_results_make_room(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 200_000)
    keys = [bytes([number]) for number in range(100)]
    for key in keys:
        cache.store({key: key * 10_000})
    assert cache.file().stat().st_size < 250_000
    assert list(cache.recall([keys[0], keys[-1]])) == [keys[-1]]


@pytest.mark.parametrize("loses_its_rows", [False, True])
def test_a_cache_that_misstates_its_size_is_thrown_away(loses_its_rows):
    cache.store({b"old": 1})
    data = bytearray(cache.file().read_bytes())
    data[36] = 0x80  # The count of free pages.
    if loses_its_rows:  # The table's page does, but the index still counts them.
        data[int.from_bytes(data[16:18]) + 4] = 0
    cache.file().write_bytes(data)
    cache.store({b"lost": 2})
    cache.store({b"new": 3})
    assert cache.recall([b"old", b"new"]) == {b"new": 3}


def test_a_second_process_finds_the_same(mod, monkeypatch):
    expected = uncached(mod, monkeypatch)
    monkeypatch.setattr(second_process, "LONG_BYTES", 0)
    monkeypatch.setattr(batches, "_BATCH_BYTES", 10_000)
    workspace = open_workspace(mod)
    with second_process.second_process(workspace.files):
        assert workspace.findings() == expected


def test_a_file_that_changes_during_a_check_is_not_cached_as_its_old_self(demo, monkeypatch):
    path = demo.old_world.path / "Infos" / "culture-change.xml"
    original, workspace = path.read_bytes(), open_workspace(demo.old_world)
    workspace.files.fingerprint(path)
    path.write_bytes(original.replace(b"iThreshold", b"iTreshold"))
    with suppress(ChangedMeanwhileError):
        workspace.findings()
    assert "unknown-field" in {finding.key for finding in workspace.findings()}
    path.write_bytes(original)
    assert findings(demo.old_world) == uncached(demo.old_world, monkeypatch)


def test_a_change_to_a_file_that_only_another_process_read_is_noticed(tmp_path):
    path, theirs, ours = tmp_path / "a.xml", WorkingCopy(), WorkingCopy()
    path.write_bytes(b"old")
    theirs.peek(path)
    ours.watch(theirs.file_states())
    assert ours.changed_on_disk() == {}
    path.write_bytes(b"new")
    assert ours.changed_on_disk() == {path: b"new"}


def test_the_search_index_agrees_with_the_tables(mod):
    data = open_workspace(mod).data
    kinds = [kind.name for kind in data.kinds()]
    assert [*map(dict, data.all_names(kinds))] == [names_in(data, kind) for kind in kinds]


def test_the_costliest_unit_of_a_long_table_is_tried_for_overflows(tmp_path):
    mod = generate("civ4", tmp_path.resolve(), 0.1)
    units = "".join(
        f"<UnitInfo><Type>UNIT_{n}</Type><Class>UNITCLASS_A</Class>"
        f"<iCost>{2_000_000_000 if n == 555 else n}</iCost></UnitInfo>\n"
        for n in range(600)
    )
    file = next(mod.path.rglob("CIV4UnitInfos.xml"))
    file.write_text(f"<Units><UnitInfos>{units}</UnitInfos></Units>")
    (file.parent / "CIV4UnitClassInfos.xml").write_text(
        "<Classes><UnitClassInfo><Type>UNITCLASS_A</Type></UnitClassInfo></Classes>"
    )
    overflows = [found.place for found in findings(mod) if found.key == "formula-overflow"]
    assert [(place.file, place.line) for place in overflows] == [(file, 556)]


def texts_in(file):
    return [*file.document.root.itertext()]


def test_asking_for_the_slices_of_an_earlier_version_is_a_change_meanwhile(tmp_path, monkeypatch):
    monkeypatch.setattr(slices, "LEAST_BYTES", 1)
    old = b"<Root>\n%b</Root>" % b"".join(b"<Entry>%d</Entry>\n" % n for n in range(9))
    source = LayerFile(Layer("Mod", tmp_path, Owner.THIS_MOD), tmp_path / "a.xml")
    query = of_slices(texts_in, source, dict.fromkeys(slices.cut(old), ()))
    source.path.write_bytes(old)
    assert [*FileQueries(WorkingCopy()).findings([query])] == [*"012345678"]
    source.path.write_bytes(b"   " + old)
    with pytest.raises(ChangedMeanwhileError):
        FileQueries(WorkingCopy()).results([query])
