"""Entries without a name, entries that are defined twice, and files that come, go or break."""

import pytest

from tests.corpus import snapshot
from tests.modkit.merge.test_merge_cases import (
    A1,
    A2,
    ADD,
    B1,
    B2,
    CHANGE,
    CIVICS,
    ONE,
    THREE,
    TWO,
    civ4,
    civic,
    civics,
    cultures,
    encoded,
    old_world,
    one_civic,
    texts,
)

__all__ = ["civ4", "old_world"]
either_side = pytest.mark.parametrize("way", [1, -1], ids=["mine", "theirs"])
OTHER = "Assets/XML/OtherSchema.xml"


def hints(*words):
    rows = "".join(f"\t\t<HintInfo><Description>{w}</Description></HintInfo>\n" for w in words)
    text = f"<Civ4Hints>\n\t<HintInfos>\n{rows}\t</HintInfos>\n</Civ4Hints>\n"
    return {"Assets/XML/GameInfo/CIV4Hints.xml": text}


@either_side
def test_entries_without_a_name_are_merged_like_rows(civ4, way):
    civ4.check(hints(*"abcd"), *(hints(*"Xabd"), hints(*"aBcdY"))[::way], hints(*"XaBdY"))


@pytest.mark.parametrize(
    ("mine", "conflict"),
    [("XaYbM", ("HintInfo:5", "Description")), ("Xab", ("HintInfo:3", ""))],
)
def test_a_conflict_in_one_goes_by_its_number(civ4, mine, conflict):
    versions = "abc", mine, "abT", f"{mine.removesuffix('M')}T"
    civ4.check(*(hints(*each) for each in versions), [conflict])


def test_an_entry_that_is_defined_twice_stays_so(civ4):
    def twice(first, second):
        return civics(civic("A", *first), civic("A", *second))

    mine, new = twice([A2], [B1]), twice([A1], [B2])
    civ4.check(twice([A1], [B1]), mine, new, twice([A2], [B2]))


@either_side
def test_of_two_definitions_the_right_one_goes(civ4, way):
    old = {ONE: texts(A="aa", B="bb"), TWO: texts(A="cc", C="cc")}
    removed, edited = old | {TWO: texts(C="cc")}, old | {ONE: texts(A="xa", B="bb")}
    civ4.check(old, *(removed, edited)[::way], edited | {TWO: texts(C="cc")})


def test_the_order_of_texts_is_no_conflict(civ4):
    old, mine, new = ({ONE: texts(**dict.fromkeys(o, "aa"))} for o in ("ABCDE", "BCADE", "BCDEA"))
    civ4.check(old, mine, new, mine)


def test_a_conflict_of_order_says_what_the_entry_follows(civ4):
    old, mine, new = (civics(*order) for order in ("ABCDE", "BCADE", "BCDEA"))
    [found] = civ4.check(old, mine, new, new, [("A", "(position)")])["conflicts"]
    assert [found[side] for side in ("original", "mine", "theirs")] == [
        "first",
        "after C",
        "after E",
    ]


def test_a_moved_entry_takes_my_comment_and_the_new_files_line_ends(civ4):
    def noted(text):
        return text.replace("\t<TEXT><Tag>A", "\t<!-- mine -->\n\t<TEXT><Tag>A")

    old = {ONE: texts(A="aa", B="bb"), TWO: texts(C="cc")}
    mine = {ONE: noted(old[ONE]), TWO: old[TWO].replace("\n", "\r\n")}
    new = {ONE: texts(B="bb"), TWO: texts(C="cc", A="aa")}
    civ4.check(old, mine, new, new | {TWO: noted(new[TWO]).replace("\n", "\r\n")})


@either_side
def test_a_deleted_file_keeps_only_what_the_other_side_added(civ4, way):
    def module(*names):
        return {"Assets/Modules/M/M_CIV4CivicInfos.xml": civics(*names)[CIVICS]}

    civ4.check(module("A"), *({}, module("A", "N"))[::way], module("N"))


def test_a_new_entry_stays_if_its_files_entries_went_several_ways(civ4):
    old, mine = {ONE: texts(A="aa", B="bb")}, {ONE: texts(A="aa", B="bb", N="nn")}
    new = {TWO: texts(A="aa"), THREE: texts(B="bb")}
    civ4.check(old, mine, new, new | {ONE: texts(N="nn")})


def test_a_copy_that_ends_as_the_games_file_goes_if_a_side_dropped_it(civ4):
    game = (civ4.base / "Beyond the Sword" / CIVICS).read_bytes()
    old = {CIVICS: game.replace(b"TXT_KEY_CIVIC_SLAVERY<", b"Edited<")}
    civ4.check(old, old, {}, {})


def test_but_it_stays_if_both_sides_have_it(civ4):
    game = (civ4.base / "Beyond the Sword" / CIVICS).read_bytes()
    old = {CIVICS: game.replace(b"TXT_KEY_CIVIC_SLAVERY<", b"Edited<")}
    civ4.check(old, old, {CIVICS: game}, {CIVICS: game})


def test_only_files_that_change_are_listed(civ4):
    old, mine = {ONE: texts(A="aa"), TWO: texts(B="bb")}, {ONE: texts(A="xa")}
    report = civ4.check(old, old | mine, old | {TWO: texts(B="by")}, mine | {TWO: texts(B="by")})
    assert report["incoming_files"] == {TWO: "changed"}


@pytest.mark.parametrize(
    ("part", "fault", "word"),
    [
        ("documents.Documents.encoded", lambda self, root: b"<a>", "not well-formed"),
        ("fields.FieldMerger.merge_entry", lambda self, sides, context: sides.mine, "read back"),
    ],
)
def test_a_fault_in_merging_is_caught_before_it_is_written(civ4, monkeypatch, part, fault, word):
    monkeypatch.setattr(f"modkit.merge.{part}", fault)
    civ4.fill(one_civic(A1, B1), mine := one_civic(A2, B1), one_civic(A1, B2))
    status, output = civ4.run()
    assert (status, word in output.err, snapshot(civ4.mine)) == (2, True, encoded(mine))


def test_so_is_a_change_of_one_side_that_went_missing(civ4, monkeypatch):
    monkeypatch.setattr("modkit.merge.tables.taken", lambda elements, side: elements.mine)
    civ4.fill(one_civic(A1), one_civic(A1), one_civic(A2))
    assert "did not read back" in civ4.run()[1].err


def test_an_entry_that_went_missing_is_pointed_out(civ4, monkeypatch):
    monkeypatch.setattr("modkit.merge.fields.FieldMerger.merge_entry", lambda *arguments: None)
    civ4.fill(*(civics(civic("A", *each), "B") for each in ([A1, B1], [A2, B1], [A1, B2])))
    assert "A: another file overrides or removes" in civ4.run()[1].err


def test_a_plain_copy_of_the_games_file_comes_in(civ4):
    new = {CIVICS: (civ4.base / "Beyond the Sword" / CIVICS).read_bytes()}
    civ4.check({}, {}, new, new)


@pytest.mark.parametrize(("way", "warnings"), [(1, 0), (-1, 1)])
def test_a_broken_file_that_one_side_changed_is_taken_as_it_is(civ4, way, warnings):
    old, broken = one_civic(A1), one_civic("<iA>")
    report = civ4.check(old, *(broken, old)[::way], broken)
    assert sum("taken as it is" in warning for warning in report["warnings"]) == warnings


def test_a_file_in_utf_8_takes_any_letter_as_it_is(civ4):
    versions = texts(A="aa"), texts(A="éa"), texts(A="aЖ"), texts(A="éЖ")
    civ4.check(*({ONE: text} for text in versions))


class TestOverrides:
    OLD = {ONE: texts(A="aa")}  # noqa: RUF012

    def test_two_new_ones_are_merged_over_what_they_override(self, civ4):
        civ4.check(self.OLD, *(self.OLD | {TWO: texts(A=a)} for a in ("xa", "ay", "xy")))

    @either_side
    def test_one_stays_as_written_if_the_other_side_left_that_entry(self, civ4, way):
        old, new = ({ONE: texts(A="aa", B=b)} for b in ("bb", "by"))
        own = {TWO: texts(A="xa")}
        civ4.check(old, *(old | own, new)[::way], new | own)

    def test_one_keeps_its_comment(self, civ4):
        def noted(a):
            return {TWO: texts(A=a).replace("\t<TEXT>", "\t<!-- why -->\n\t<TEXT>")}

        new = {ONE: texts(A="ay")}
        civ4.check(self.OLD, self.OLD | noted("xa"), new, new | noted("xy"))

    def test_one_that_is_overridden_itself_is_left_alone(self, civ4):
        old, new, hidden = {TWO: texts(A="aa")}, {TWO: texts(A="ay")}, {ONE: texts(A="xa")}
        civ4.check(old, old | hidden, new, new | hidden)

    @either_side
    def test_a_change_entry_hides_nothing_and_stays_short(self, old_world, way):
        old, new = ({ADD: cultures("CULTURE_X", A1, b)} for b in (B1, B2))
        own = {CHANGE: cultures("CULTURE_X", A2)}
        old_world.check(old, *(old | own, new)[::way], new | own)


class TestChangeEntries:
    @either_side
    def test_one_that_is_left_with_no_field_goes(self, old_world, way):
        old, edited = ({CHANGE: cultures("CULTURE_WEAK", *f)} for f in ([A1, B1], [A1]))
        old_world.check(old, *({}, edited)[::way], {})

    def test_both_may_edit_one(self, old_world):
        fields = [A1, B1], [A2, B1], [A1, B2], [A2, B2]
        old_world.check(*({CHANGE: cultures("CULTURE_WEAK", *each)} for each in fields))

    def test_a_value_that_moved_into_the_entry_is_no_conflict(self, old_world):
        old = {ADD: cultures("CULTURE_X", B1), CHANGE: cultures("CULTURE_X", A1)}
        edited, folded = {CHANGE: cultures("CULTURE_X", A2)}, {ADD: cultures("CULTURE_X", B1, A1)}
        old_world.check(old, old | edited, folded, folded | edited)


class TestOtherXml:
    def test_my_bytes_stay_if_they_only_changed_the_line_ends(self, civ4):
        old, mine = "<a>\n<b>1</b>\n</a>\n", "<a>\r\n<b>2</b>\n</a>\n"
        civ4.check({OTHER: old}, {OTHER: mine}, {OTHER: old.replace("\n", "\r\n")}, {OTHER: mine})

    def test_one_that_is_not_well_formed_is_merged_by_line(self, civ4):
        civ4.check(*({OTHER: f"<a>\n{x}\n{y}\n"} for x, y in ("11", "21", "13", "23")))

    @either_side
    def test_an_edit_against_a_deletion_is_one_conflict(self, civ4, way):
        mine, new = ({OTHER: "<a><b>2</b></a>"}, {})[::way]
        civ4.check({OTHER: "<a><b>1</b></a>"}, mine, new, new, [(OTHER, "")])
