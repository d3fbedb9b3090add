"""A card for a game that has no words of its own for it."""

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
