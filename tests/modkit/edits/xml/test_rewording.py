"""Rewording one entry's text rewords no other's."""

import pytest

import modkit
from modkit.edits import text_edits
from modkit.edits.xml.texts import Wording
from modkit.games.catalogue import open_workspace
from tests.helpers import write

LANGUAGES = ["English", "French", "German", "Italian", "Spanish"]


class Mod:
    def __init__(self, request):
        self.workspace = open_workspace(request)
        self.project = modkit.Project(self.workspace)
        self.warnings = []
        self.workspace.confirm = lambda found: self.warnings.extend(found) or True

    def _slot(self, entry, label):
        texts = text_edits.mod_editor_of(self.workspace).texts
        slots = texts.slots(self.workspace.data.find(entry))
        return texts, next(slot for slot in slots if label in ("", slot.label))

    def said(self, entry, label=""):
        return [w.text for w in text_edits.wordings_of(*self._slot(entry, label)).values()]

    def reword(self, entry, words, label="", language=None):
        texts, slot = self._slot(entry, label)
        text_edits.set_text(self.workspace, slot, language or texts.languages()[0], Wording(words))


def translated(key, *words):
    body = "".join(f"<{tag}>{word}</{tag}>" for tag, word in zip(LANGUAGES, words, strict=True))
    return f"<Civ4GameText><TEXT><Tag>{key}</Tag>{body}</TEXT></Civ4GameText>"


@pytest.mark.parametrize(
    ("game", "kind", "model"),
    [("civ4", "UnitInfo", "UNIT_ARCHER"), ("old_world", "unit", "UNIT_HOPLITE")],
)
@pytest.mark.parametrize("is_model_reworded", [False, True])
def test_a_clone_and_its_model_part_at_the_first_edit(demo, game, kind, model, is_model_reworded):
    mod = Mod(getattr(demo, game))
    mod.project.add(kind, "UNIT_X", clone=model)
    edited, other = (model, "UNIT_X") if is_model_reworded else ("UNIT_X", model)
    before, edits = mod.said(model), mod.project.changes()
    mod.reword(edited, "Oaf")
    assert (mod.said(edited)[0], mod.said(other)) == ("Oaf", before)
    assert other in mod.warnings[-1].partition(", so ")[0]
    assert (mod.project.undo(), mod.project.changes()) == (True, edits)


def test_translating_a_clone_leaves_its_model(demo):
    mod = Mod(demo.civ4)
    mod.project.add("UnitInfo", "UNIT_X", clone="UNIT_ARCHER")
    before = mod.said("UNIT_ARCHER")
    mod.reword("UNIT_X", "Balourd", language="French")
    assert (mod.said("UNIT_X")[:2], mod.said("UNIT_ARCHER")) == (["Archer", "Balourd"], before)


def test_editing_the_key_rewords_all_its_users(demo):
    mod = Mod(demo.civ4)
    mod.project.add("UnitInfo", "UNIT_X", clone="UNIT_ARCHER")
    mod.reword("TXT_KEY_UNIT_ARCHER", "Bowman")
    assert mod.said("UNIT_X")[0] == mod.said("UNIT_ARCHER")[0] == "Bowman"


@pytest.mark.parametrize("has_clone", [False, True])
def test_a_units_own_class_keeps_its_name_in_step(demo, has_clone):
    mod = Mod(demo.civ4)
    if has_clone:
        mod.project.add("UnitInfo", "UNIT_X", clone="UNIT_ARCHER")
    mod.reword("UNIT_ARCHER", "Bowman")
    assert mod.said("UNITCLASS_ARCHER")[0] == "Bowman"
    key = mod.project.get("UNIT_ARCHER", "Description")["value"]
    assert (key != "TXT_KEY_UNIT_ARCHER") == has_clone


def test_a_key_that_another_table_uses_is_shared_too(demo):
    mod = Mod(demo.civ4)
    mod.project.set("TECH_RITUAL", "Description", "TXT_KEY_UNIT_ARCHER")
    mod.reword("TECH_RITUAL", "Archery")
    assert (mod.said("TECH_RITUAL")[0], mod.said("UNIT_ARCHER")[0]) == ("Archery", "Archer")


@pytest.mark.parametrize("name", [None, ""])
def test_a_text_in_a_list_is_the_clones_own(demo, name):
    xml, field = demo.civ4.base / "Assets/XML", "TriggerTexts/TriggerText/Text"
    texts = "<TriggerTexts><TriggerText><Text>TXT_KEY_BLAZE</Text></TriggerText></TriggerTexts>"
    trigger = f"<EventTriggerInfo><Type>TRIGGER_FIRE</Type>{texts}</EventTriggerInfo>"
    write(xml / "Events/CIV4EventTriggerInfos.xml", f"<A><Infos>{trigger}</Infos></A>")
    write(
        xml / "Text/Fire.xml", translated("TXT_KEY_BLAZE", "Fire", "Feu", "Feuer", "Fuoco", "Fuego")
    )
    mod = Mod(demo.civ4)
    mod.project.add("EventTriggerInfo", "TRIGGER_RAID", clone="TRIGGER_FIRE", name=name)
    assert (mod.project.get("TRIGGER_RAID", field)["value"] == "TXT_KEY_BLAZE") == (name is None)
    mod.reword("TRIGGER_RAID", "Raid", field, language="German")
    mod.reword("TRIGGER_RAID", "Pirates", field)
    # Only what was translated for the clone is worth keeping.
    assert mod.said("TRIGGER_RAID", field) == ["Pirates", "Pirates", "Raid", "Pirates", "Pirates"]
    assert mod.said("TRIGGER_FIRE", field) == ["Fire", "Feu", "Feuer", "Fuoco", "Fuego"]


def test_a_model_keeps_its_translations_when_its_english_changes(demo):
    words = "Oaf", "Balourd", "Tolpatsch", "Tonto", "Zoquete"
    write(demo.civ4.path / "Assets/XML/Text/Own.xml", translated("TXT_KEY_OAF", *words))
    mod = Mod(demo.civ4)
    mod.project.add("UnitInfo", "UNIT_OAF", clone="UNIT_ARCHER")
    mod.project.set("UNIT_OAF", "Description", "TXT_KEY_OAF")
    mod.project.add("UnitInfo", "UNIT_TWIN", clone="UNIT_OAF", name="")
    mod.reword("UNIT_OAF", "Lout")
    assert mod.said("UNIT_OAF") == ["Lout", *words[1:]]


def test_a_gendered_name_parts_from_its_models(demo):
    infos = demo.old_world.base / "Infos"
    pairs = "".join(
        f"<Pair><zIndex>GRAMMATICAL_GENDER_{gender}</zIndex><zValue>{key}</zValue></Pair>"
        for gender, key in (("MASCULINE", "TEXT_M"), ("FEMININE", "TEXT_F"))
    )
    forms = f"<Entry><zType>GENDERED_TEXT_GAUL</zType><Texts>{pairs}</Texts></Entry>"
    write(infos / "genderedText.xml", f"<Root>{forms}</Root>")
    tribe = (
        "<Entry><zType>TRIBE_GAUL</zType><GenderedName>GENDERED_TEXT_GAUL</GenderedName></Entry>"
    )
    write(infos / "tribe.xml", f"<Root>{tribe}</Root>")
    texts = (f"<Entry><zType>TEXT_{x}</zType><en-US>Gaul</en-US></Entry>" for x in "MF")
    write(infos / "text-tribe.xml", f"<Root>{''.join(texts)}</Root>")
    mod = Mod(demo.old_world)
    mod.project.add("tribe", "TRIBE_X", clone="TRIBE_GAUL")
    for gender, words in (("masculine", "Noricus"), ("feminine", "Norica")):
        label = f"GenderedName/{gender}"
        mod.reword("TRIBE_X", words, label)
        assert (mod.said("TRIBE_X", label)[0], mod.said("TRIBE_GAUL", label)[0]) == (words, "Gaul")
