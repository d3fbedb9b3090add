"""Findings and fixes at XML elements, and the faults that any XML file can have."""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from modkit.base.errors import Place
from modkit.checks.xml.spelling import Suggestion, suggest
from modkit.model.findings import Finding, FindingType, Fix, Severity, warning
from modkit.model.nodes import Node
from modkit.model.paths import step_name
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlFile, XmlOrigin, origin_of
from parsers import code_pages
from parsers.splice import Splice
from parsers.xml import edits, repairs
from parsers.xml.document import (
    Element,
    XmlDocument,
    child_named,
    declared_encoding,
    tag_of,
    text_of,
)

WRONG_ENCODING = warning(
    "wrong-encoding",
    "The file is not in the encoding that it declares or implies, so '{character}' may be "
    "garbled or the file refused.",
    "Write such characters as numeric references, or declare the real encoding. "
    "If Modkit shows the wrong letters, give it the file's code page with --code-page.",
)
WRONG_DECLARATION = warning(
    "wrong-encoding",
    "The file declares the encoding {declared}, which it is not in, so it may be refused.",
    "Declare UTF-8 or ISO-8859-1, whichever it is.",
)
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
# A file's table is not known here, so an entry is told by having one of these.
_IDENTIFIERS = [
    "{*}" + tag for tag in ("Type", "zType", "Tag", "DefineName", "ScriptID", "SoundID")
]


class ElementPlace(NamedTuple):
    """What a finding needs to know of an element. It outlives the element's tree."""

    place: Place
    tag: str
    source: str
    entry: str
    field: str


def place_of(origin: XmlOrigin, *, of_value: bool = False) -> ElementPlace:
    """At the value if that is wanted and there is one to point at, else at the tag."""
    document, element = origin.document, origin.element
    return place_at(origin, document.index(element, of_value=of_value and bool(text_of(element))))


def place_at(origin: XmlOrigin, index: int) -> ElementPlace:
    """At one character of an element, which may run over many lines."""
    document, element = origin.document, origin.element
    line, column = document.position(index)
    place = Place(origin.source.path, line, column=column)
    return ElementPlace(place, tag_of(element), document.line_at(index), *_address_of(element))


def _address_of(element: Element) -> tuple[str, str]:
    """The identifier of the entry that an element lies in, and the path from there to it."""
    way = [element, *element.iterancestors()][-2::-1]
    for depth, outer in enumerate(way, 1):
        if (identifier := next(outer.iterchildren(*_IDENTIFIERS), None)) is not None:
            name = text_of(identifier)
            return name, "/".join(map(step_to, way[depth:])) if name else ""
    return "", ""


def step_to(element: Element) -> str:
    """The last step of an element's field path."""
    earlier = [*element.itersiblings(str(element.tag), preceding=True)]
    return step_name(tag_of(element), len(earlier) + 1)


def flag(
    finding: FindingType,
    where: Node | XmlOrigin | ElementPlace,
    subject: str,
    fix: Fix | None = None,
    /,
    **values: Any,
) -> Finding:
    """A finding at an element, or at its value if the finding has one."""
    where = origin_of(where) if isinstance(where, Node) else where
    at = where if isinstance(where, ElementPlace) else place_of(where, of_value="value" in values)
    found = finding.at(at.place, fix, subject=subject, tag=at.tag, **values)
    return replace(found, source=at.source, entry=at.entry, field=at.field)


def splice_fix(file: XmlFile, splices: Iterable[Splice], *, is_certain: bool) -> Fix | None:
    """Only the mod's own files are ever fixed."""
    if not file.source.is_own:
        return None
    return Fix((), is_certain, tuple(splices), file.document.checksum)


def value_fix(origin: XmlOrigin, text: str, *, is_certain: bool) -> Fix | None:
    splices = edits.set_text(origin.document, origin.element, edits.escape(text, ascii_only=True))
    return splice_fix(origin.file, splices, is_certain=is_certain)


def spelling_fix(
    origin: XmlOrigin, names: Iterable[str], *, of_tag: bool = False
) -> tuple[str, Fix | None]:
    """A "did you mean" with its fix, which is certain if only the letter case is wrong."""
    written = tag_of(origin.element) if of_tag else text_of(origin.element)
    return suggested_fix(origin, suggest(written, names), of_tag=of_tag)


def suggested_fix(
    origin: XmlOrigin, suggestion: Suggestion | None, *, of_tag: bool = False
) -> tuple[str, Fix | None]:
    if suggestion is None:
        return "", None
    (name, is_certain), parent = suggestion, origin.element.getparent()
    if of_tag:
        # With the other one there already, renaming could change which value counts.
        is_certain &= parent is None or child_named(parent, name) is None
        renaming = edits.rename(origin.document, origin.element, name)
        fix = splice_fix(origin.file, renaming, is_certain=is_certain)
    else:
        fix = value_fix(origin, name, is_certain=is_certain)
    return f"Did you mean {name}?", fix


def encoding_faults(file: XmlFile) -> Iterator[Finding]:
    document, path = file.document, file.source.path
    if (declared := declared_encoding(document.data)) and not code_pages.codec_named(declared):
        yield WRONG_DECLARATION.at(Place(path, 1), subject=path.name, declared=declared)
    strays = list(_BEYOND_ASCII.finditer(document.text)) if document.encoding.is_fallback else []
    if strays:
        line, column = document.position(strays[0].start())
        spans = document.encoding.splices(document.text, [m.span() for m in strays], b"")
        splices = [
            Splice(start, end, b"&#%d;" % ord(stray[0]))
            for (start, end, _), stray in zip(spans, strays, strict=True)
        ]
        # References would make a wrong reading of the letters permanent.
        is_misread = code_pages.looks_garbled(document.text) or any(
            not stray[0].isprintable() and not stray[0].isspace() for stray in strays
        )
        found = WRONG_ENCODING.at(
            Place(file.source.path, line, column=column),
            None if is_misread else splice_fix(file, splices, is_certain=False),
            subject=file.source.path.name,
            character=strays[0][0],
        )
        yield found.about(*_address_at(document, strays[0].start()))


def _address_at(document: XmlDocument, index: int) -> tuple[str, str]:
    """That of the value with a letter beyond ASCII, if the letter is in a value at all."""
    holders = (e for e in document.root.iter("*") if not (e.text or "").isascii())
    holder = next(holders, None)
    is_inside = holder is not None and document.index(holder) < index
    return _address_of(holder) if holder is not None and is_inside else ("", "")


def with_repairs(data: XmlData, problems: Iterable[Finding]) -> Iterator[Finding]:
    """Give each malformed file of the mod its fix, where there is only one thing it can mean."""
    for problem in problems:
        path, line = problem.place.file, problem.place.line
        if problem.key != "unreadable-file" or line is None:
            yield problem
            continue
        written = data.files.peek(path)
        is_own = not data.read_only() and path.is_relative_to(data.mod_folder)
        advice, splices = repairs.repair_for(written, line, problem.message)
        fix = Fix((), True, splices, zlib.crc32(written)) if splices and is_own else None
        kinds = (k for k in data.kinds() if any(s.path == path for s in data.sources(k.name)))
        id_tag = next((kind.id_field for kind in kinds), None)
        entry = repairs.entry_at(written, line, id_tag) if id_tag else ""
        yield replace(problem, advice=advice, fix=fix).about(entry)


def softened_for_a_dll(finding: Finding, verb: str = "ships") -> Finding:
    """One step less severe, since the rule behind it may not hold."""
    lower = Severity.WARNING if finding.severity is Severity.ERROR else Severity.NOTE
    reason = f"This mod {verb} its own DLL, which may follow other rules."
    return replace(finding, severity=lower, message=f"{finding.message} {reason}")
