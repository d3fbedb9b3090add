import subprocess
import sys

import pytest

from parsers import limits
from parsers.errors import ParseError
from parsers.xml.document import XmlDocument


def nested(depth):
    return b"<a><b/>\n" * (depth - 1) + b"<a/>" + b"</a>" * (depth - 1)


def test_the_deepest_file_that_is_allowed_is_read():
    last = [*XmlDocument(nested(limits.XML_DEPTH)).root.iter("a")][-1]
    assert len([*last.iterancestors()]) == limits.XML_DEPTH - 1


@pytest.mark.parametrize("depth", [limits.XML_DEPTH + 1, 250, 100_000])
def test_a_deeper_one_is_refused_with_a_line(depth):
    with pytest.raises(ParseError, match="nested deeper than the limit of 32 levels") as refusal:
        XmlDocument(nested(depth))
    assert limits.XML_DEPTH <= refusal.value.line <= depth


def test_a_program_that_uses_modkit_keeps_its_recursion_limit(demo):
    script = (
        "import sys; sys.setrecursionlimit(777); import modkit; "
        "modkit.open(sys.argv[1], base=sys.argv[2]).check(); print(sys.getrecursionlimit())"
    )
    command = [sys.executable, "-c", script, demo.civ4.path, demo.civ4.base]
    assert subprocess.run(command, capture_output=True, check=True).stdout.split() == [b"777"]


def test_an_entity_is_refused_at_its_line():
    with pytest.raises(ParseError, match="declares an entity") as refusal:
        XmlDocument(b'<!-- first -->\n<!DOCTYPE r [\n<!ENTITY e "text">]>\n<r a="&e;"/>')
    assert refusal.value.line == 3


def test_a_comment_about_entities_is_no_entity():
    assert XmlDocument(b'<!-- <!DOCTYPE r [<!ENTITY e "text">]> --><r/>').root.tag == "r"


@pytest.mark.parametrize(
    ("data", "things"), [(b"<r><a/><a/></r>", "tags"), (b"<r a='' b='' c='' d=''/>", "attributes")]
)
def test_too_many_tags_or_attributes(monkeypatch, data, things):
    monkeypatch.setattr(limits, "XML_TAGS", 4)
    XmlDocument(data)
    monkeypatch.setattr(limits, "XML_TAGS", 3)
    with pytest.raises(ParseError, match=f"limit of 3 {things}"):
        XmlDocument(data)
