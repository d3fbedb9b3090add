import pytest

import modkit

REFUSED = ["Mod v1.", "Mod ", "What?", "Civ: Rome", 'a"b', "con", "NUL.v2", "LPT1 .x", "Aux/Mod"]


@pytest.mark.parametrize("name", REFUSED)
def test_a_new_mod_cannot_have_a_name_that_windows_changes_or_forbids(tmp_path, name):
    with pytest.raises(modkit.ModkitError, match=r"Windows .* Choose another name"):
        modkit.new(f"{tmp_path}/{name}", game="civ4")
    assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize("name", ["Mod v1.2", "Conquest", "COM10", ".mod", "Rhye's & Моды"])
def test_other_names_are_kept(tmp_path, monkeypatch, name):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    modkit.new(f"../{name}", game="civ4")
    assert (tmp_path / name / f"{name}.ini").is_file()
