"""The real games and mods, against the faults that the corpus lists."""

from pathlib import Path

import modkit
from tests.corpus import (
    CIV4,
    CIV4_GAME,
    OLD_WORLD,
    OLD_WORLD_GAME,
    cases,
    expected,
    needs_corpus,
    writable,
)

pytestmark = needs_corpus
CIV4_SETS = expected("civ4/expected-data.json").get("sets", {})
OLD_WORLD_FACTS = expected("oldworld/expected.json")
KEYS = {
    "dangling_reference": "dangling-reference",
    "duplicate_type": "duplicate-type",
    "missing_audio": "missing-audio",
    "repeated_change": "repeated-change",
    "schema_open_extra": "extra-element",
    "schema_undeclared_element": "unknown-element",
    "unknown_language_field": "unknown-language",
    "wrong_kind": "wrong-kind",
}
LINES_TO_FIELD = {"repeated_change": 2, "unknown_language_field": 1}
SEVERITIES = {"error": "error", "warning": "warning", "tolerated": "note"}


@cases("name", CIV4_SETS)
def test_civ4_faults_are_found_and_nothing_else_is_an_error(name):
    folder = CIV4_GAME if name == "base" else CIV4 / "mods" / name
    project = modkit.open(folder, base=CIV4_GAME, modules=name == "CivMegaPack")
    findings = project.check(everything=True)["findings"]
    found = {(Path(f["file"]), f["line"], f["key"], f["severity"]) for f in findings}
    listed = {
        (CIV4 / f["file"], f["line"], KEYS[f["kind"]], SEVERITIES[f["severity"]])
        for f in CIV4_SETS[name]["real_faults"]
    }
    assert listed - found == set()
    # The corpus does not look at list lengths. Each of these has more civics than civic options.
    for file, line, key, severity in found - listed:
        if severity == "error":
            assert (name, key) == ("CivMegaPack", "list-too-long")
            before = file.read_text("latin-1").split("\n")[:line]
            assert "".join(before).rpartition("<InitialCivics>")[2].count("<CivicType>") == 6


@cases("name", ["base", *OLD_WORLD_FACTS.get("counts", {}).get("mods", ())])
def test_old_world_faults_are_shown_and_nothing_is_an_error(name):
    folder = OLD_WORLD_GAME if name == "base" else OLD_WORLD / "mods" / name
    findings = modkit.open(folder, base=OLD_WORLD_GAME).check()["findings"]
    assert [f for f in findings if f["severity"] == "error"] == []
    found = {(Path(f["file"]).name, f["line"], f["key"]) for f in findings}
    for fault in OLD_WORLD_FACTS["real_faults"]:
        if fault["mod"] == name:
            # The corpus has the line of the entry's zType, and a finding that of the field.
            below = LINES_TO_FIELD.get(fault["kind"], 0)
            key = KEYS[fault["kind"]]
            assert found & {(fault["file"], line + below, key) for line in fault["lines"]}
    for harmless in OLD_WORLD_FACTS["not_faults"]:
        if harmless["mod"] == name:
            named = {f["key"] for f in findings if f"{harmless['example']}" in f["message"].split()}
            assert named <= {"other-game-version"}


def test_a_mod_for_another_version_gets_one_finding_for_that():
    dune = modkit.open(OLD_WORLD / "mods" / "Dynasties-of-Dune", base=OLD_WORLD_GAME)
    report = dune.check()
    keys = [finding["key"] for finding in report["findings"]]
    assert keys.count("other-game-version") == 1
    assert not {"dangling-reference", "unknown-field"} & set(keys)
    assert len(dune.check(everything=True)["findings"]) == len(keys) + report["hidden"]


def test_a_dll_lowers_what_is_up_to_it(tmp_path):
    mod = writable(CIV4 / "mods" / "AdvCiv", tmp_path)
    civics = next(mod.rglob("CIV4CivicInfos.xml"))
    planted = civics.read_bytes().replace(b">TECH_MONARCHY<", b">TECH_MONARKY<", 1)
    civics.write_bytes(planted.replace(b"<iAnarchyLength>1<", b"<iAnarchyLength>one<", 1))

    def checked():
        return {f["key"]: f for f in modkit.open(mod, base=CIV4_GAME).check()["findings"]}

    without = checked()
    (mod / "Assets" / "CvGameCoreDLL.dll").touch()
    with_dll = checked()
    assert without["dangling-reference"]["severity"] == "error"
    assert with_dll["dangling-reference"]["severity"] == "warning"
    assert "its own DLL" in with_dll["dangling-reference"]["message"]
    assert with_dll["wrong-type"]["severity"] == "error"
    assert "tag-needs-dll" in without.keys() - with_dll.keys()
