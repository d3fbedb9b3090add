"""One side renames an entry or moves a file that the other side changes."""

import shutil

import pytest

import modkit
from modkit.cli.main import main
from modkit.edits.renaming import rename_entry
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.workspace.game import Request
from tests.modkit.merge.test_merge_cases import (
    ADD,
    CHANGE,
    ONE,
    civ4,
    civic,
    civics,
    cultures,
    old_world,
    texts,
)

__all__ = ["civ4", "old_world"]
either_side = pytest.mark.parametrize("way", [1, -1], ids=["mine", "theirs"])
OLD_PLACE, NEW_PLACE = "Assets/Python/Gifts.py", "Assets/Python/Contrib/Gifts.py"


def full(name, cost=1, needs="NONE"):
    fields = f"<iCost>{cost}</iCost>", "<iA>2</iA>", "<iB>3</iB>", f"<Needs>{needs}</Needs>"
    return civic(name, f"<Sound>{len(name)}</Sound>", *fields)


def user(name, needs):
    return civic(name, f"<Needs>{needs}</Needs>")


def script(gold=10, turns=3):
    body = "".join(f"def gift{n}():\n\treturn GOLD * {n}\n\n" for n in range(4))
    return f"GOLD = {gold}\n\n{body}TURNS = {turns}\n"


@either_side
def test_an_edit_and_a_new_use_follow_a_renamed_entry(civ4, way):
    old = civics("A", full("C_OLD"), user("U", "C_OLD"))
    renamed = civics("N", "A", full("C_NEW"), user("U", "C_NEW"))
    edited = civics("A", full("C_OLD", 5), user("U", "C_OLD"), user("V", "C_OLD"))
    merged = civics("N", "A", full("C_NEW", 5), user("U", "C_NEW"), user("V", "C_NEW"))
    civ4.check(old, *(renamed, edited)[::way], merged)


@either_side
def test_new_uses_follow_in_text_scripts_and_scenarios(civ4, way):
    def uses(name):
        return {
            ONE: texts(T=(f"[LINK={name}]Old[/LINK]", "Art/C_OLD.dds")),
            "Assets/XML/Own/Plots.xml": f'<Plots><Node Name="goal:{name}">A,!{name}</Node></Plots>',
            OLD_PLACE: f'find("{name}")  # C_OLD\n',
            "PrivateMaps/A.CivBeyondSwordWBSave": f"CivicOption=X, Civic={name}\r\n",
        }

    old, renamed = civics(full("C_OLD")), civics(full("C_NEW"))
    civ4.check(old, *(renamed, old | uses("C_OLD"))[::way], renamed | uses("C_NEW"))


@either_side
def test_an_entry_that_was_renamed_and_moved_unedited_is_followed(civ4, way):
    old, renamed = civics(full("C_OLD"), "A", "B"), civics("A", "B", full("C_NEW"))
    edited = civics(full("C_OLD", 5), "A", "B")
    civ4.check(old, *(renamed, edited)[::way], civics("A", "B", full("C_NEW", 5)))


@pytest.mark.parametrize(("prefer", "name"), [("mine", "C_OWN"), ("theirs", "C_NEW")])
def test_two_new_names_are_one_conflict(civ4, prefer, name):
    def version(called, *more):
        return civics(full(called), user("U", called), *(user(n, called) for n in more))

    versions = version("C_OLD"), version("C_OWN", "M"), version("C_NEW", "T")
    civ4.check(*versions, version(name, "T", "M"), [("C_OLD", "(identifier)")], prefer)


@pytest.mark.parametrize("prefer", ["mine", "theirs"])
def test_a_rename_against_a_removal_is_a_conflict(civ4, prefer):
    old, mine, new = civics("A", full("C_OLD")), civics("A", full("C_NEW")), civics("A")
    merged = mine if prefer == "mine" else new
    civ4.check(old, mine, new, merged, [("C_OLD", "(identifier)")], prefer)


def test_a_define_that_takes_anothers_place_is_no_rename(civ4):
    def defines(name, value):
        define = f"<DefineName>{name}</DefineName><iDefineIntVal>{value}</iDefineIntVal>"
        text = f"<Civ4Defines><Define>{define}</Define></Civ4Defines>"
        return {"Assets/XML/GlobalDefinesAlt.xml": text}

    new = defines("MAX_SHIPS", 1)
    civ4.check(defines("USE_FOG", 1), defines("USE_FOG", 0), new, new, [("USE_FOG", "")])


@either_side
def test_old_worlds_change_entries_follow_a_rename(old_world, way):
    fields = "<iThreshold>5</iThreshold>", "<iVP>6</iVP>", "<iXP>7</iXP>"
    old, renamed = ({ADD: cultures(name, *fields)} for name in ("CULTURE_OLD", "CULTURE_NEW"))
    changed, followed = (
        {CHANGE: cultures(n, "<iVP>9</iVP>")} for n in ("CULTURE_OLD", "CULTURE_NEW")
    )
    report = old_world.check(old, *(renamed, old | changed)[::way], renamed | followed)
    assert report["warnings"] == []


@either_side
def test_a_renamed_entry_of_old_world_itself_is_followed(demo, tmp_path, way, capsys):
    mod, base = demo.old_world.path, demo.old_world.base
    renamed, edited = (shutil.copytree(mod, tmp_path / name) for name in ("renamed", "edited"))
    workspace = open_workspace(Request(renamed, base))
    rename_entry(workspace, Address("culture", "CULTURE_STRONG"), "CULTURE_MIGHTY")
    workspace.save()
    project = modkit.open(edited, base=base)
    values = {"iThreshold": "77", "iXP": "78"}
    for field, value in values.items():
        project.set("CULTURE_STRONG", field, value)
    project.save()
    mine, new = (renamed, edited)[::way]
    assert main(["merge", *map(str, (mine, mod, new, "--base", base))]) == 0
    assert capsys.readouterr().err == ""
    merged = modkit.open(mine, base=base)
    assert {field: merged.get("CULTURE_MIGHTY", field)["value"] for field in values} == values
    assert "CULTURE_STRONG" not in merged.entries("culture")


@either_side
@pytest.mark.parametrize("turns", [3, 4], ids=["moved", "moved and changed"])
@pytest.mark.parametrize("place", [NEW_PLACE, "Assets/Python/Presents.py"])
def test_an_edit_follows_a_moved_script(civ4, way, turns, place):
    sides = {place: script(turns=turns)}, {OLD_PLACE: script(25)}
    civ4.check({OLD_PLACE: script()}, *sides[::way], {place: script(25, turns)})


def test_a_script_that_both_moved_alike_is_merged(civ4):
    versions = script(25), script(turns=4), script(25, 4)
    civ4.check({OLD_PLACE: script()}, *({NEW_PLACE: text} for text in versions))


@pytest.mark.parametrize(("prefer", "place"), [("mine", "Assets/Own.py"), ("theirs", NEW_PLACE)])
def test_a_script_that_both_moved_apart_is_a_conflict(civ4, prefer, place):
    versions = {OLD_PLACE: script()}, {"Assets/Own.py": script(25)}, {NEW_PLACE: script()}
    civ4.check(*versions, {place: script(25)}, [(OLD_PLACE, "(place)")], prefer)


def test_another_script_of_the_same_name_is_no_move(civ4):
    new = {NEW_PLACE: "print 'something else'\n"}
    civ4.check({OLD_PLACE: script()}, {OLD_PLACE: script(25)}, new, new, [(OLD_PLACE, "")])


@either_side
def test_repainted_art_follows_its_move(civ4, way):
    sides = {"Assets/Art/b.dds": b"\0old"}, {"Assets/a.dds": b"\0new"}
    civ4.check({"Assets/a.dds": b"\0old"}, *sides[::way], {"Assets/Art/b.dds": b"\0new"})


@either_side
def test_a_script_that_keeps_the_old_name_on_purpose_is_left(civ4, way):
    def mod(name, *lines):
        return civics(full(name)) | {OLD_PLACE: "\n".join([*lines, ""])}

    use, more = 'find("C_OLD")', 'also("C_OLD")'
    sides = mod("C_NEW", "# Older saves", use), mod("C_OLD", use, more)
    civ4.check(mod("C_OLD", use), *sides[::way], mod("C_NEW", "# Older saves", use, more))


@either_side
def test_a_script_that_was_renamed_along_gets_the_new_name_throughout(civ4, way):
    def mod(name, *calls):
        return civics(full(name)) | {OLD_PLACE: "".join(f'{call}("{name}")\n' for call in calls)}

    art = {"Assets/a.dds": b"\0C_OLD"}
    sides = mod("C_NEW", "find"), mod("C_OLD", "find", "also") | art
    civ4.check(mod("C_OLD", "find"), *sides[::way], mod("C_NEW", "find", "also") | art)


def test_both_may_rename_alike(civ4):
    versions = [full("C_OLD")], [full("C_NEW", 5)], [full("C_NEW", needs="A")]
    civ4.check(*(civics(*each) for each in versions), civics(full("C_NEW", 5, "A")))


def test_a_new_name_that_the_other_side_gave_to_another_entry_is_a_conflict(civ4):
    old, new = civics(full("C_OLD")), civics(full("C_OLD"), civic("C_NEW"))
    civ4.check(old, civics(full("C_NEW")), new, civics(civic("C_NEW")), [("C_NEW", "")])


@pytest.mark.parametrize("shared", ["C_OLD", "C_NEW"])
def test_a_name_that_another_table_has_too_is_not_replaced(civ4, shared):
    text = {ONE: texts(**{shared: "aa"})}
    old, renamed = (civics(full(name)) | text for name in ("C_OLD", "C_NEW"))
    use = {OLD_PLACE: 'find("C_OLD")\n'}
    civ4.check(old, renamed, old | use, renamed | use)


def test_a_move_onto_a_file_of_the_other_side_is_not_followed(civ4):
    mine, new = {OLD_PLACE: script(25), NEW_PLACE: "mine\n"}, {NEW_PLACE: script()}
    conflicts = [(NEW_PLACE, "line 1"), (OLD_PLACE, "")]
    civ4.check({OLD_PLACE: script()}, mine, new, mine, conflicts, "mine")


@pytest.mark.parametrize(
    "new",
    [
        {"Assets/Gifts.txt": script()},
        {"Assets/Python/Twin.py": script(turns=4)},
        {"Assets/Python/Moved.py": script(turns=4)},
    ],
    ids=["another type", "an old file", "another file's move"],
)
def test_what_only_looks_like_a_move_is_not_followed(civ4, new):
    twin = {"Assets/Python/Twin.py": script(turns=4)}
    civ4.check(
        twin | {OLD_PLACE: script()}, twin | {OLD_PLACE: script(25)}, new, new, [(OLD_PLACE, "")]
    )


def test_a_copy_is_no_move(civ4):
    old, copy = {OLD_PLACE: script()}, {NEW_PLACE: script()}
    mine = {OLD_PLACE: script(25)}
    civ4.check(old, mine, {OLD_PLACE: script(turns=4)} | copy, {OLD_PLACE: script(25, 4)} | copy)


def test_a_new_ini_gets_the_name_of_my_mod(civ4):
    civ4.check({}, {}, {"Up.ini": "A = 1\n"}, {"Mine.ini": "A = 1\n"})
