import pytest

from tests.modkit.games.civ4.checks.own_code.small_dll import SmallDll


@pytest.fixture
def dll(demo):
    return SmallDll(demo)
