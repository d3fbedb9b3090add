import pytest

from modkit.base.errors import ModkitError
from modkit.edits.tech_tree import (
    add_prerequisite,
    move_tech,
    remove_prerequisite,
    tree_graph,
    tree_rules,
)
from modkit.games.catalogue import open_workspace
from tests.helpers import replace_in
from tests.tech_mods import with_old_world_techs


def box(workspace, tech):
    return tree_graph(workspace.data).boxes[tech]


def test_a_technology_moves_only_to_a_free_cell(demo):
    workspace = open_workspace(demo.civ4)
    for cell, reason in (((2, 5), "Tallies is in"), ((2, 4), "part of it"), ((0, 3), "start at 1")):
        with pytest.raises(ModkitError, match=reason):
            move_tech(workspace, "TECH_HERDING", *cell)
    assert not workspace.is_modified
    move_tech(workspace, "TECH_HERDING", 1, 6)
    move_tech(workspace, "TECH_HERDING", 2, 3)
    assert box(workspace, "TECH_HERDING")[:2] == (2, 1.5)
    workspace.history.undo()
    assert box(workspace, "TECH_HERDING")[:2] == (1, 3)


def test_a_circle_a_repeat_and_a_full_list_are_refused(demo):
    [defines] = demo.civ4.base.rglob("GlobalDefines.xml")
    limit = "<DefineName>NUM_OR_TECH_PREREQS</DefineName><iDefineIntVal>2</iDefineIntVal>"
    replace_in(defines, "<Define>", f"<Define>{limit}</Define><Define>")
    workspace = open_workspace(demo.civ4)
    all_of, one_of = tree_rules(workspace.data).lists
    for tech, needed, reason in (
        ("TECH_HERDING", "TECH_SCRIPT", "Herding would need Script, which needs Tallies, which"),
        ("TECH_RITUAL", "TECH_STARGAZING", "already"),
        ("TECH_SCRIPT", "TECH_SMELTING", "full: NUM_OR_TECH_PREREQS is 2"),
    ):
        with pytest.raises(ModkitError, match=reason):
            add_prerequisite(workspace, tech, needed, one_of)
    assert not workspace.is_modified
    add_prerequisite(workspace, "TECH_SCRIPT", "TECH_SMELTING", all_of)
    remove_prerequisite(workspace, "TECH_SCRIPT", "TECH_RITUAL", one_of)
    assert box(workspace, "TECH_SCRIPT")[2:4] == (("TECH_SMELTING",), ("TECH_TALLIES",))


def test_old_worlds_tree_is_edited_too(demo):
    workspace = open_workspace(with_old_world_techs(demo))
    [needs] = tree_rules(workspace.data).lists
    add_prerequisite(workspace, "TECH_STEEL", "TECH_IRON", needs)
    with pytest.raises(ModkitError, match="circle"):
        add_prerequisite(workspace, "TECH_BRONZE", "TECH_STEEL", needs)
    remove_prerequisite(workspace, "TECH_IRON", "TECH_BRONZE", needs)
    move_tech(workspace, "TECH_IRON", 0, 0)
    assert box(workspace, "TECH_IRON")[:3] == (0, 0, ())
    assert box(workspace, "TECH_STEEL").needs_all == ("TECH_IRON",)
