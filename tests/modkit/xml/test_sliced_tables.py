"""A long file is held as several trees. Nothing but the time that an edit takes may show it."""

from random import Random

import pytest

from benchmarks.generated import GAMES, generate
from modkit.edits import field_edits
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.workspace.game import Request
from modkit.xml.entries import origin_of
from parsers.xml import document, slices
from parsers.xml.sliced_document import DocumentSlice
from tests.corpus import CIV4, CIV4_GAME, OLD_WORLD, OLD_WORLD_GAME, needs_corpus
from tests.modkit.checks.xml.test_slices import ODDITIES, UNCUT, largest_files
from tests.modkit.edits.xml.test_random_edits import ModEdits, edit_at_random

KINDS = {"civ4": ("UnitInfo", "TechInfo", "TEXT"), "oldworld": ("eventstory", "bonus", "text")}


@pytest.fixture
def opened(monkeypatch):
    def open_with(request, least_bytes):
        monkeypatch.setattr(slices, "LEAST_BYTES", least_bytes)
        return open_workspace(request)

    return open_with


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def mod(game, tmp_path):
    """With comments above, beside and between its entries."""
    request = generate(game, tmp_path.resolve(), 0.15)
    asides = (
        " <!-- beside -->",
        "\r\n<!-- above -->\r\n<!-- é\r\n too -->",
        "\r\n<!-- far -->\r\n",
        "",
    )
    random = Random(1)
    for path in largest_files(request, 30):
        text, encoding = document.decode_xml(path.read_bytes())
        lines = text.split("\r\n")
        ends = ("</Entry>", "</UnitInfo>", "</TechInfo>", "</TEXT>")
        lines = [line + random.choice(asides) * line.endswith(ends) for line in lines]
        path.write_bytes(encoding.mark + encoding.encode("\r\n".join(lines)))
    return request


def all_about(data, kinds):
    """With the place and comments of each entry and of its last field."""
    entries = [entry for kind in kinds for entry in data.table(kind).entries]
    origins = [origin_of(node) for e in entries for node in (e.root, *e.root.children[-1:])]
    return (
        [(entry.id, entry.root) for entry in entries],
        [(origin.place, origin.comment) for origin in origins],
        [(data.kind_spec(kind), data.table(kind).problems) for kind in kinds],
    )


def count_slices(data, kinds):
    origins = (o for kind in kinds for entry in data.table(kind).entries for o in entry.definitions)
    return len({o.document for o in origins if isinstance(o.document, DocumentSlice)})


def test_entries_have_the_same_values_places_and_comments(game, mod, opened):
    whole = all_about(opened(mod, UNCUT).data, KINDS[game])
    data = opened(mod, 1).data
    assert all_about(data, KINDS[game]) == whole
    assert count_slices(data, KINDS[game]) > 20
    assert {"beside", "above é too"} <= {comment for _, comment in whole[1]}


@pytest.mark.parametrize("oddity", ODDITIES)
def test_odd_files(game, mod, opened, oddity):
    for path in largest_files(mod, 4):
        path.write_bytes(ODDITIES[oddity](path.read_bytes(), Random(1)))
    whole = all_about(opened(mod, UNCUT).data, KINDS[game])
    assert all_about(opened(mod, 1).data, KINDS[game]) == whole


@pytest.mark.parametrize("seed", range(3))
def test_edits_write_the_same_bytes(game, mod, opened, seed):
    results = []
    for least_bytes in (UNCUT, 1):
        workspace = opened(mod, least_bytes)
        edit_at_random(workspace, ModEdits, KINDS[game], Random(seed))
        results.append((workspace.files.edits, all_about(workspace.data, KINDS[game])))
    assert results[0][0]
    assert results[0] == results[1]


def test_an_edit_parses_one_slice_and_keeps_the_positions(game, mod, opened, monkeypatch):
    workspace, kind = opened(mod, 1), KINDS[game][0]
    table = workspace.data.table(kind)
    entry, field = next(
        (entry, node.tag)
        for entry in table.entries
        for node in entry.root.children
        if node.tag[0] == "i" and isinstance(origin_of(node).document, DocumentSlice)
    )
    workspace.data.spec(entry)
    parsed, parse = [], document._parse
    monkeypatch.setattr(document, "_parse", lambda text: parsed.append(text) or parse(text))

    field_edits.set_value(workspace, Address(kind, entry.id, field), "4321")

    assert workspace.data.entry(entry.address).root.text_of(field) == "4321"
    assert workspace.data.table(kind).positions is table.positions
    assert 0 < sum(map(len, parsed)) < len(entry.definitions[-1].document.data) / 2


@needs_corpus
@pytest.mark.parametrize(
    "real",
    [
        Request(CIV4 / "mods" / "Final Frontier", CIV4_GAME),
        Request(OLD_WORLD / "mods" / "Dynasties-of-Dune", OLD_WORLD_GAME),
    ],
    ids=GAMES,
)
def test_real_mods(real, opened):
    data = opened(real, UNCUT).data
    kinds = [kind.name for kind in data.kinds() if kind.is_modded and kind.name.lower() != "text"]
    whole, data = all_about(data, kinds), opened(real, 1000).data
    assert all_about(data, kinds) == whole
    assert count_slices(data, kinds) > 20
