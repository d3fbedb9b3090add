import pytest

from modkit.edits.source.pasting import cleaned, pasted

FILE = "<Root>\n  <Units>\n    <Unit>\n      <Type>A</Type>\n    </Unit>\n  </Units>\n</Root>\n"
NEW = "    <Unit>\n      <Type>B</Type>\n    </Unit>\n"
FLAT = "<Unit>\n<Type>B</Type>\n</Unit>"


def after_pasting(at, clipboard, length=0):
    start, end, text = pasted(FILE, at, at + length, clipboard)
    return FILE[:start] + text + FILE[end:]


@pytest.mark.parametrize("cursor", ["<Type>", "A<", "\n  </Units>", "  </Units>", "</Units>"])
@pytest.mark.parametrize(
    ("clipboard", "count"),
    [
        (FLAT, 1),
        (f"[CODE=xml]\n{FLAT}\n\n{FLAT}[/CODE]", 2),
        ("Code:\n\xa0\xa0<Unit>\n\t\t\t<Type>\u200bB</Type>\xa0\n </Unit>\n", 1),
        (f"```xml\n<?xml version=“1.0”?>\n<Root>\n<Units>\n{FLAT}\n</Units>\n</Root>\n```", 1),
        (FLAT.replace("<", "&lt;").replace(">", "&gt;"), 1),
    ],
)
def test_entries_land_after_the_one_with_the_cursor(cursor, clipboard, count):
    wanted = FILE.replace("  </Units>", NEW * count + "  </Units>")
    assert after_pasting(FILE.index(cursor), clipboard) == wanted


def test_a_field_or_a_value_goes_where_the_cursor_is():
    line = "      <Type>A</Type>\n"
    assert after_pasting(FILE.index(line), "<i>1</i>") == FILE.replace(
        line, f"      <i>1</i>\n{line}"
    )
    assert after_pasting(FILE.index(line), "<i>1</i>", len(line)) == FILE.replace(
        line, "      <i>1</i>\n"
    )
    assert after_pasting(FILE.index("A<"), "B", 1) == FILE.replace("A<", "B<")
    assert after_pasting(0, FILE, len(FILE)) == FILE


def test_markup_is_straightened_and_words_are_left_alone():
    post = '<!\u2013 x \u2013><a\xa0b=“c” d="“e”"><i>\u22121</i><t>“Oui\xa0!” [TAB]</t></a>'
    assert cleaned(post) == '<!-- x --><a b="c" d="“e”"><i>-1</i><t>“Oui\xa0!” [TAB]</t></a>'
