"""Which element makes which entry. Each game's rule is stated once, for window and checker."""

from pathlib import Path

import pytest

from benchmarks.generated import GAMES, generate
from modkit.games.catalogue import open_workspace
from modkit.games.civ4.checks import digests as civ4_digests
from modkit.games.civ4.data import indexing
from modkit.games.oldworld.checks import digests as old_world_digests
from modkit.games.oldworld.data import merge
from modkit.xml.index import WrittenIds, packed
from modkit.xml.layers import Layer, LayerFile, Owner
from parsers.xml import slices
from parsers.xml.document import XmlDocument
from schemas.civ4 import woc

LAYER = Layer("Mod", Path("mod"), Owner.THIS_MOD)
MAIN, ADD, CHANGE = (
    LayerFile(LAYER, Path(f"unit{ending}.xml")) for ending in ("", "-add", "-change")
)


def written(*ids):
    return WrittenIds(packed(ids), len(ids))


def merging(*entries):
    """Each is a Type, and the fields after it."""
    units = "".join(f"<UnitInfo><Type>{name}</Type>{rest}</UnitInfo>" for name, rest in entries)
    root = XmlDocument(f"<r><UnitInfos>{units}</UnitInfos></r>".encode()).root
    return {MAIN: indexing.listing_in(root, "UnitInfo", merges=True).written}


def on(tag):
    return f"<{tag}>1</{tag}>"


def test_slices_join_as_the_file_that_they_were_cut_from():
    parts = written(""), written(), WrittenIds("A\0B", 2, {1: "option"}), written("")
    joined = WrittenIds.joined(parts)
    assert (joined.ids(), joined.options) == (["", "A", "B", ""], {2: "option"})
    assert WrittenIds.joined([written("")]).ids() == [""]
    assert WrittenIds.joined([written()]).ids() == []


def test_in_civilization_iv_a_repeat_replaces_the_entry_in_its_first_position():
    files = {MAIN: written("A", "B", "A"), CHANGE: written(), ADD: written("C", "B")}
    index = indexing.index_table("UnitInfo", files, None)
    assert index.positions == {"A": 0, "B": 1, "C": 2}
    assert index.repeats == {"A": [(MAIN, 0), (MAIN, 2)], "B": [(MAIN, 1), (ADD, 1)]}
    assert index.definitions("C") == [(ADD, 0)]
    assert [index.overrides(source) for source in files] == [{0: "", 1: ""}, {}, {}]
    assert index.lacks(packed(["C", "D", "A"])) == ["D"]


def test_an_entry_without_a_type_goes_by_its_position_but_a_text_is_lost():
    files = {MAIN: written("A", "A", "")}
    units, texts = (indexing.index_table(kind, files, None) for kind in ("UnitInfo", "TEXT"))
    assert units.order == ["A", "UnitInfo:2"]
    assert units.overrides(MAIN) == {0: "", 2: "UnitInfo:2"}
    assert (texts.order, texts.overrides(MAIN)) == (["A"], {0: "", 2: ""})


def test_merged_elements_count_from_the_last_that_overwrites():
    files = merging(("A", ""), ("A", on(woc.OVERWRITE)), ("A", ""), ("B", on(woc.DELETE)))
    index = indexing.index_table("UnitInfo", files, frozenset())
    assert index.order == ["A"]
    assert index.overrides(MAIN) == {0: "", 3: ""}


@pytest.mark.parametrize(("loaded", "ids"), [([], ["A", "C"]), (["TECH"], ["A", "B", "C"])])
def test_an_element_is_loaded_only_after_what_it_needs(loaded, ids):
    def needs(name):
        return f"<{woc.NEEDS_ALL}><DependencyType>{name}</DependencyType></{woc.NEEDS_ALL}>"

    files = merging(("Early", needs("A")), ("A", ""), ("B", needs("TECH")), ("C", needs("A")))
    assert indexing.index_table("UnitInfo", files, frozenset(loaded)).order == ids


def test_a_variant_takes_a_position_only_in_the_table_of_variants():
    variant = f"<{woc.VARIANT_ID}>V</{woc.VARIANT_ID}><{woc.VARIANT_CONDITION}/>"
    files = merging(("A", ""), ("A", variant), ("B", ""))
    main, variants = (
        indexing.index_table(kind, files, frozenset()) for kind in ("UnitInfo", "UnitInfo@Variants")
    )
    assert (main.positions, variants.positions) == ({"A": 0, "B": 1}, {"A@V": 0})
    assert main.overrides(MAIN) == {1: ""}
    assert main.overrides(MAIN, with_unlisted=True) == {1: "A@V"}


def test_in_old_world_only_added_entries_that_are_not_removed_can_be_changed():
    files = {MAIN: written("", "A", "GONE"), ADD: written("B"), CHANGE: written("B", "X", "GONE")}
    index = merge.index_table(files, frozenset(["GONE"]))
    assert index.order == ["A", "B"]
    assert index.repeats == {"B": [(ADD, 0), (CHANGE, 0)]}
    assert [index.overrides(source) for source in files] == [{0: "", 2: ""}, {}, {1: "", 2: ""}]


@pytest.mark.parametrize("game", GAMES)
def test_the_tables_and_the_checks_have_the_very_same_index(game, tmp_path, monkeypatch):
    monkeypatch.setattr(slices, "LEAST_BYTES", 500)
    workspace = open_workspace(generate(game, tmp_path.resolve(), 0.15, slip_rate=0.1))
    data = workspace.data
    checked = (
        civ4_digests.catalogue(data)
        if game == "civ4"
        else old_world_digests.catalogues(data, workspace.baseline)[0]
    )
    kinds = [kind.name for kind in data.kinds()]
    assert len(kinds) > 5
    assert [k for k in kinds if checked.index(k) is not data.xml_entries(k).table_index] == []
