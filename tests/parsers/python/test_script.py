"""What Python 2.4 accepts and refuses was tried on CPython 2.4.6, or is the same in 2.7."""

import codecs

import pytest

from parsers import limits
from parsers.errors import ParseError
from parsers.python.script import Call, read_script
from parsers.splice import spliced


def read(text):
    return read_script(text.encode("latin-1"), ["lookUp", "find"])


def faults(text):
    return [(text.count("\n", 0, f.offset) + 1, f.is_too_new) for f in read(text).faults]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "print a,\nprint(a)\nprint >>log, `a` <> 1L, 0777, 09.5, 1e-08, ur'caf\xe9'",
        "try:\n\ta\nexcept (A, B), e:\n\traise E, 'x'\nelse:\n\tb",
        "try: a\nfinally: b",
        "exec open(a).read() in b, c",
        "@staticmethod\n@a.b(1)\ndef f((x, y), z=1, *a, **k):\n\tyield (n for n in x if n)",
        "True, False = 1, 0\nwith = as = async = await = nonlocal = match = type = 1\nwith.a()",
        "if (a or\n# at the margin\nb):\n\tc = [1,\n2]",
        "if a:\n\tb\n        c\n  \td\n\f\te",
        "a = 1 + \\\n  2; b = {}; c = {1: 2};",
        "a = '''it's\n  \"#\" (\n'''  # with (\nif'a':b = \"\\\"\"",
        "for a in b:\n\tif a: continue\n\telif b:\n\t\tbreak\nelse:\n\tpass",
        "from __future__ import division\nfrom a import (b,\n\tc,)\nf(a, b=1, *c, **d)",
        "a = 1\r\n\x1a",
    ],
)
def test_accepted(text):
    assert faults(text) == []


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("a\nb = c if d else e", 2),
        ("b = (1,\n\tc if d else e)", 2),
        ("a\nwith open(a) as b:\n\tc", 2),
        ("try:\n\ta\nexcept E as e:\n\tb", 3),
        ("try:\n\ta\nexcept E:\n\tb\nfinally:\n\tc", 5),
        ("@a\nclass A:\n\tpass", 1),
        ("def f():\n\tyield", 2),
        ("def f():\n\ta = yield 1", 2),
        ("def f():\n\tnonlocal a", 2),
        *(
            (f"a\n{statement}", 2)
            for statement in """a = {1, 2}|a = {b for b in c}|a = {b: 1 for b in c}|a = b''|f(f"")
            |a = 0b1|a = 0o7|print(a, end="")|class A(): pass|from . import a|f(*a, b=1)|a, *b = c
            |def f(a: int): pass|def f() -> int: pass|a: int = 1|raise A from b|f(a := 1)
            |from __future__ import with_statement""".replace("\n            ", "").split("|")
        ),
    ],
)
def test_too_new(text, line):
    assert faults(text) == [(line, True)]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("def f():\n\tif a:\n\t\tb\n    return c", 4),
        ("a\n\tb", 2),
        ("if a:\nb", 2),
        ("a\nif b:\n# nothing", 2),
        ("if a:\n\tb\n\telse:\n\t\tc", 3),
        ("try:\n\ta\nb", 1),
        ("def f():\n\ta\nreturn b", 3),
        ("for a in b:\n\tdef f():\n\t\tcontinue", 3),
        ("a = 1 +\n2", 1),
        ("a\nif b = 1:\n\tc", 2),
        ("a\nb = f(1,\nc = 2", 2),
        ("a\nb = f(1))", 2),
        ("a\nb = 'c\nd = 1", 2),
        ("a\nb = '''c\nd = 1", 2),
        ("a\nb =\xa01", 2),
        ("a\nf(b=1, c)", 2),
        ("a\ndef f(b=1, c): pass", 2),
        ("a\nNone = 1", 2),
        ("a\nb.class = 1", 2),
        ("".join(f"{' ' * depth}if a:\n" for depth in range(600)), 101),
    ],
)
def test_malformed(text, line):
    assert faults(text) == [(line, False)]


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("if a > 1  # why\n\tb", "if a > 1:  # why\n\tb"),
        ("if a:\n\tb\nelse if c:\n\td", "if a:\n\tb\nelif c:\n\td"),
        ("try: a\nexcept (A, B) as e: b", "try: a\nexcept (A, B), e: b"),
        ("class LongName():\n\tpass", "class LongName:\n\tpass"),
        ("month = f('May', 08)", "month = f('May', 8)"),
        ("import a, b,", "import a, b"),
    ],
)
def test_mends(text, mended):
    [fault] = read(text).faults
    assert spliced(text.encode(), [fault.mend]).decode() == mended


def test_all_new_syntax_is_listed_up_to_the_first_plain_error():
    assert faults("a = {1}\na = {1}\nb b\nc c\nd = {1}") == [(1, True), (2, True), (3, False)]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_only_whole_strings_in_calls_are_taken(mark, ending):
    text = """# caf\xe9 gc.lookUp("COMMENT")
short = gc.lookUp
def f():
    'gc.lookUp("WORDS")'
    gc.lookUp("HALF" + a), gc.lookUp("PART_%s" % a), gc.myLookUp("OTHER"), gc.lookUp("A" "B")
    return gc.lookUp(
        'ONE'), short(u"TWO", 1), util.find(gc.getUnit, gc.count(), '''THREE''')
if team.has(Context().lookUp("FOUR")) and gc.lookUp("FIVE") != -1: pass
"""
    source = mark + text.replace("\n", ending).encode("latin-1")
    script = read_script(source, ["lookUp", "find"])
    assert script.faults == []
    assert script.calls == {
        Call("lookUp", "", "", False): {n: [source.index(n.encode())] for n in ("ONE", "TWO")},
        Call("find", "getUnit", "", False): {"THREE": [source.index(b"THREE")]},
        Call("lookUp", "", "has", False): {"FOUR": [source.index(b"FOUR")]},
        Call("lookUp", "", "", True): {"FIVE": [source.index(b"FIVE")]},
    }
    assert script.quoted_words == "A B FIVE FOUR HALF ONE OTHER PART_% THREE TWO"


def test_imports_and_definitions():
    text = """import a.b as c, d; from e.f import (g as h, i)
try:
    from j import *
except ImportError:
    alias = d.k
class A:
    def method(self):
        global shared
        local = 1
def last(): pass
"""
    script = read(text)
    assert [(i.module, i.name, i.in_try) for i in script.imports] == [
        *[("a", "", False), ("d", "", False), ("e", "", False), ("e", "g", False)],
        *[("e", "i", False), ("j", "", True), ("j", "*", True)],
    ]
    assert script.definition_at(text.index("local")) == "A.method"
    assert script.definition_at(text.index("alias")) == ""
    assert {"alias", "A", "shared", "last", "h"} <= {*script.global_words.split()}
    assert {"method", "local"}.isdisjoint(script.global_words.split())


def test_utf_16_is_refused():
    assert "UTF-16" in read_script("a = 1".encode("utf-16"), ()).faults[0].cause


def test_a_huge_script_is_not_read(monkeypatch):
    monkeypatch.setattr(limits, "SCRIPT_BYTES", 3)
    with pytest.raises(ParseError, match="larger than the limit"):
        read("a = 1")
