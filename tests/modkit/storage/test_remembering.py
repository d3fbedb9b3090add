"""What a working copy remembers is never older than the bytes that it was made from."""

import pytest

from modkit.base.errors import ModkitError
from modkit.storage.versions import Version
from modkit.storage.working_copy import WorkingCopy
from parsers.xml.document import XmlDocument
from tests.helpers import write


def recording(calls):
    def build(things):
        calls.append(list(things))
        return [thing.upper() for thing in things]

    return build


def test_only_the_result_for_the_latest_inputs_is_kept():
    files = WorkingCopy()
    first, equal, other, again = (files.remember("x", [n], object) for n in (1, 1, 2, 1))
    assert first is equal
    assert len({first, other, again}) == 3
    assert files.remember("y", [1], object) is not again


@pytest.mark.parametrize("hold", [True, False])
def test_a_file_is_parsed_again_only_after_an_edit(tmp_path, hold):
    files, path = WorkingCopy(), write(tmp_path / "a.xml", "<a/>")
    first = files.parsed(path, XmlDocument, hold=hold)
    assert files.is_held(path) == hold
    files.require(path)
    assert files.parsed(path, XmlDocument, hold=hold) is first
    files.write(path, b"<b/>")
    assert files.parsed(path, XmlDocument, hold=hold).root.tag == "b"
    files.write(path, b"\n<b>")
    with pytest.raises(ModkitError) as refusal:
        files.parsed(path, XmlDocument, hold=hold)
    assert (refusal.value.place.file, refusal.value.place.line) == (path, 2)


def test_another_run_builds_only_what_has_other_inputs():
    calls = []
    for inputs in ({"a": 1, "b": 1}, {"c": 1, "b": 2, "a": 1}, {"b": 1}):
        found = WorkingCopy().remember_each("x", inputs, recording(calls))
        assert [*found.items()] == [(thing, thing.upper()) for thing in inputs]
    assert calls == [["a", "b"], ["c", "b"]]


def test_another_code_page_shares_nothing():
    calls = []
    for page in ("cp1252", "cp1251"):
        WorkingCopy(page).remember_each("x", {"a": 1}, recording(calls))
    assert calls == [["a"], ["a"]]


def test_nothing_is_kept_if_a_file_changes_while_it_is_built(tmp_path):
    files, path = WorkingCopy(), write(tmp_path / "a.txt", "old")
    inputs = {"text": files.fingerprint(path)}

    def read(_):
        return [files.peek(path)]

    write(path, "new")
    assert files.remember_each("x", inputs, read) == {"text": b"new"}
    write(path, "old")
    files.peek(path)
    assert files.remember_each("x", inputs, read) == {"text": b"old"}


def test_versions_share_what_was_made_of_the_same_bytes_and_nothing_else(tmp_path):
    shared, path = WorkingCopy(), write(tmp_path / "a.xml", "<a/>")
    versions = [Version(shared, edits) for edits in ({}, {path: b"<b/>"}, {})]
    first, edited, last = (version.parsed(path, XmlDocument) for version in versions)
    assert first is last
    assert (first.root.tag, edited.root.tag) == ("a", "b")
    assert len({version.remember("state", None, object) for version in versions}) == 3
