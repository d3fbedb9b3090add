"""XML as it comes from a forum or a chat, made fit for a place in a file."""

import html
import re
from collections.abc import Iterator

from modkit.edits.source.text_changes import TextChange
from parsers.xml import scanner

_FENCE = re.compile(
    r"\[/?(?:i?code|xml|html|php|spoiler)(?:=[^\]\n]*)?]|^[ \t]*(?:```\w*|(?:Code|XML):)[ \t]*$",
    re.IGNORECASE | re.MULTILINE,
)
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_ODD_SPACE = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"
_PLAIN = str.maketrans(
    dict.fromkeys(_ODD_SPACE, " ")
    | dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2018\u2019\u201a\u2032", "'")
)
_PADDING = re.compile(rf"(?:^|(?<=>))[ \t{_ODD_SPACE}]+|[ \t{_ODD_SPACE}]+(?=<|$)", re.MULTILINE)
_DASHES = re.compile("(?<=<!)[\u2013\u2014]|(?<= )[\u2013\u2014](?=>)")
_MINUS = re.compile("(?<=>)[\u2013\u2212](?=[0-9.]+<)")
_TOKEN = re.compile(rf"{scanner.OPAQUE}|<(/?)([A-Za-z_][\w.:-]*)[^<>]*?(/?)>", re.DOTALL)
_PROLOGUE = re.compile(rf"\s*(?:<\?.*?\?>\s*|{scanner.COMMENT.pattern}\s*)*+", re.DOTALL)
_DECLARATION = re.compile(r"<\?xml.*?\?>\s*", re.DOTALL)
_FIRST_INDENT = re.compile(r"^([ \t]+)<[A-Za-z]", re.MULTILINE)


def pasted(text: str, start: int, end: int, clipboard: str) -> TextChange:
    """What pasting over a span of a file's text does. Lines end with a line feed in both."""
    markup, before, after = cleaned(clipboard), text[:start], text[end:]
    block = markup.strip()
    if not (block.startswith("<") and block.endswith(">") and before.strip()):
        return TextChange(start, end, markup)
    block = _unwrapped(_DECLARATION.sub("", block), before)
    if start == end and (tag := _first_tag(block)) and _is_open(tag, before):
        # An entry cannot lie in another, so it goes after the one that has the cursor.
        closing = re.compile(rf"</{re.escape(tag)}\s*>").search(text, start)
        start = end = closing.end() if closing else start
        before, after = text[:start], text[end:]
    left, (right, _, _) = before[before.rfind("\n") + 1 :], after.partition("\n")
    unit = found[1] if (found := _FIRST_INDENT.search(text)) else "\t"
    if left.strip() and (right.strip() or start < end or not left.rstrip().endswith(">")):
        return TextChange(start, end, _indented(block, _indent_of(left), unit).lstrip())
    indent = _indent_after(before, unit)
    lines = _indented(block, indent, unit)
    if left.strip():
        return TextChange(end + len(right), end + len(right), f"\n{lines}")
    if right.strip() and start == end:
        return TextChange(start - len(left), start - len(left), f"{lines}\n")
    is_whole_lines = text[start:end].endswith("\n")
    return TextChange(start - len(left), end, lines + "\n" * is_whole_lines)


def cleaned(clipboard: str) -> str:
    """Without what a web page adds. The words of a value keep their own quotes and spaces."""
    text = _INVISIBLE.sub("", clipboard)
    if "<" not in text and re.search(r"&lt;\w+&gt;.*&lt;/\w+&gt;", text, re.DOTALL):
        text = html.unescape(text)
    if "<" not in text:
        return text
    text = _MINUS.sub("-", _DASHES.sub("--", _FENCE.sub("", text)))
    text = _PADDING.sub(lambda padding: padding[0].translate(_PLAIN), text)
    return re.sub(r"<(?!!)[^<>]*>", _plain_tag, text)


def is_complete(line: str) -> bool:
    """Whether it closes every tag that it opens, and no other."""
    return line.count("<") == line.count(">") and not sum(step for _, step in _tags(line))


def _plain_tag(tag: re.Match[str]) -> str:
    """Between straight quotes, curly ones are part of the value."""
    parts = re.split(r'("[^"=]*")', tag[0])
    return "".join(part if n % 2 else part.translate(_PLAIN) for n, part in enumerate(parts))


def _tags(markup: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each tag or comment, with how much deeper it leads."""
    for token in _TOKEN.finditer(markup):
        yield token, -1 if token[1] else int(bool(token[2]) and not token[3])


def _first_tag(markup: str) -> str:
    return next((token[2] for token, step in _tags(markup) if token[2] and step >= 0), "")


def _is_open(tag: str, before: str) -> bool:
    """Whether the text ends within such an element."""
    opened = max(before.rfind(f"<{tag}{after}") for after in "> \t\n")
    token = _TOKEN.match(before, opened) if opened > before.rfind(f"</{tag}>") else None
    is_commented = before.rfind("<!--", 0, opened) > before.rfind("-->", 0, opened)
    return bool(token and not token[3] and not is_commented)


def _unwrapped(block: str, before: str) -> str:
    """Without the root and the list around its entries, if the file has those already."""
    prologue = _PROLOGUE.match(block)
    outer = _TOKEN.match(block, prologue.end() if prologue else 0)
    if not outer or not block.endswith(f"</{outer[2]}>") or not _is_open(outer[2], before):
        return block
    inner, depth, children = block[outer.end() : block.rfind("<")].strip(), 0, set()
    for token, step in _tags(inner):
        if depth == 0 and token[2]:
            children.add(token[2])
        depth += step
    is_root = outer[2] == _first_tag(before)
    is_list = len(children) == 1 and outer[2].endswith("s")
    return _unwrapped(inner, before) if is_root or is_list else block


def _indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _indent_after(before: str, unit: str) -> str:
    line = before.rstrip().rpartition("\n")[2]
    return _indent_of(line) + unit * (sum(step for _, step in _tags(line)) > 0)


def _indented(block: str, indent: str, unit: str) -> str:
    """By depth, since a page may have lost the indentation. Lines within a value stay."""
    pieces, depth, position = [indent], 0, 0
    for token, step in _tags(block):
        gap, depth = block[position : token.start()], max(0, depth + min(step, 0))
        if "\n" in gap and not gap.strip():
            gap = "\n" + indent + unit * depth
        pieces += [gap, token[0]]
        depth, position = depth + max(step, 0), token.end()
    return "".join(pieces) + block[position:]
