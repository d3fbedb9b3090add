import pytest

from parsers.errors import ParseError
from parsers.splice import spliced
from parsers.xml.document import XmlDocument
from parsers.xml.repairs import entry_at, repair_for


def repaired(data):
    with pytest.raises(ParseError) as refusal:
        XmlDocument(data)
    advice, splices = repair_for(data, refusal.value.line, refusal.value.cause)
    return advice, spliced(data, splices)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("<iCost>é</icost>", "<iCost>é</iCost>"),
        ("<a>é & b</a><!-- c & d --><b>&amp;</b>", "<a>é &amp; b</a><!-- c & d --><b>&amp;</b>"),
    ],
)
def test_what_can_mean_only_one_thing_is_mended(broken, mended, codec):
    old, new = (f"<r>\r\n{line}\r\n</r>".encode(codec) for line in (broken, mended))
    assert repaired(old)[1] == new


@pytest.mark.parametrize(
    ("broken", "advice"),
    [
        (b"<r>\n<a>\n</b></r>", "Close the <a> of line 2 with </a>."),
        (b"<r><a></A><A></A></r>", "Close the <a> of line 1 with </a>."),
        (b"<r>&nbsp;</r>", "Write & as &amp;."),
        (b"<r><!-- a -- b --></r>", "A comment cannot hold --"),
    ],
)
def test_anything_else_gets_only_advice(broken, advice):
    said, data = repaired(broken)
    assert said.startswith(advice)
    assert data == broken


def test_the_entry_that_is_open_at_a_line():
    lines = [b"<r><E>", b"<Type>A</Type>", b"<!-- <Type>B</Type> --><x/>", b"</E>", b"<E>", b"</r>"]
    found = [entry_at(b"\n".join(lines), line, "Type") for line in range(1, 7)]
    assert found == ["", "", "A", "A", "", ""]
