"""A slice must read as that part of the whole file does, or else be refused."""

from weakref import WeakValueDictionary

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.splice import spliced
from parsers.xml import edits, slices
from parsers.xml.comments import comment_for
from parsers.xml.document import XmlDocument, text_of
from parsers.xml.sliced_document import IrregularError, SlicedDocument, entries_in
from parsers.xml.slices import EntrySearch, entries_with

NINE = b"<Root>\n%b</Root>" % b"".join(b"<Entry><a>%d</a></Entry>\n" % n for n in range(9))


@pytest.fixture(scope="class")
def tiny_slices():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(slices, "LEAST_BYTES", 1)
        yield


def in_place(data, trees=None):
    file = SlicedDocument(data, "cp1252", trees)
    return [*map(file.in_place, file.slices)]


def all_about(document, entry):
    """With the bytes that the file has once the entry's value is changed."""
    value = entry.find("a")
    return (
        text_of(value),
        document.position(document.index(value)),
        document.line_at(document.index(entry)),
        comment_for(document, entry),
        spliced(document.data, edits.set_text(document, value, "new")),
    )


@pytest.mark.usefixtures("tiny_slices")
class TestTinySlices:
    @given(
        st.sampled_from(["<Root>\n{}</Root>", "<!-- é -->\n<R a='>'>\n <List>\n{}</List></R>\n"]),
        st.lists(st.sampled_from(["", "<!-- ☃ -->\n", "\n", "<!--\n<Entry>\n-->\n"]), min_size=6),
        st.sampled_from(["\n", "\r\n"]),
        st.sampled_from(["utf-8", "utf-8-sig"]),
    )
    def test_they_have_the_files_values_places_and_comments(self, frame, asides, newline, codec):
        entries = (f"{aside}\t<Entry><a>ü{n}</a></Entry>\n" for n, aside in enumerate(asides))
        data = frame.format("".join(entries)).replace("\n", newline).encode(codec)
        whole, parts = XmlDocument(data), in_place(data)
        assert len(parts) > 1
        assert [all_about(part, entry) for part in parts for entry in part.entries] == [
            all_about(whole, entry) for entry in entries_in(whole.root, "Entry")
        ]

    def test_an_entry_that_is_found_in_a_slice_has_its_place_in_the_file(self):
        file, found = SlicedDocument(NINE, "cp1252"), []
        for at in file.slices:
            total = len(file.in_place(at).entries)
            for entry in entries_with(at.of(NINE), EntrySearch("Entry", total, ["a"])).values():
                part = file.in_place(entry.within(at))
                found += [(text_of(element[0]), part.line(element)) for element in part.entries]
        assert found == [(str(number), number + 2) for number in range(9)]

    def test_entries_may_all_have_attributes(self):
        assert len(in_place(NINE.replace(b"<Entry>", b"<Entry note='x'>"))) > 1

    @pytest.mark.parametrize(
        "oddity",
        [b"<a>\xe9</a></Entry>", b"</Entry>stray", b"</Entry><Other/>", b"</Entry></Root><Root>"],
    )
    def test_anything_but_one_list_of_entries_is_refused(self, oddity):
        with pytest.raises(IrregularError):
            in_place(NINE.replace(b"<a>5</a></Entry>", oddity))

    @pytest.mark.parametrize("data", [NINE.decode().encode("utf-16"), NINE.replace(b"\n", b"\r")])
    def test_a_file_whose_lines_cannot_be_found_is_not_cut(self, data):
        assert in_place(data) == []

    def test_the_next_version_shares_the_trees_that_are_the_same(self):
        trees = WeakValueDictionary()
        old = in_place(NINE, trees)
        new = in_place(NINE.replace(b"<a>5", b"\n<a>50"), trees)
        kept = {part.root for part in old}
        [parsed_again] = (part for part in new if part.root not in kept)
        assert "50" in parsed_again.root.itertext()
        assert [parts[-1].line(parts[-1].entries[-1]) for parts in (old, new)] == [10, 11]
        del old, kept
        assert len(trees) == len(new)


def test_a_short_file_is_not_cut():
    assert slices.cut(NINE) == []


def test_the_cuts_outlast_entries_that_come_and_go():
    entries = [b"\t<Entry>%b</Entry>\n" % (b"%d " % number * 90) for number in range(9000)]
    versions = entries, entries[1:], [*entries[:4000], *entries[:50], *entries[4000:]]
    files = [b"<Root>\n%b</Root>" % b"".join(version) for version in versions]
    first, *others = ({part.of(data) for part in slices.cut(data)} for data in files)
    assert len(first) > 15
    assert all(1 <= len(other - first) <= 2 for other in others)


def test_a_search_cuts_out_only_the_entries_with_its_words():
    entries = b"".join(b"  <Entry><a>WORD_%d.</a></Entry>\n" % number for number in range(50))
    data = b"<Root>\n%b</Root>\n" % entries
    found = entries_with(data, EntrySearch("Entry", 50, ["WORD_7.", "WORD_49."]))
    assert {number: (part.of(data), part.line_shift) for number, part in found.items()} == {
        7: (b"<Root>\n  <Entry><a>WORD_7.</a></Entry>\n</Root>", 7),
        49: (b"<Root>\n  <Entry><a>WORD_49.</a></Entry>\n</Root>\n", 49),
    }
    commented = data.replace(b"</Root>", b"<!--\n<Entry>WORD_7.</Entry>\n--></Root>")
    assert entries_with(commented, EntrySearch("Entry", 50, ["WORD_7."])) is None


@pytest.mark.parametrize("spelt", [b"W&#79;RD", b"W<![CDATA[ORD]]>", b"W<!-- -->ORD", b"W<?p?>ORD"])
def test_a_search_does_not_miss_a_word_that_is_written_in_pieces(spelt):
    data = NINE.replace(b">4<", b">%b<" % spelt)
    assert text_of(XmlDocument(data).root[4][0]) == "WORD"
    assert [*entries_with(data, EntrySearch("Entry", 9, ["WORD"]))] == [4]
