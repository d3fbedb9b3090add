import pytest

from modkit.base.errors import ModkitError, Place
from modkit.workspace import text_editors
from tests.helpers import write


@pytest.mark.parametrize("name", ["python.exe", "Py.EXE", "python3.12", "code.cmd", "mod/edit.exe"])
def test_nothing_that_might_run_the_file_is_taken_for_an_editor(tmp_path, name):
    with pytest.raises(ModkitError, match=r"might run|runs nothing"):
        text_editors.choose_editor(write(tmp_path / name, ""), tmp_path / "mod")
    assert text_editors.chosen_editor() is None


@pytest.mark.parametrize(("name", "words"), [("Code.exe", "--goto|{}:7"), ("other.exe", "{}")])
def test_the_line_is_given_to_the_editors_that_take_one(tmp_path, monkeypatch, name, words):
    started, file = [], tmp_path / "mod/a & {b}.py"
    monkeypatch.setattr(text_editors.subprocess, "Popen", lambda words, **_: started.append(words))
    text_editors.choose_editor(write(tmp_path / name, ""), file.parent)
    text_editors.open_in_editor(text_editors.chosen_editor(), Place(file, 7), file.parent)
    assert started == [[tmp_path / name, *words.format(file).split("|")]]
