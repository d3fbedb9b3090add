"""Which stretches of a file's text get which of the theme's colours."""

import re
from collections.abc import Iterator

from modkit.xml.data import XML_SUFFIXES
from ui.widgets import theme

_XML = re.compile(
    r"""(?P<comment><!--.*?(?:-->|\Z))|(?P<word><[^<>"']*>?|(?<=["'])[^<>"'\n]*(?:=|>))"""
    r"""|(?P<text>(?<==)(?:"[^"<\n]*"|'[^'<\n]*')|&#?\w+;)""",
    re.DOTALL,
)
_PYTHON = re.compile(
    r"""(?P<comment>#.*)|(?P<text>"[^"\n]*"|'[^'\n]*')"""
    r"|(?P<word>\b(?:def|class|if|elif|else|for|while|return|import|from|try|except)\b)"
)
_CPP = re.compile(
    r"""(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z))|(?P<text>"[^"\n]*")"""
    r"|(?P<word>\b(?:if|else|for|while|switch|case|return|int|bool|void|const)\b|#\w+)"
)
_CIV2 = re.compile(r"(?P<comment>;.*)|(?P<word>^@\w+)|(?P<text>^\w+(?==))", re.MULTILINE)
_OTHER = re.compile(
    r"(?P<comment>^[ \t]*(?:[#;]|//).*)|(?P<word>^[ \t]*(?:Begin|End)\w+\b(?!=))"
    r"|(?P<text>\w+(?==))",
    re.MULTILINE,
)
_BY_SUFFIX = dict.fromkeys(XML_SUFFIXES, _XML) | {
    ".py": _PYTHON,
    ".txt": _CIV2,
    ".cpp": _CPP,
    ".h": _CPP,
}


def coloured_spans(text: str, start: int, end: int, suffix: str) -> Iterator[tuple[int, int, str]]:
    """Between the start of one line and the end of another."""
    pattern, colours = _BY_SUFFIX.get(suffix.lower(), _OTHER), theme.colours()
    by_role = {"comment": colours.comment, "word": colours.accent, "text": colours.series[1]}
    opened = text.rfind("<!--", 0, start) if pattern is _XML else -1
    if opened > text.rfind("-->", 0, start):
        start = opened
    for match in pattern.finditer(text, start, end):
        yield match.start(), match.end(), by_role[match.lastgroup or ""]
