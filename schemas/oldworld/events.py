"""Old World's events: the shapes that no template shows, and the places that count subjects."""

import re
from dataclasses import replace

from schemas.fields import FieldSpec, ValueType

STORIES, OPTIONS, BONUSES, LINKS = "eventstory", "eventoption", "bonus", "eventlink"
SUBJECT_LISTS = ("aeSubjects", "Subjects")
INLINE_OPTIONS, INLINE_OPTION = "EventOptions", "EventOption"
ALIAS = "alias"

_STORY_TESTS = ("SubjectExtras", "SubjectNotExtras", "SubjectAny")
_RELATIONS = ("SubjectRelations", "SubjectNotRelations")
_OPTION_TESTS = ("IndexSubject", "IndexSubjectAny", "IndexSubjectNotAny")


def _group(name: str, *children: FieldSpec, repeats: bool = False) -> FieldSpec:
    return FieldSpec(name, ValueType.GROUP, children, repeats=repeats)


def _records(name: str, row: str, **targets: str | None) -> FieldSpec:
    """A list of rows that need all their parts, each given with the table that it refers to."""
    parts = (FieldSpec(tag, required=True, refers_to=kind) for tag, kind in targets.items())
    return _group(name, _group(row, *parts, repeats=True))


_TEST = FieldSpec("zValue", repeats=True, refers_to="subject")
_SUBJECT = _group(
    "Subject",
    FieldSpec(f"@{ALIAS}", help="What relations and SubjectBonuses call this subject."),
    FieldSpec("Type", required=True, refers_to="subject"),
    replace(_TEST, name="Extra", help="A test that must hold."),
    replace(_TEST, name="NotExtra", help="A test that must not hold."),
    replace(_TEST, name="Any", help="One of these tests must hold."),
    _records("Relations", "Relation", Type="subjectrelation", Target=None),
    repeats=True,
)
SUBJECT_BONUSES = _records("SubjectBonuses", "Pair", First=None, Second=BONUSES)
_STORY_SHAPES = (
    _group("Subjects", _SUBJECT),
    *(_records(tag, "Pair", First=None, Second="subject") for tag in _STORY_TESTS),
    *(_records(t, "Triple", First=None, Second="subjectrelation", Third=None) for t in _RELATIONS),
    _records("SubjectRepeatTurns", "Pair", First=None, Second=None),
)
_OPTION_SHAPES = (
    SUBJECT_BONUSES,
    *(_records(tag, "Pair", First=None, Second="subject") for tag in _OPTION_TESTS),
    *(
        _group(tag, _TEST)
        for tag in ("PlayerSubjectNotAny", "LeaderSubjectAny", "LeaderSubjectNotAny")
    ),
)
SHAPES = {
    STORIES: {spec.name: spec for spec in _STORY_SHAPES},
    OPTIONS: {spec.name: spec for spec in _OPTION_SHAPES},
}


def _paths(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


# These go by the tags from an entry down to a value. A value is a subject's number or alias, or
# several between commas.
SUBJECT_NUMBERS = {
    STORIES: _paths(
        r"i\w*Subject|iTriggerExtra|iImageExtra|iImageOther|iTagIndex|TriggerSubjects",
        rf"({'|'.join((*_STORY_TESTS, 'SubjectRepeatTurns'))})/Pair/First",
        rf"({'|'.join(_RELATIONS)})/Triple/(First|Third)",
        r"Subjects/Subject/\w*Relations/\w+/Target",
    ),
    OPTIONS: _paths(
        r"i\w*Subject",
        rf"({'|'.join((*_OPTION_TESTS, 'SubjectBonuses'))})/Pair/First",
        r"EventLinkSubjectsAdd/Pair/(?!zIndex).+",
    ),
    BONUSES: _paths(
        r"i\w*Subject|iJoinReverse|iMissionReverse",
        r"(DiplomacySubjects|\w+Relationship(Subjects|Reverse))/Pair/Second",
    ),
}
# The lists that have a row for each subject.
BY_POSITION = {STORIES: ("aeBonuses",), OPTIONS: ("aeBonuses", "aeTriggers")}
# The values that name further entries which count the same subjects, by those entries' table.
LEADS_TO = {
    OPTIONS: _paths(r"aeOptions/zValue|aiEventOptionProb/Pair/zIndex"),
    BONUSES: _paths(r"ae\w*Bonuses/zValue|SubjectBonuses/Pair/Second"),
}
LINK_FIELDS = ("EventLinkPrereq", "EventLinkAdd", "EventLinkStart")
LINK_ORDER = "aiEventLinkSubjects"
PORTRAIT = "iImageSubject"

# `{CHARACTER-SHORT-1}`, `{PLAYER-0,1}`, `{G1:he:she}`, `{S2.GOD}`, and the condition
# `p.is_sub.S1=SUBJECT_ADULT`, which can follow a brace, a colon or a `<`.
TEXT_VARIABLE = re.compile(r"(\{(?:[A-Z]+-)+|\{[GS]|\bp\.\w+\.S)([0-9]{1,9})(?!\w)")
NESTED_TEXT = re.compile(r"(?<=\{)TEXT_\w+(?=[,}])")
