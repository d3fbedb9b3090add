"""An Old World event in the form: aliases are fields, and omitted numbers show their defaults."""

from tests.modkit.games.oldworld.writing import in_game, in_mod, packed

STORY = "EVENTSTORY_A"
FIELDS = (
    '<Subjects><Subject alias="heir"><Type>SUBJECT_HEIR</Type></Subject></Subjects>'
    "<EventOptions><EventOption><SubjectBonuses><Pair><First>heir</First><Second>BONUS_A</Second>"
    "</Pair></SubjectBonuses></EventOption></EventOptions>"
)


def test_a_typed_alias_is_followed_and_a_typed_zero_is_written(user, demo):
    in_game(demo, "eventStory.xml", {"": "<Subjects/><EventOptions/><iLookAtSubject/>"})
    file = in_mod(demo, "eventStory-add.xml", {STORY: FIELDS})
    user.open(demo.old_world)
    for field, text in (("Subjects/Subject/@alias", "son"), ("iLookAtSubject", "0")):
        user.go_to("eventstory", STORY, field)
        user.type(text)
        user.press("Return")
    user.press("Ctrl+S")
    assert packed(file).count("son") == 2
    assert "<iLookAtSubject>0<" in packed(file)
