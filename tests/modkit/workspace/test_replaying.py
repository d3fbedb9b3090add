"""Merging the demo's Civilization II scenario, which is binary."""

import pytest

from modkit.games.catalogue import open_workspace
from modkit.merge.conflicts import Resolver, Side, ThreeWay
from modkit.workspace.merging import merge_states
from parsers.civ2.save import SaveFile
from parsers.splice import spliced
from tests.helpers import opened


@pytest.fixture
def merged(demo):
    """Each side is settings, or a function of the bytes. Gives the bytes and the conflicts."""

    def merge(original, mine, theirs):
        path, resolver = demo.civ2.path, Resolver({}, Side.MINE)
        path.write_bytes(edited(demo, original))
        sides = [{path: edited(demo, side)} for side in ([], mine, theirs)]
        workspace = open_workspace(demo.civ2)
        files = merge_states(workspace.game, workspace.request, ThreeWay(*sides), resolver)
        return files[path], [conflict.field for conflict in resolver.conflicts]

    return merge


def edited(demo, change):
    if callable(change):
        return change(demo.civ2.path.read_bytes())
    project = opened(demo.civ2)
    for setting in change:
        project.set(*setting)
    return project._workspace.files.read(demo.civ2.path)


def played(table, **values):
    """The first unit or city as the game might change it."""

    def change(data):
        record = getattr(SaveFile(data), table)[0]
        return spliced(data, sorted(record.with_number(name, n) for name, n in values.items()))

    return change


def city(**values):
    return [("city:0", field, value) for field, value in values.items()]


def test_a_value_that_needs_another_first_is_set_after_it(demo, merged):
    mine, theirs = city(size=3), [("tile:0,0", "terrain", 2), ("tile:0,0", "river", 1)]
    assert merged([], mine, theirs) == (edited(demo, mine + theirs), [])


def test_a_value_that_my_side_rules_out_makes_the_file_one_conflict(demo, merged):
    tile = "tile:0,0"
    mine, theirs = [*city(size=3), (tile, "terrain", 10)], [*city(size=4), (tile, "river", 1)]
    assert merged([(tile, "terrain", 2)], mine, theirs) == (edited(demo, mine), [""])


@pytest.mark.parametrize(
    ("mine", "conflicts"),
    [
        (city(name="Ur", food=1), []),
        (played("cities", food=1, shields=1, size=9), []),
        (city(name="Ur", food=1, shields=1), [""]),
        (played("cities", x=12, y=12), []),
        (played("cities", owner=2, x=12, y=12), [""]),
    ],
)
def test_a_city_that_may_be_another_one_does_not_get_their_edit(merged, mine, conflicts):
    assert merged([], mine, [("city:0", "improvements/2", 1)])[1] == conflicts


def test_a_change_of_theirs_that_no_edit_can_make_is_not_dropped(merged):
    assert merged([], city(food=1), played("cities", shields=1, x=12))[1] == [""]
