"""Type a value, watch the preview move, save: on real data, through the real window."""

import struct

import pytest

from modkit.workspace.game import Request
from tests.corpus import (
    CIV2,
    CIV4,
    CIV4_GAME,
    OLD_WORLD,
    OLD_WORLD_GAME,
    needs_corpus,
    snapshot,
    writable,
)
from tests.helpers import changed_lines, changed_offsets

pytestmark = needs_corpus
SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


@pytest.mark.parametrize(("name", "is_inherited"), [("AdvCiv", False), ("CivMegaPack", True)])
def test_epics_anarchy(user, tmp_path, name, is_inherited):
    mod = writable(CIV4 / "mods" / name, tmp_path)
    before = snapshot(mod)
    assert (SPEEDS not in before) == is_inherited
    user.open(Request(mod, CIV4_GAME))
    assert user.view.session.selection == ("GameSpeedInfo", "GAMESPEED_EPIC", "iAnarchyPercent")
    assert (user.result, max(user.charted)) == (1, 4)

    user.type("30")
    assert (user.result, max(user.charted)) == (1, 1)
    user.type("0")
    assert (user.result, max(user.charted)) == (3, 9)
    assert not user.window.isWindowModified()

    user.press("Ctrl+S")
    after = snapshot(mod)
    original = before.pop(SPEEDS, None) or (CIV4_GAME / "Beyond the Sword" / SPEEDS).read_bytes()
    old, new = changed_lines(original, after.pop(SPEEDS))
    assert new[1:] == old[1:].replace("<iAnarchyPercent>150<", "<iAnarchyPercent>300<") != old[1:]
    assert after == before


@pytest.mark.parametrize(("name", "threshold"), [("Dynasties-of-Dune", 150), ("99Lives", 100)])
def test_an_old_world_threshold(user, tmp_path, name, threshold):
    mod = writable(OLD_WORLD / "mods" / name, tmp_path)
    before = snapshot(mod)
    user.open(Request(mod, OLD_WORLD_GAME))
    assert user.result["CULTURE_WEAK"] == threshold

    user.type("1000")
    assert user.result["CULTURE_WEAK"] == 1000
    assert user.charted[0] == 3  # The axis is logarithmic.

    user.press("Return", "Ctrl+S")
    after = snapshot(mod)
    written, original = (
        after.pop("Infos/culture-change.xml"),
        before.pop("Infos/culture-change.xml", None),
    )
    if original:
        assert written == original.replace(b"<iThreshold>150<", b"<iThreshold>1000<")
    else:
        entry = b"<Entry><zType>CULTURE_WEAK</zType><iThreshold>1000</iThreshold></Entry>"
        assert b"".join(written.split()).endswith(b"?><Root>" + entry + b"</Root>")
    assert after == before


def test_a_scenarios_increment_with_its_stored_date(user, tmp_path):
    file = writable(CIV2 / "classic/wwii/wwii.scn", tmp_path)
    before = file.read_bytes()
    user.open(Request(file))
    assert user.result["end_date"] == "Dec 1947"

    user.type("-6")
    assert (user.result["start_date"], user.result["end_date"]) == ("Oct 1940", "Apr 1963")
    assert int(user.charted[-1]) == 1963

    user.press("Return", "Ctrl+S")
    increment, stored_date = before.index(b"World War II -- Europe") + 82, 30
    assert changed_offsets(before, file.read_bytes()) == {increment, stored_date}
    assert struct.unpack_from("<h", file.read_bytes(), stored_date) == (23284 + 6 - 1,)
    user.press("Ctrl+Z", "Ctrl+S")
    assert file.read_bytes() == before
