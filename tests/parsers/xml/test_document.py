import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from parsers.errors import ParseError
from parsers.splice import difference, spliced
from parsers.xml import edits
from parsers.xml.comments import comment_for, set_nearest
from parsers.xml.document import XmlDocument, scan_values, text_of


def edited(text, make):
    document = XmlDocument(text.encode())
    splices = make(document, document.root.find(".//a"))
    return spliced(document.data, splices if isinstance(splices, list) else [splices]).decode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<a>1</a>", "<a>22</a>"),
        ("<a/>", "<a>22</a>"),
        ("<a b='>' />", "<a b='>'>22</a>"),
        ("<a></a>", "<a>22</a>"),
        ("<a>\n  1\n</a>", "<a>\n  22\n</a>"),
        ("<a>1<!-- was <a>3</a> --></a>", "<a>22<!-- was <a>3</a> --></a>"),
        ("<a><!--x--> 1<!--y-->0 </a>", "<a><!--x--> 22<!--y--> </a>"),
        ("<a><![CDATA[<!--1]]></a>", "<a>22</a>"),
        ("<!-- <a>0</a> --><?p <a> ?><a>1</a>", "<!-- <a>0</a> --><?p <a> ?><a>22</a>"),
    ],
)
def test_setting_a_value_keeps_all_around_it(before, after):
    assert edited(f"<r>{before}</r>", lambda d, a: edits.set_text(d, a, "22")) == f"<r>{after}</r>"


@pytest.mark.parametrize(
    ("declaration", "codec", "mark"),
    [
        ("", "utf-8", b""),
        ("", "utf-8", codecs.BOM_UTF8),
        ("", "cp1252", b""),
        ("", "utf-16-le", codecs.BOM_UTF16_LE),
        ('<?xml version="1.0" encoding="UTF-16"?>', "utf-16-be", codecs.BOM_UTF16_BE),
        ('<?xml version="1.0" encoding="UTF-16"?>', "utf-16-le", b""),
        ('<?xml version="1.0" encoding="UTF-16"?>', "utf-8", b""),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>', "cp1252", b""),
        ('<?xml version="1.0" encoding="UTF-8"?>', "cp1252", b""),
        ('<?xml version="1.0" encoding="no-such-thing"?>', "utf-8", b""),
    ],
)
def test_every_encoding_reads_alike_and_survives_an_edit(declaration, codec, mark):
    def data(value):
        return mark + f"{declaration}<r>\r\n<n>“Café”</n><a>{value}</a></r>".encode(codec)

    document = XmlDocument(data("x"))
    assert text_of(document.root[0]) == "“Café”"
    assert document.line(document.root[1]) == 2
    assert scan_values(document.data, "a") == ["x"]
    assert spliced(document.data, edits.set_text(document, document.root[1], "é")) == data("é")


@pytest.mark.parametrize("declared", ["latin-1", "ANSI", "Unicode", "UTF-16"])
def test_libxml2_never_sees_the_declared_encoding(declared, monkeypatch):
    """The one in lxml for Windows refuses the names that it does not know."""
    seen, parse = [], etree.fromstring
    monkeypatch.setattr(etree, "fromstring", lambda *given: seen.append(given[0]) or parse(*given))
    text = f"<?xml version='1.0' encoding =\n'{declared}'?><r>{{}}</r>"
    assert XmlDocument(text.format("1").encode()).root.text == "1"
    assert declared.encode() not in seen[0]
    with pytest.raises(ParseError) as fault:
        XmlDocument(text.format("&").encode())
    assert fault.value.line == 2


@pytest.mark.parametrize(("data", "column"), [(b"<r/>\n\0", 1), (b"<r>\nab\0</r>", 3)])
def test_a_zero_byte_has_one_verdict_on_every_system(data, column):
    with pytest.raises(ParseError, match="zero byte") as fault:
        XmlDocument(data)
    assert (fault.value.line, fault.value.column) == (2, column)


@pytest.mark.parametrize("declared", ["ISO-8859-1", "us-ascii"])
def test_new_text_suits_a_strict_reader_of_the_declared_encoding(declared):
    document = XmlDocument(f'<?xml version="1.0" encoding="{declared}"?><r><a>1</a></r>'.encode())
    written = spliced(document.data, edits.set_text(document, document.root[0], "é€弱"))
    assert etree.fromstring(written)[0].text == "é€弱"


ROW = edits.new_group("b", [edits.new_value("c", "1")])


@pytest.mark.parametrize(
    ("before", "make", "after"),
    [
        (
            "<r>\r\n  <a>1</a> <!-- mine -->\r\n</r>",
            lambda d, a: edits.insert_after(d, a, ROW),
            "<r>\r\n  <a>1</a> <!-- mine -->\r\n  <b>\r\n    <c>1</c>\r\n  </b>\r\n</r>",
        ),
        (
            "<r>\n\t<!-- mine -->\n\t<a/>\n</r>",
            lambda d, a: edits.insert_before(d, a, ROW),
            "<r>\n\t<b>\n\t\t<c>1</c>\n\t</b>\n\t<!-- mine -->\n\t<a/>\n</r>",
        ),
        (
            "<r>\n\t<a />\n</r>",
            lambda d, a: edits.append_child(d, a, ROW),
            "<r>\n\t<a>\n\t\t<b>\n\t\t\t<c>1</c>\n\t\t</b>\n\t</a>\n</r>",
        ),
        ("<r><a/></r>", lambda d, a: edits.insert_after(d, a, ROW), "<r><a/><b><c>1</c></b></r>"),
        ("<r>\n\t<a>1</a>\n\t<b/>\n</r>", edits.remove, "<r>\n\t<b/>\n</r>"),
        ("<r>\n\t<a>1</a><!-- kept -->\n</r>", edits.remove, "<r>\n\t<!-- kept -->\n</r>"),
    ],
)
def test_new_elements_follow_the_files_layout(before, make, after):
    assert edited(before, make) == after


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_comments_that_belong_to_an_element(newline):
    text = (
        "<r>\n<!-- a heading -->\n\n<!-- <old>1</old> -->\n<!-- about\n   a -->\n"
        "<a>1</a> <!-- was 2 -->\n<b>1</b>\n<!-- far off -->\n\n<c><!-- rows -->\n<d/></c>\n</r>"
    )
    document = XmlDocument(text.replace("\n", newline).encode())
    comments = [comment_for(document, element) for element in document.root.iter("*")]
    assert comments == ["", "about a was 2", "", "rows", ""]


@pytest.mark.parametrize(
    "written",
    [
        "one\r\n\r\n  two",
        "\r\n one\r\n\r\n  two\r\n",
        "&#111;ne\r\n\r\n  &#116;wo",
        "<![CDATA[one]]>\r\n\r\n  <![CDATA[two]]>",
        "one<!-- x -->\r\n\r\n  <!-- y -->two",
        "<!-- x -->one\r\n\r\n  two",
    ],
)
def test_the_space_inside_a_value_is_kept(written):
    assert text_of(XmlDocument(f"<r>\r\n<a>{written}</a></r>".encode()).root[0]) == "one\n\n  two"


def test_lines_are_right_past_65535():
    document = XmlDocument(b"<r>\n" + b"<a/>\n" * 70_000 + b"<b/></r>")
    assert document.line(document.root[-1]) == 70_002


def test_a_space_in_the_schema_name_is_accepted():
    document = XmlDocument(b'<r xmlns="x-schema:Christian IV.xml"><a/></r>')
    assert (document.namespace, document.root[0].tag) == ("x-schema:Christian IV.xml", "a")


@pytest.mark.parametrize(
    ("data", "line"),
    [(b"<r>\n<a>\n</r>", 3), (b"<r>\n<!-- a -- b -->\n</r>", 2), (b"", 1), (b"# notes\n<r/>", 1)],
)
def test_malformed_xml_is_refused_with_its_line(data, line):
    with pytest.raises(ParseError, match="not well-formed") as refusal:
        XmlDocument(data)
    assert refusal.value.line == line


@given(st.binary(max_size=12), st.binary(max_size=12), st.binary(max_size=4))
def test_a_difference_turns_one_into_the_other(old, new, shared):
    old, new = shared + old + shared, shared + new + shared
    splice = difference(old, new)
    assert spliced(old, [splice]) == new
    assert len(splice.replacement) <= len(new) - len(shared)


@pytest.mark.parametrize(
    ("around", "comment"),
    [
        (b"%b\n<a>1</a>", b"<!-- old\r\n<!-->"),
        (b"%b\n<a>1</a>\n<b/>\n<!-- last -->", b"<!--> old <!-->"),
        (b"<a><![CDATA[<!-- value -->]]>%b</a>", b"<!-- old -->"),
        (b"<a/><![CDATA[<!--]]>%b", b"<!-- old -->"),
    ],
)
def test_only_the_comment_is_replaced_where_other_text_looks_like_one(around, comment):
    file = b"<r>\n%b\n</r>" % around
    document = XmlDocument(file % comment)
    splice = set_nearest(document, document.root.find("a"), "new", ascii_only=True)
    assert spliced(document.data, [splice]) == file % b"<!-- new -->"
