"""A card for a game that has no words of its own for it."""

from modkit.cards.card import CardMaker
from modkit.games.catalogue import open_workspace
from modkit.model.cards import entries_in
from tests.helpers import opened


def test_an_old_world_entry_has_its_values_changes_and_users(demo):
    mod = opened(demo.old_world)
    mod.set("CULTURE_WEAK", "iThreshold", 4321)
    card = mod.explain("CULTURE_WEAK")
    sections = {section["title"]: section["lines"] for section in card["sections"]}
    assert "Threshold: 4321" in card["lines"]
    assert "Threshold: 100 → 4321" in sections["Changed from the game"]
    assert (card["reachable"], card["needs"]) == (None, [])
    effect = mod.get("CULTURE_STRONG", "EffectCity")["value"]
    assert mod.explain(effect)["sections"][-1]["lines"][0].startswith("Culture, in EffectCity: ")


def test_a_number_that_stands_for_an_entry_is_a_link_in_civilization_ii(demo):
    workspace = open_workspace(demo.civ2)
    city = workspace.data.table("city").entries[0]
    (link,) = entries_in(CardMaker(workspace, city).card().lines)
    assert link.entry == f"tribe:{city.root.text_of('owner')}"
