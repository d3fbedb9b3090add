"""Files against their schemas, as the game's XML parser enforces them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import cast

from modkit.base.errors import ModkitError, Place, closest
from modkit.base.words import listed
from modkit.checks.xml.element_findings import (
    encoding_faults,
    flag,
    spelling_fix,
    splice_fix,
    value_fix,
)
from modkit.games.civ4.checks.schema_files import SchemaFile
from modkit.games.civ4.checks.schema_fixes import Children, adding, as_one, reordering
from modkit.model.findings import Finding, Severity, error, note, unreadable_file, warning
from modkit.storage.working_copy import parse_file
from modkit.xml.entries import XmlFile, XmlOrigin
from parsers.civ4 import xsd
from parsers.civ4.xdr import Declaration, Declarations
from parsers.xml import scanner
from parsers.xml.document import Element, child_named, children_of, tag_of, text_of
from parsers.xml.grouping import PathGroup, Shape, with_shapes
from parsers.xml.sliced_document import list_in
from schemas.fields import INT32_MAX, INT32_MIN, read_boolean, read_integer

_compiled = lru_cache(maxsize=4)(xsd.read_xsd)
_PLAIN = {"int": re.compile("-?[0-9]{1,9}"), "boolean": re.compile("[01]")}
_LEAST_FOLDED = 4
_REFUSES = "The game refuses the whole file."
_TYPE_NAMES = {"int": "a whole number", "boolean": "0 or 1"}

SCHEMA_MISSING = error(
    "schema-missing",
    "The schema {name} is in no layer. " + _REFUSES,
    "Copy it beside this file, or correct its name.",
)
UNDECLARED = error(
    "unknown-element", "The schema does not declare <{tag}>. " + _REFUSES, "{advice}"
)
UNDECLARED_ROOT = warning(
    "unknown-root",
    "The schema does not declare the root, <{tag}>. One of the game's own files gets away with "
    "that.",
    "{advice}",
)
MISSING = error(
    "missing-element",
    "<{parent}> needs <{expected}> {where}. " + _REFUSES,
    "Add {element} there. {more}",
)
MISORDERED = error(
    "misordered-element",
    "Expected <{expected}> here, not <{tag}>. " + _REFUSES,
    "Remove <{tag}>, or move it after the required elements.",
)
MISPLACED = error(
    "misordered-element", "<{tag}> is out of order. " + _REFUSES, "Move it to just {where}."
)
WRONG_TYPE = error(
    "wrong-type", "<{tag}> takes {wanted}, not '{value}'. " + _REFUSES, "Write {wanted}."
)
XSD_VIOLATION = error(
    "xsd-violation", "<{tag}>: {complaint} " + _REFUSES, "Make it agree with {name}."
)
TOO_LARGE = warning(
    "number-too-large",
    "{value} does not fit into 32 bits, so the game will not read that.",
    "Use a smaller number.",
)
EMPTY_VALUE = warning(
    "empty-value",
    "<{tag}> takes {wanted} but is empty. What the game does is unverified.",
    "Write a value.",
)
VALUE_IN_LIST = warning(
    "value-in-list",
    "<{tag}> holds only elements, so the game ignores the text '{value}' in it.",
    "Put it in an element of its own, or remove it.",
)
EXTRA = note(
    "extra-element",
    "<{parent}> does not list <{tag}> here, which the game tolerates.",
    "Declare it there, if it is meant.",
)


def faults(
    file: XmlFile, root: PathGroup, schema: SchemaFile, *, is_first: bool
) -> Iterator[Finding]:
    """In one slice of a file."""
    if is_first:
        yield from encoding_faults(file)
    if is_first and schema.name and schema.path is None:
        origin = XmlOrigin(file, file.document.root)
        yield flag(SCHEMA_MISSING, origin, file.source.path.name, name=schema.name)
    elif schema.path and schema.is_xsd:
        yield from _against_xsd(file, schema.path, schema.data)
    elif declarations := schema.declarations():
        yield from _against_xdr(file, root, declarations)


def judges_entries_alone(file: XmlFile, tag: str, schema: SchemaFile) -> bool:
    """The elements around the entries are sound, however many entries they hold."""
    declarations, root = schema.declarations(), file.document.root
    if not declarations:
        return not schema.is_xsd  # That can set limits on a whole file.
    holder = list_in(root, tag)
    outer = (XmlOrigin(file, element) for element in (root, holder))
    return (
        tag in declarations
        and not any(any(_element(origin, declarations)) for origin in outer)
        and all(
            child.repeats for child in declarations[tag_of(holder)].children if child.tag == tag
        )
    )


def folded(found: list[Finding], schema_name: str) -> Iterator[Finding]:
    """The same error all over a file has one cause, as a rule in the schema."""
    alike = defaultdict(list)
    for finding in found:
        if finding.severity is Severity.ERROR and (finding.key == MISSING.key or not finding.fix):
            alike[finding.message].append(finding)
    for finding in found:
        same = alike[finding.message]
        if len(same) < _LEAST_FOLDED:
            yield finding
        elif finding is not same[0]:
            yield replace(finding, is_hidden=True)
        else:
            fixes = [other.fix for other in same if other.fix]
            advice = f"This file has it {len(same):,} times, so look at {schema_name}."
            if fixes:
                advice += f" If that is right, the fix mends them all. {finding.advice}"
            yield replace(finding, advice=advice, fix=as_one(fixes))


def _against_xsd(file: XmlFile, path: Path, data: bytes) -> Iterator[Finding]:
    try:
        schema = parse_file(path, data, _compiled)
    except ModkitError as fault:
        yield unreadable_file(path, fault)
        return
    for element, complaint in xsd.violations(schema, file.document):
        origin = XmlOrigin(file, element)
        found = flag(XSD_VIOLATION, origin, _subject(origin), complaint=complaint, name=path.name)
        if complaint.startswith("Missing child"):
            yield _at_the_end(found, origin)
        elif complaint.startswith("Character content"):
            yield from (_at(found, origin, start) for start, _ in _stray_texts(origin))
        else:
            yield found


def _against_xdr(file: XmlFile, root: PathGroup, declarations: Declarations) -> list[Finding]:
    """Of elements that are alike, either all have a fault or none."""
    shapes: dict[str, set[Shape]] = defaultdict(set)
    for group in (root, *root.below()):
        tag = group.tag or tag_of(file.document.root)
        declaration = declarations.get(tag)
        for shape, example in _in_doubt(group, declaration):
            if declaration and _fits(shape, declaration, declarations):
                continue
            if any(_element(XmlOrigin(file, example), declarations)):
                shapes[tag].add(shape)
    faulty = [e for tag in shapes for e in with_shapes(file.document.root, tag, shapes[tag])]
    faulty.sort(key=file.document.index)
    return [found for e in faulty for found in _element(XmlOrigin(file, e), declarations)]


def _in_doubt(group: PathGroup, declaration: Declaration | None) -> Iterable[tuple[Shape, Element]]:
    """A quick look shows most to be sound."""
    if declaration is None:
        return group.examples()
    if declaration.data_type not in _TYPE_NAMES:
        return group.examples() if declaration.content == "eltOnly" else ()
    is_plain = _PLAIN[declaration.data_type].fullmatch
    leaves = cast(Collection[str], group.leaves)
    if not group.parents and None not in group.leaves and all(map(is_plain, leaves)):
        return ()
    return ((shape, example) for shape, example in group.examples() if not is_plain(shape[0]))


def _fits(shape: Shape, declaration: Declaration, declarations: Declarations) -> bool:
    """Whether a list has just the children that it should, which its tags alone can show."""
    (text, tags), position = shape, 0
    if text or declaration.data_type in _TYPE_NAMES:
        return False
    tags += ("",)
    for child in declaration.children:
        if child.tag and tags[position] == child.tag and child.tag in declarations:
            position += 1
            while child.repeats and tags[position] == child.tag:
                position += 1
        elif child.required:
            return False
    return position == len(tags) - 1


def _element(origin: XmlOrigin, declarations: Declarations) -> Iterator[Finding]:
    declaration = declarations.get(tag_of(origin.element))
    if declaration is None:
        yield from _undeclared(origin, declarations)
    elif declaration.data_type in _TYPE_NAMES:
        yield from _typed(origin, declaration.data_type)
    elif declaration.content == "eltOnly":
        for start, end in _stray_texts(origin) if text_of(origin.element) else ():
            value = " ".join(origin.document.text[start:end].split())[:60]
            fix = splice_fix(
                origin.file, [origin.document.splice(start, end, "")], is_certain=False
            )
            found = flag(VALUE_IN_LIST, origin, _subject(origin), fix, value=value)
            yield _at(found, origin, start)
        if declaration.is_ordered and (fault := _out_of_order(origin, declarations)):
            yield fault


def _subject(origin: XmlOrigin) -> str:
    element = origin.element
    owners = (text_of(child_named(e, "Type")) for e in (element, *element.iterancestors()))
    return f"{next(filter(None, owners), '')}/{tag_of(element)}"


def _undeclared(origin: XmlOrigin, declarations: Declarations) -> Iterator[Finding]:
    parent = origin.element.getparent()
    outer = None if parent is None else declarations.get(tag_of(parent))
    if parent is None or outer:  # What lies in an unknown element is no further fault.
        names = [child.tag for child in outer.children] if outer else declarations
        hint, fix = spelling_fix(origin, names, of_tag=True)
        advice = hint or "Remove it, or declare it in the schema."
        finding = UNDECLARED if outer else UNDECLARED_ROOT
        yield flag(finding, origin, _subject(origin), fix, advice=advice)


def _typed(origin: XmlOrigin, data_type: str) -> Iterator[Finding]:
    value, wanted = text_of(origin.element), _TYPE_NAMES[data_type]
    number = read_integer(value) if data_type == "int" else {"0": 0, "1": 1}.get(value)
    if not value:
        yield flag(EMPTY_VALUE, origin, _subject(origin), wanted=wanted)
    elif number is None:
        truth = read_boolean(value) if data_type == "boolean" else None
        fix = None if truth is None else value_fix(origin, str(int(truth)), is_certain=True)
        subject = f"{_subject(origin)}={value}"
        yield flag(WRONG_TYPE, origin, subject, fix, wanted=wanted, value=value[:60])
    elif not INT32_MIN <= number <= INT32_MAX:
        yield flag(TOO_LARGE, origin, _subject(origin), value=value)


def _out_of_order(origin: XmlOrigin, declarations: Declarations) -> Finding | None:
    """The first thing wrong with an element's children, where the parser would stop."""
    parent = tag_of(origin.element)
    wanted = declarations[parent].children
    names = [child.tag for child in wanted]
    # A misspelt tag has its own finding, and stands in here for the one that was meant.
    spelt = (
        (e, tag_of(e) if tag_of(e) in declarations else closest(tag_of(e), names))
        for e in children_of(origin.element)
    )
    children = [
        (element, tag)
        for element, tag in spelt
        if tag and (tag == tag_of(element) or child_named(origin.element, tag) is None)
    ]
    tags, position = [tag for _, tag in children], 0

    def child_at(number: int) -> XmlOrigin:
        return XmlOrigin(origin.file, children[number][0])

    for child in wanted:
        first = position
        while tags[position : position + 1] == [child.tag] and (child.repeats or position == first):
            position += 1
        if not child.required or position > first:
            continue
        if child.tag not in tags[position:]:
            return _missing(origin, children, position, child.tag, declarations)
        subject = f"{_subject(origin)}/{child.tag}"
        if set(tags) <= set(names) and len(set(tags)) == len(tags):
            stray, where, fix = reordering(origin.file, children, sorted(tags, key=names.index))
            return flag(MISPLACED, child_at(tags.index(stray)), subject, fix, where=where)
        return flag(MISORDERED, child_at(position), subject, expected=child.tag)
    if position < len(children) and tag_of(children[position][0]) in declarations:
        return flag(EXTRA, child_at(position), _subject(child_at(position)), parent=parent)
    return None


def _missing(
    parent: XmlOrigin, children: Children, position: int, expected: str, declarations: Declarations
) -> Finding:
    """On the line in front of which it has to go."""
    subject, (nodes, fix) = f"{_subject(parent)}/{expected}", adding(parent, children, declarations)
    neutral = next((node.text for node in nodes if node.tag == expected), "")
    others = [f"<{node.tag}>" for node in nodes if node.tag != expected]
    words = {
        "parent": tag_of(parent.element),
        "expected": expected,
        "where": f"after <{children[position - 1][1]}>" if position else "first",
        "element": f"<{expected}>{neutral}</{expected}>" if neutral else f"<{expected}>",
        "more": f"It also needs {listed(others)}." if others else "",
    }
    if position < len(children):
        return flag(MISSING, XmlOrigin(parent.file, children[position][0]), subject, fix, **words)
    return _at_the_end(flag(MISSING, parent, subject, fix, **words), parent)


def _stray_texts(origin: XmlOrigin) -> Iterator[tuple[int, int]]:
    """Where each stretch of text between an element's children starts and ends."""
    text, span = origin.document.text, origin.document.span(origin.element)
    start = span.inner_start
    while start < span.inner_end:
        child = min(next(scanner.start_tags(text, start), span.inner_end), span.inner_end)
        for first, last in scanner.text_runs(text, scanner.Span(start, start, child, child)):
            if (run := text[first:last]).strip():
                yield last - len(run.lstrip()), first + len(run.rstrip())
        start = scanner.element_span(text, child).end if child < span.inner_end else child


def _at_the_end(finding: Finding, origin: XmlOrigin) -> Finding:
    span = origin.document.span(origin.element)
    return finding if span.is_self_closing else _at(finding, origin, span.inner_end)


def _at(finding: Finding, origin: XmlOrigin, index: int) -> Finding:
    """At a character inside an element, which may lie far below its start tag."""
    line, column = origin.document.position(index)
    place = Place(origin.source.path, line, column=column)
    return replace(finding, place=place, source=origin.document.line_at(index))
