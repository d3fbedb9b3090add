"""Defines that a mod's C++ asks for."""

import re

import pytest

from tests.helpers import opened, replace_in

LISTED = """
#define EACH(DO) DO(LUCK) DO(FATE)
#define QUOTED(NAME) "BASE_" #NAME,
void cache() {
    const char* names[] = { EACH(QUOTED) };
    %s
}"""


def defines(name, value=1):
    define = f"<DefineName>{name}</DefineName><iDefineIntVal>{value}</iDefineIntVal>"
    return f"<Civ4Defines><Define>{define}</Define></Civ4Defines>"


def missing(dll, code):
    dll.code(other=code)
    return [re.search(r"asks for (\w+)", f["message"])[1] for f in dll.found("missing-define")]


def test_one_finding_at_the_line_that_first_asks(dll):
    dll.code(
        other='void f() {\n\n GC.getDefineINT("START_YAER");\n GC.getDefineINT("START_YAER"); }'
    )
    [finding] = dll.found("missing-define")
    assert (finding["at"], finding["fix"]) == (("CvPlayer.cpp", 3), "Did you mean START_YEAR?")


@pytest.mark.parametrize(
    "statement",
    [
        'GC.getDefineINT("START_YEAR");',
        'GC.getDefineINT("LUCK", 5);',
        'GC.setDefineINT("LUCK", 5); GC.getDefineINT("LUCK");',
        '/* GC.getDefineINT("LUCK"); */',
        '\n#if 0\nGC.getDefineINT("LUCK");\n#endif\n',
        'GC.getDefineINT("USE_LUCK_CALLBACK");',
        'GC.getDefineINT("USE_USE_CANNOT_SPREAD_RELIGION_CALLBACK");',
        'GC.getDefineINT("LUCK_" + szName);',
    ],
)
def test_what_is_no_fault(dll, statement):
    assert missing(dll, f"void f() {{ {statement} }}") == []


@pytest.mark.parametrize(
    ("asking", "wanted"),
    [
        ("m_ai[i] = getDefineINT(names[i]);", ["BASE_LUCK", "BASE_FATE"]),
        ("m_ai[i] = getDefineINT(names[i], 3);", []),
        (
            "int d = 0; switch (i) { case BASE_LUCK: d = 2; } getDefineINT(names[i], d);",
            ["BASE_FATE"],
        ),
    ],
)
def test_a_list_that_a_macro_makes(dll, asking, wanted):
    assert missing(dll, LISTED % asking) == wanted


@pytest.mark.parametrize(("call", "wanted"), [("setDefineINT", []), ("getDefineINT", ["LUCK"])])
def test_a_script_may_set_one(dll, call, wanted):
    dll.write("Assets/Python/Luck.py", f'gc.{call}("LUCK", 1)\n')
    assert missing(dll, 'void f() { GC.getDefineINT("LUCK"); }') == wanted


def test_one_in_a_file_that_is_not_loaded(dll):
    dll.write("Assets/XML/Luck_GlobalDefines.xml", defines("LUCK"))
    dll.code(other='void f() { GC.getDefineINT("LUCK"); }')
    [finding] = dll.found("missing-define")
    assert "XML/Luck_GlobalDefines.xml, which the DLL does not load" in finding["message"]


def test_one_in_a_file_that_is_loaded_from_another_folder(dll):
    dll.write("Assets/Res/Fonts/Font.xml", defines("LUCK"))
    loads = r'ReadGlobalDefines("res\\fonts\\Font.xml", cache);'
    dll.code(other='void f() { GC.getDefineINT("LUCK"); }', loads=loads)
    assert dll.found("missing-define") == []


def test_a_file_under_an_if_is_loaded_only_if_that_holds(dll):
    dll.write("Assets/XML/Late.xml", defines("START_YEAR", 7))
    loads = '\n#ifdef LATE\nReadGlobalDefines("xml\\\\Late.xml", cache);\n#endif\n'
    dll.code(loads=loads, header="#define EARLY\n")
    assert opened(dll.request).get("START_YEAR", "value")["value"] == "-4000"
    replace_in(dll.request.path / "Source/CvGameCoreDLL.h", "EARLY", "LATE")
    assert opened(dll.request).get("START_YEAR", "value")["value"] == "7"


@pytest.mark.parametrize(("flags", "wanted"), [("$(MODFLAGS)", ["LUCK"]), ("", [])])
def test_a_makefile_may_switch_code_on_through_a_variable(dll, flags, wanted):
    dll.write("Source/Makefile", f"MODFLAGS = /DLUCKY\nRelease_CFLAGS = /O2 {flags}\n")
    assert missing(dll, '#ifdef LUCKY\nvoid f() { GC.getDefineINT("LUCK"); }\n#endif') == wanted
