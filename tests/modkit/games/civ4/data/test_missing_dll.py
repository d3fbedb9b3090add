import modkit
from tests.corpus import CIV4, CIV4_GAME, cases, needs_corpus
from tests.helpers import opened, replace_in, write

SCHEMA = "Assets/XML/Units/UnitsSchema.xml"


def has_caveat(project):
    return any("stock rules" in note for note in project.preview("anarchy")["notes"])


def test_a_new_tag_in_a_schema_is_a_sign_and_a_copy_is_not(demo):
    copy = write(demo.civ4.path / SCHEMA, (demo.folder / "civ4/game" / SCHEMA).read_bytes())
    assert not has_caveat(opened(demo.civ4))
    replace_in(copy, "</Schema>", '<ElementType name="iMorale" content="textOnly"/></Schema>')
    assert has_caveat(opened(demo.civ4))
    copy.write_text("<broken")
    assert not has_caveat(opened(demo.civ4))


@needs_corpus
@cases("case", {"AdvCiv": True, "Yezur": True, "Final Frontier": False}.items())
def test_the_mods_that_are_known_to_have_a_dll(case):
    name, has_dll = case
    assert has_caveat(modkit.open(CIV4 / "mods" / name, base=CIV4_GAME)) == has_dll
