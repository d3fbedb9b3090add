"""Edits to an XML document as splices, laid out like the text around them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from parsers.splice import Splice
from parsers.xml import scanner
from parsers.xml.comments import comment_after, comments_above
from parsers.xml.document import Element, XmlDocument, children_of, tag_of

# Only the space between two tags is layout. A line break inside a value is content.
_LAYOUT = re.compile(r"(?<=>)([ \t\r\n]*\n)([ \t]*)(?=<)")
_TAG_NAME = re.compile(r"<([^\s/>]+)")
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
# A parser makes spaces of the line ends and tabs that are written as such in an attribute.
_QUOTED = {ord(character): f"&#{ord(character)};" for character in "\t\n\r"}

Attributes = Sequence[tuple[str, str]]
_TextChange = tuple[int, int, str]


@dataclass(frozen=True)
class Markup:
    """An element as text, with the layout that it was written in."""

    text: str
    indent: str = ""
    indent_unit: str = "\t"
    newline: str = "\n"

    def laid_out(self, document: XmlDocument, indent: str | None) -> str:
        """The text for a place in `document`; on one line if `indent` is None."""
        return self.reindented(indent, document.indent_unit, document.newline)

    def reindented(self, indent: str | None, unit: str, newline: str) -> str:
        def reindent(match: re.Match[str]) -> str:
            if indent is None:
                return ""
            deeper = match[2].removeprefix(self.indent)
            return match[1] + indent + deeper.replace(self.indent_unit, unit)

        is_same = (indent, unit) == (self.indent, self.indent_unit)
        text = self.text if is_same else _LAYOUT.sub(reindent, self.text)
        return text if self.newline == newline else scanner.LINE_END.sub(newline, text)


def escape(text: str, *, ascii_only: bool) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.encode("ascii", "xmlcharrefreplace").decode() if ascii_only else text


def new_value(tag: str, escaped_text: str, attributes: Attributes = ()) -> Markup:
    opening = tag + "".join(f' {name}="{_in_quotes(value)}"' for name, value in attributes)
    return Markup(f"<{opening}>{escaped_text}</{tag}>" if escaped_text else f"<{opening}/>")


def new_group(tag: str, children: Sequence[Markup], attributes: Attributes = ()) -> Markup:
    body = "".join("\n\t" + child.reindented("\t", "\t", "\n") for child in children)
    return new_value(tag, f"{body}\n" if children else "", attributes)


def copy_of(
    document: XmlDocument,
    element: Element,
    *,
    with_comments: bool = False,
    values: Mapping[Element, str] | None = None,
) -> Markup:
    """An element as it is written, with new escaped `values` for some of the elements in it."""
    start, end = _extent(document, element, with_comments)
    text = document.text[start:end]
    changes = [c for item in (values or {}).items() for c in _value_changes(document, *item)]
    for first, last, replacement in sorted(changes, reverse=True):
        text = text[: first - start] + replacement + text[last - start :]
    return Markup(text, document.indent_at(start) or "", document.indent_unit, document.newline)


def set_text(document: XmlDocument, element: Element, escaped_text: str) -> list[Splice]:
    """Replace a value, keeping the padding around it and any comment inside it."""
    return [document.splice(*change) for change in _value_changes(document, element, escaped_text)]


def set_attribute(document: XmlDocument, element: Element, name: str, value: str | None) -> Splice:
    """Replace or add one, or remove it if the value is None."""
    span, text = document.span(element), document.text
    written = [*_ATTRIBUTE.finditer(text, span.start, span.inner_start)]
    for match in (match for match in written if match[1] == name):
        if value is None:
            return document.splice(*match.span(), "")
        return document.splice(*match.span(3), _in_quotes(value, match[2]))
    end = (written or [*_TAG_NAME.finditer(text, span.start, span.inner_start)])[-1].end()
    return document.splice(end, end, "" if value is None else f' {name}="{_in_quotes(value)}"')


def rename(document: XmlDocument, element: Element, tag: str) -> list[Splice]:
    span, length = document.span(element), len(tag_of(element))
    starts = [span.start + len("<")] + (
        [] if span.is_self_closing else [span.inner_end + len("</")]
    )
    return [document.splice(start, start + length, tag) for start in starts]


def insert_after(document: XmlDocument, sibling: Element, markup: Markup) -> Splice:
    start, end = _extent(document, sibling, with_comments=True)
    indent = document.indent_at(start)
    line_break = "" if indent is None else document.newline + indent
    if rest := scanner.REST_OF_LINE.match(document.text, end):
        end = rest.start(1)
    return document.splice(end, end, line_break + markup.laid_out(document, indent))


def insert_before(document: XmlDocument, sibling: Element, markup: Markup) -> Splice:
    start, _ = _extent(document, sibling, with_comments=True)
    indent = document.indent_at(start)
    line_break = "" if indent is None else document.newline + indent
    return document.splice(start, start, markup.laid_out(document, indent) + line_break)


def append_child(document: XmlDocument, parent: Element, markup: Markup) -> Splice:
    if children := list(children_of(parent)):
        return insert_after(document, children[-1], markup)
    span = document.span(parent)
    outer = document.indent_at(span.start)
    if outer is None:
        child, closing = markup.laid_out(document, None), ""
    else:
        inner = outer + document.indent_unit
        child = document.newline + inner + markup.laid_out(document, inner)
        closing = document.newline + outer
    if span.is_self_closing:
        return document.splice(*_open_up(document, span, child + closing))
    content = document.text[span.inner_start : span.inner_end]
    position = span.inner_start + len(content.rstrip())
    ends_on_own_line = "\n" in document.text[position : span.inner_end]
    return document.splice(position, position, child if ends_on_own_line else child + closing)


def remove(document: XmlDocument, element: Element, *, with_comments: bool = False) -> Splice:
    """Take an element out, and its line too if nothing else is on it."""
    start, end = _extent(document, element, with_comments)
    indent, rest = document.indent_at(start), scanner.REST_OF_LINE.match(document.text, end)
    if indent is not None and rest:
        start, end = start - len(indent), rest.end()
    return document.splice(start, end, "")


def _in_quotes(value: str, quote: str = '"') -> str:
    entity = "&quot;" if quote == '"' else "&apos;"
    return escape(value, ascii_only=True).replace(quote, entity).translate(_QUOTED)


def _value_changes(document: XmlDocument, element: Element, escaped_text: str) -> list[_TextChange]:
    span, text = document.span(element), document.text
    value = scanner.LINE_END.sub(document.newline, escaped_text)
    if span.is_self_closing:
        return [_open_up(document, span, value)] if value else []
    filled = []
    for start, end in scanner.text_runs(text, span):
        run = text[start:end]
        if run.strip():
            filled.append((end - len(run.lstrip()), start + len(run.rstrip())))
    first, *others = filled or [(span.inner_start, span.inner_start)]
    return [(*first, value), *((*run, "") for run in others)]


def _open_up(document: XmlDocument, span: scanner.Span, content: str) -> _TextChange:
    """Turn `<tag />` into `<tag>content</tag>`."""
    opening = document.text[span.start : span.end - len("/>")].rstrip()
    name = _TAG_NAME.findall(opening)[0]
    return span.start + len(opening), span.end, f">{content}</{name}>"


def _extent(document: XmlDocument, element: Element, with_comments: bool) -> tuple[int, int]:
    span = document.span(element)
    if not with_comments:
        return span.start, span.end
    above, after = comments_above(document, element), comment_after(document, element)
    return above[0].start if above else span.start, after.end if after else span.end
