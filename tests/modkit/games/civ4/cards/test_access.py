"""Who gets an entry, and why nobody does."""

from tests.modkit.games.civ4.small_tables import on, pairs, small_mod


def sections(card):
    return {section["title"]: section["lines"] for section in card["sections"]}


def test_who_gets_it_what_it_unlocks_and_how_it_differs_from_the_default(demo):
    mod = small_mod(demo, LEGION={"iCost": 45}, GAUL={"Leaders": pairs(BRENNUS=1, CAESAR=0)})
    legion = mod.explain("LEGION")
    assert (legion["reachable"], legion["reasons"]) == (True, [])
    assert sections(legion)["Who gets it"] == ["Only ROME", "By upgrading AXE"]
    assert sections(legion)["Compared with SWORD"] == ["Cost: 10 → 45"]
    bronze = mod.explain("BRONZE")
    assert (bronze["needs"], bronze["unlocks"]) == (["MINING"], ["IRON", "FORGE", "AXE"])
    assert sections(mod.explain("IRON"))["Named by"] == ["Building, in ObsoleteTech: FORGE"]
    assert mod.explain("CAESAR")["reachable"] is None


def test_what_is_only_handed_out_is_reachable_and_says_why_it_is_not_made(demo):
    mod = small_mod(demo, AXE={"iCost": -1}, GAUL={"FreeUnitClasses": on("AXES")})
    axe = mod.explain("AXE")
    assert (axe["reachable"], axe["reasons"]) == (True, [])
    assert sections(axe)["Who gets it"] == ["Through the FreeUnitClasses of GAUL"]
    assert sections(axe)["No player can train it"] == ["Its cost is -1."]


def test_an_edit_can_put_an_entry_out_of_reach(demo):
    mod = small_mod(demo, IRON={"bDisable": 0})
    assert mod.explain("SWORD")["reachable"]
    mod.set("IRON", "bDisable", 1)
    sword = mod.explain("SWORD")
    assert sword["reachable"] is False
    assert sword["reasons"] == ["It needs IRON, which nobody can get."]


def test_with_a_dll_what_is_switched_off_is_not_called_unreachable(demo):
    (demo.civ4.path / "Assets/CvGameCoreDLL.dll").write_bytes(b"MZ")
    mint = small_mod(demo, MINT={"iCost": -1}).explain("MINT")
    assert (mint["reachable"], mint["reasons"]) == (None, ["Its cost is -1."])
