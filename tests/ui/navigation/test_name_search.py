from types import SimpleNamespace

import pytest

from modkit.model.tables import Kind
from ui.navigation import name_search
from ui.navigation.name_search import Query, search_names

NAMES = {
    "Art": {"ART_DEF_CIVILIZATION_ROME": "", "LOOPSTEP_TANK": "", "SONG_ROME": ""},
    "Text": {"TXT_TANK": "Tank", "TXT_ROME": "Rome"},
    "Class": {"UNITCLASS_TANK": "Tank"},
    "Unit": {f"UNIT_TANK_{n}": f"Tank {n}" for n in range(400)} | {"UNIT_TANK": "Tank"},
    "Civilization": {"CIVILIZATION_ROME": "Roman Empire"},
}


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("CIVILIZATION_ROME", "CIVILIZATION_ROME"),
        ("tank", "UNIT_TANK"),
        ("rome", "CIVILIZATION_ROME"),
        ("empire roman", "CIVILIZATION_ROME"),
        ("txt_tank", "TXT_TANK"),
        ("unit", ""),
    ],
)
def test_the_exact_identifier_comes_first_and_then_the_exact_name(monkeypatch, typed, best):
    monkeypatch.setattr(name_search, "text_kinds", lambda workspace: ["Text"])
    checker = SimpleNamespace(names=NAMES.get, has_names=lambda kind: True)
    session = SimpleNamespace(checker=checker, workspace=None)
    assert (
        search_names(session, [Kind(name, name) for name in NAMES], Query(typed))[0].entry == best
    )
