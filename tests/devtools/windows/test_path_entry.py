import pytest

from devtools.windows.path_entry import with_folder, without_folder

FOLDER = r"C:\Jörg's Werkzeuge\Modkit"
LONG = ";".join(rf"%USERPROFILE%\Program {number}" for number in range(500))


@pytest.mark.parametrize(
    "path", ["", r"C:\a", "C:\\a;", r';C:\a;;"C:\b;c"', rf"{FOLDER}2", LONG], ids=len
)
def test_removing_undoes_adding_to_the_letter(path):
    longer = with_folder(path, FOLDER)
    assert longer.startswith(path)
    assert FOLDER in longer.split(";")
    assert without_folder(longer, FOLDER) == path


@pytest.mark.parametrize("entry", [FOLDER, FOLDER.upper(), f"{FOLDER}\\", f'"{FOLDER}"'])
def test_a_folder_is_known_however_it_is_spelled(entry):
    path = rf"C:\a;{entry};C:\b"
    assert with_folder(path, FOLDER) == path
    assert without_folder(path, FOLDER) == r"C:\a;C:\b"


@pytest.mark.parametrize(("path", "folder"), [("x" * 32_760, FOLDER), ("", r"C:\a;b")], ids=len)
def test_what_would_damage_the_path_is_refused(path, folder):
    with pytest.raises(ValueError, match="does not fit"):
        with_folder(path, folder)
