import pytest

from tests.corpus import snapshot
from tests.helpers import write
from tests.modkit.games.oldworld.writing import STRONG, entry, rates


@pytest.fixture
def mod(demo):
    before = snapshot(demo.old_world.base)
    yield demo.old_world
    assert snapshot(demo.old_world.base) == before


@pytest.fixture
def spice(demo):
    """Another mod, which adds a yield and appends it to a list of the game's."""
    infos = demo.folder / "Spice" / "Infos"
    write(infos / "yield-add.xml", entry("YIELD_SPICE"))
    write(infos / "effectCity-append.xml", entry(STRONG, rates(YIELD_SPICE=-5)))
    return infos.parent
