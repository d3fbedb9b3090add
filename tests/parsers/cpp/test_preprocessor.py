import pytest

from parsers.cpp.files import read_headers, symbols_in
from parsers.cpp.outline import Sort, outline
from parsers.cpp.preprocessor import Dialect, Preprocessor
from parsers.cpp.syntax import SourceError

DIALECT = Dialect((), "FAssert")
SOURCE = "#define TWICE(x) (2 * (x))\n// Größe\nint a = TWICE(3); /* one\ntwo */ int b;\n"


def preprocessed(text):
    data = text if isinstance(text, bytes) else text.encode()
    return Preprocessor(DIALECT, {}, lambda _: None).run(data, "Test.cpp")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#define N 4\n#define M (N + 1)\nM", "(4+1)"),
        ("#define GLUE(a, b) a##b\nGLUE(get, Food)", "getFood"),
        ("#define QUOTE(a) #a\nQUOTE(iCost)", '"iCost"'),
        ("#define F(a, b) b\nF(g(1, 2), 3)", "3"),
        ("#define SELF SELF + 1\nSELF", "SELF+1"),
        ('#define N 4\n"N // N"', '"N//N"'),
        ("#define N 4\n#undef N\nN", "N"),
        ("#define LONG 1 + \\\n 2\nLONG", "1+2"),
        ("#if 0\na\n#elif defined(X)\nb\n#else\nc\n#endif", "c"),
        ("#define X\n#ifdef X\n#ifndef X\na\n#endif\nb\n#endif", "b"),
        ("#if 0\n#if 1\na\n#else\nb\n#endif\n#endif\nc", "c"),
        ("#define FAssert(x) check(x)\nFAssert(a > 0); b", ";b"),
    ],
)
def test_macros_and_conditions_give_what_a_compiler_sees(text, expected):
    assert "".join(preprocessed(text).split()) == expected


@pytest.mark.parametrize(
    "saved",
    [
        SOURCE.encode("cp1252"),
        SOURCE.encode("utf-8-sig"),
        SOURCE.encode("utf-16"),
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.replace("\n", "\r").encode(),
    ],
)
def test_every_line_stays_where_it_was_however_the_file_is_saved(saved):
    declared = outline(preprocessed(saved), "Test.cpp")
    assert {name: each[0].line for name, each in declared.items()} == {"a": 3, "b": 4}


def test_macros_that_multiply_without_end_are_refused_with_the_file():
    chain = "".join(f"#define M{n + 1} M{n} M{n} M{n} M{n}\n" for n in range(40))
    with pytest.raises(SourceError) as caught:
        preprocessed(f"#define M0 1\n{chain}int a = M40;")
    assert caught.value.file == "Test.cpp"


def test_a_header_is_read_where_another_includes_it_in_any_letter_case():
    headers = {"Main.h": b'#include "SIZES.H"\nint a[SIZE];', "Sizes.h": b"#define SIZE 3"}
    assert read_headers(headers, DIALECT).outline["a"][0].text == "int a[3];"


def test_an_outline_has_each_name_with_its_class_or_namespace():
    text = "namespace odds { int most(); }\nenum E { ONE, TWO };\nint CvCity::food() const { }"
    assert {name: each[0].sort for name, each in outline(text, "Test.cpp").items()} == {
        "odds::most": Sort.PROTOTYPE,
        "E": Sort.ENUM,
        "ONE": Sort.ENUMERATOR,
        "TWO": Sort.ENUMERATOR,
        "CvCity::food": Sort.FUNCTION,
    }


def test_a_makefile_gives_the_symbols_of_its_release_build():
    makefile = b"Debug_CFLAGS=/D_DEBUG\nRelease_CFLAGS=/O2 /DLARGE=2 $(MORE)\nMORE=/DEXTRA\n"
    assert {k: v.body for k, v in symbols_in(makefile).items()} == {"LARGE": "2", "EXTRA": "1"}
