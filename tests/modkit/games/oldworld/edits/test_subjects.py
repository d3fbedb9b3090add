"""Whatever points at an event's subject by number or alias follows it, or the edit is refused."""

from xml.sax.saxutils import escape

import pytest

import modkit
from modkit import ModkitError
from modkit.edits import field_edits, reverting
from modkit.edits.cell_edits import CellChange, change_cells
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from tests.helpers import write
from tests.modkit.games.oldworld.writing import in_game, in_mod, items

STORY = "EVENTSTORY_DEBT"
CAST = items("aeSubjects", "SUBJECT_LEADER", "SUBJECT_TRIBE", "SUBJECT_COURTIER")
INLINE_CAST = (
    '<Subjects><Subject alias="leader"><Type>SUBJECT_LEADER</Type></Subject>'
    '<Subject alias="tribe"><Type>SUBJECT_TRIBE</Type></Subject>'
    '<Subject alias="courtier"><Type>SUBJECT_COURTIER</Type><Relations><Relation>'
    "<Type>SUBJECTRELATION_KIN</Type><Target>leader</Target></Relation></Relations></Subject>"
    "</Subjects>"
)
WORDS = "{CHARACTER-SHORT-2} {G2:he:she} {S2.GOD} {PLAYER-0,2} <p.is_sub.S2=A> {random_R2:c}"


def pair(tag, first, second):
    return f"<{tag}><Pair><First>{first}</First><Second>{second}</Second></Pair></{tag}>"


def event(demo, put=in_mod, story="", option="", others=None):
    """A story whose third subject is used everywhere, and whose second is not."""
    ending = "-add.xml" if put is in_mod else ".xml"
    fields = (
        f"<Text>TEXT_DEBT</Text>{CAST}{pair('SubjectExtras', 2, 'SUBJECT_ADULT')}"
        "<SubjectRelations><Triple><First>0</First><Second>R</Second><Third>2</Third></Triple>"
        f"</SubjectRelations>{items('aeOptions', 'EVENTOPTION_PAY')}"
        "<TriggerSubjects>-1, 2,0</TriggerSubjects><iImageExtra>2</iImageExtra>"
        f"<iMinTurns>2</iMinTurns>{story}"
    )
    put(demo, f"eventStory{ending}", {"": "<iImageSubject/>", STORY: fields, **(others or {})})
    pay = items("aeBonuses", "", "", "BONUS_WED") + pair("IndexSubject", 2, "SUBJECT_ADULT")
    put(demo, f"eventOption{ending}", {"EVENTOPTION_PAY": pay + option})
    put(demo, f"bonus{ending}", {"BONUS_WED": "<iMarrySubject>0</iMarrySubject>"})
    texts = {
        "TEXT_DEBT": f"<en-US>{escape(WORDS)}</en-US><de>{{CITY-2}} {{TEXT_INNER}}</de>",
        "TEXT_INNER": "<en-US>{TITLE-2}</en-US>",
    }
    put(demo, "text-add.xml" if put is in_mod else "text-events.xml", texts)
    return open_workspace(demo.old_world)


def at(field):
    return Address("eventstory", STORY, field)


def value(workspace, entry, field):
    return modkit.Project(workspace).get(entry, field)["value"]


def assert_courtier_is(workspace, number, leader=0):
    fields = ("SubjectExtras/Pair/First", "SubjectRelations/Triple/Third", "iImageExtra")
    assert {value(workspace, STORY, field) for field in fields} == {str(number)}
    assert value(workspace, STORY, "TriggerSubjects") == f"-1, {number},{leader}"
    assert value(workspace, STORY, "iMinTurns") == "2"
    [option] = value(workspace, STORY, "aeOptions")
    assert value(workspace, option, "IndexSubject/Pair/First") == str(number)
    *blanks, bonus = value(workspace, option, "aeBonuses")[: number + 1]
    assert blanks == [""] * number
    assert value(workspace, bonus, "iMarrySubject") == str(leader)
    assert value(workspace, "TEXT_DEBT", "en-US") == (
        f"{{CHARACTER-SHORT-{number}}} {{G{number}:he:she}} {{S{number}.GOD}} "
        f"{{PLAYER-{leader},2}} <p.is_sub.S{number}=A> {{random_R2:c}}"
    )
    assert value(workspace, "TEXT_DEBT", "de") == f"{{CITY-{number}}} {{TEXT_INNER}}"
    assert value(workspace, "TEXT_INNER", "en-US") == f"{{TITLE-{number}}}"


@pytest.mark.parametrize("put", [in_mod, in_game])
@pytest.mark.parametrize(
    ("edit", "courtier", "leader"),
    [
        (lambda w: field_edits.remove_field(w, at("aeSubjects/zValue[2]")), 1, 0),
        (lambda w: field_edits.add_row(w, at("aeSubjects/zValue")), 3, 0),
        (lambda w: field_edits.add_row(w, at("aeSubjects")), 2, 0),
        (lambda w: field_edits.move_row(w, at("aeSubjects/zValue[3]"), -1), 1, 0),
        (lambda w: field_edits.move_row(w, at("aeSubjects/zValue"), 1), 2, 1),
        (lambda w: field_edits.set_value(w, at("aeSubjects/zValue[2]"), "SUBJECT_LEADER"), 2, 0),
    ],
)
def test_numbers_follow_in_the_story_its_options_bonuses_and_texts(
    demo, put, edit, courtier, leader
):
    workspace = event(demo, put)
    edit(workspace)
    assert_courtier_is(workspace, courtier, leader)
    assert value(workspace, STORY, "iImageSubject") == (str(leader) if leader else None)
    workspace.history.undo()
    assert not workspace.is_modified


@pytest.mark.parametrize(
    "back",
    [
        lambda w: reverting.revert(w, [at("")]),
        lambda w: reverting.revert(w, [at("aeSubjects")]),
        lambda w: field_edits.remove_field(w, at("aeSubjects")),
        lambda w: field_edits.move_row(w, at("aeSubjects/zValue[2]"), 1),
    ],
)
def test_taking_a_move_back_takes_the_numbers_back(demo, back):
    workspace = event(demo, in_game)
    field_edits.move_row(workspace, at("aeSubjects/zValue[3]"), -1)
    back(workspace)
    assert not workspace.is_modified


def test_subjects_that_are_swapped_in_one_step_are_followed_where_the_step_is_silent(demo):
    workspace = event(demo)
    values = {
        "aeSubjects/zValue[2]": "SUBJECT_COURTIER",
        "aeSubjects/zValue[3]": "SUBJECT_TRIBE",
        "iImageExtra": "1",
    }
    field_edits.set_values(workspace, [(at(path), text) for path, text in values.items()], "Set")
    assert_courtier_is(workspace, 1)


def test_a_sheet_that_removes_a_subject_and_renumbers_by_hand_is_not_renumbered_twice(demo):
    workspace = event(demo)
    cells = [
        CellChange(at("aeSubjects/zValue[2]"), "SUBJECT_TRIBE", ""),
        CellChange(at("iImageExtra"), "2", "1"),
    ]
    change_cells(workspace, cells, "Import")
    assert_courtier_is(workspace, 1)


def test_a_sheet_that_removes_a_subject_with_its_test_renumbers_the_next_test(demo):
    tests = pair("SubjectAny", 1, "A") + pair("SubjectAny", 2, "B")
    workspace = event(demo, story=tests.replace("</SubjectAny><SubjectAny>", ""))
    paths = ("aeSubjects/zValue[2]", "SubjectAny/Pair/First", "SubjectAny/Pair/Second")
    change_cells(workspace, [CellChange(at(path), "old", "") for path in paths], "Import")
    assert value(workspace, STORY, "SubjectAny") == [{"First": "1", "Second": "B"}]


def test_what_another_story_shares_is_copied(demo):
    other = {"EVENTSTORY_OTHER": CAST + items("aeOptions", "EVENTOPTION_PAY")}
    workspace = event(demo, in_game, others=other)
    field_edits.move_row(workspace, at("aeSubjects/zValue"), 1)
    assert_courtier_is(workspace, 2, leader=1)
    assert value(workspace, STORY, "aeOptions") == ["EVENTOPTION_PAY_DEBT"]
    assert value(workspace, "EVENTOPTION_PAY", "aeBonuses") == ["", "", "BONUS_WED"]
    assert value(workspace, "BONUS_WED", "iMarrySubject") == "0"


def test_a_text_inside_another_storys_text_is_copied(demo):
    in_game(demo, "text-more.xml", {"TEXT_OTHER": "<en-US>{TEXT_INNER}</en-US>"})
    workspace = event(demo)
    field_edits.remove_field(workspace, at("aeSubjects/zValue[2]"))
    assert value(workspace, "TEXT_DEBT", "de") == "{CITY-1} {TEXT_INNER_DEBT}"
    assert value(workspace, "TEXT_INNER_DEBT", "en-US") == "{TITLE-1}"
    assert value(workspace, "TEXT_INNER", "en-US") == "{TITLE-2}"


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ({"story": "<iLookAtSubject>1</iLookAtSubject>"}, "iLookAtSubject of EVENTSTORY_DEBT"),
        ({"option": items("aeTriggers", "", "EVENTTRIGGER_A")}, r"aeTriggers/zValue\[2] of"),
        ({"option": "<EventLinkAdd>EVENTLINK_A</EventLinkAdd>"}, "EVENTLINK_A carries"),
        ({"story": "<aiEventLinkSubjects>0,1</aiEventLinkSubjects>"}, "unverified"),
        ({"story": INLINE_CAST}, "both aeSubjects and Subjects"),
    ],
)
def test_a_removal_that_nothing_could_follow_is_refused(demo, more, reason):
    in_game(demo, "eventLink.xml", {"EVENTLINK_A": "<iNumSubjects>2</iNumSubjects>"})
    workspace = event(demo, **more)
    with pytest.raises(ModkitError, match=reason):
        field_edits.remove_field(workspace, at("aeSubjects/zValue[2]"))
    assert not workspace.is_modified


def test_a_bonus_keeps_its_subject_before_its_receiver(demo):
    with pytest.raises(ModkitError, match=r"BONUS_WED .* subject 0 to come before subject 2"):
        field_edits.move_row(event(demo), at("aeSubjects/zValue"), 2)


def test_an_unreadable_file_that_may_count_subjects_stops_the_edit(demo):
    write(demo.old_world.path / "Infos/eventOption-change.xml", "<Root>")
    with pytest.raises(ModkitError, match=r"eventOption-change\.xml.*Mend that first"):
        field_edits.remove_field(event(demo), at("aeSubjects/zValue[2]"))


@pytest.fixture
def inline(demo):
    option = pair("SubjectBonuses", "courtier", "BONUS_A") + pair("IndexSubject", 2, "SUBJECT_A")
    options = f"<EventOptions><EventOption>{option}</EventOption></EventOptions>"
    in_mod(demo, "eventStory-add.xml", {STORY: INLINE_CAST + options})
    return open_workspace(demo.old_world)


def test_in_the_current_syntax_numbers_follow_and_aliases_stay(inline):
    field_edits.remove_field(inline, at("Subjects/Subject[2]"))
    assert value(inline, STORY, "EventOptions/EventOption") == {
        "SubjectBonuses": [{"First": "courtier", "Second": "BONUS_A"}],
        "IndexSubject": [{"First": "1", "Second": "SUBJECT_A"}],
    }


def test_a_renamed_alias_is_followed(inline):
    field_edits.set_value(inline, at("Subjects/Subject/@alias"), "king")
    field_edits.set_value(inline, at("Subjects/Subject[3]/@alias"), "fool")
    assert value(inline, STORY, "Subjects/Subject[3]/Relations/Relation/Target") == "king"
    assert value(inline, STORY, "EventOptions/EventOption/SubjectBonuses/Pair/First") == "fool"


def test_an_alias_is_never_lost_while_in_use_nor_given_twice(inline):
    for field in ("Subjects/Subject", "Subjects/Subject/@alias"):
        with pytest.raises(ModkitError, match="still points at the subject leader"):
            field_edits.remove_field(inline, at(field))
    with pytest.raises(ModkitError, match="has the alias leader already"):
        field_edits.set_value(inline, at("Subjects/Subject[2]/@alias"), "leader")
    field_edits.add_row(inline, at("Subjects/Subject"))
    assert value(inline, STORY, "Subjects/Subject[2]") == {"Type": "SUBJECT_LEADER"}
