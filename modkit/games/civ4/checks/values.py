"""Values that the schema allows and the game cannot use: -2 for -1, or no class at all."""

from collections.abc import Iterator, Sequence

from modkit.checks.xml.element_findings import flag, value_fix
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.checks.defines import define_value
from modkit.games.civ4.data.entries import written_id
from modkit.model.findings import Finding, warning
from modkit.xml.entries import XmlFile, XmlOrigin, origin_of
from modkit.xml.index import Definition
from parsers.civ4.xdr import Declarations
from parsers.xml.document import Element, child_named, tag_of, text_of
from parsers.xml.grouping import PathGroup
from schemas.civ4.availability import UNITS
from schemas.civ4.needed import NEEDED_REFERENCES, TEMPLATE_SUFFIX
from schemas.civ4.numbers import DEFINES, Scale, field_scale
from schemas.fields import read_integer

_NUKE_RANGE = "iNukeRange"

BELOW_MINUS_ONE = warning(
    "below-minus-one",
    "{name} has {value} in <{tag}>. Only -1 means '{meaning}': the game takes {value} for an "
    "amount.",
    "Write -1, or a number from {least} up.",
)
NUCLEAR = warning(
    "nuclear-by-mistake",
    "{name} has 0 in <{tag}>, which makes it a nuclear weapon: nobody can train it until nukes "
    "are allowed. Its role, {role}, suggests that it is none.",
    "Write -1 for an ordinary unit.",
)
NOT_SET = warning("reference-not-set", "{name} has no {needed}. {result}.", "Set <{needed}>.")


def faults_in(
    file: XmlFile,
    kind: str,
    entries: Sequence[Element],
    holders: Sequence[PathGroup],
    declarations: Declarations,
) -> tuple[tuple[int, Finding], ...]:
    """In one slice of a file, each with the number of its entry there."""
    groups = [group for holder in holders for group in holder.inner.values()]
    below = {
        group.tag: scale
        for group in groups
        if "-" in "".join(filter(None, group.leaves))
        and (scale := field_scale(kind, group.tags[-2], group.tag)).has_only_minus_one
        and any(map(_is_below, group.texts()))
    }
    needed = {
        path: result
        for path, result in NEEDED_REFERENCES.get(kind, {}).items()
        if any(_may_have_gap(holder, path, declarations) for holder in holders)
    }
    found = [*_nuclear(file, entries, groups)]
    for number, entry in enumerate(entries) if below or needed else ():
        for tag, scale in below.items():
            for element in entry.iterchildren("{*}" + tag):
                if _is_below(text_of(element)):
                    name = written_id(kind, entry)
                    found.append((number, _below(XmlOrigin(file, element), name, scale)))
        for path, result in needed.items():
            if (gap := _gap(entry, path, declarations)) is not None:
                name, tag = written_id(kind, entry), path.rpartition("/")[2]
                words = {"name": name, "needed": tag, "result": result}
                fault = flag(NOT_SET, XmlOrigin(file, gap), f"{name}/{tag}", **words)
                found += [] if name.endswith(TEMPLATE_SUFFIX) else [(number, fault)]
    return tuple(found)


def findings(mod: Civ4Catalogue) -> Iterator[Finding]:
    for kind in mod.data.assets.table_files:
        yield from _in_effect(mod, kind)
    for name, scale in DEFINES.items():
        value = define_value(mod.data, name) if scale.has_only_minus_one else None
        if value and _is_below(value.text):
            yield _below(origin_of(value), name, scale)


def _in_effect(mod: Civ4Catalogue, kind: str) -> Iterator[Finding]:
    """A later definition replaces an entry, or else fills in what the earlier ones left."""
    faults: dict[Definition, dict[str, Finding]] = {}
    for part in mod.slices(kind):
        for number, fault in part.digest.faults:
            definition = Definition(part.source, part.first + number)
            faults.setdefault(definition, {})[fault.subject] = fault
    for definition, found in faults.items():
        index = mod.index(kind)
        name = index.owners[definition.source][definition.number]
        every = index.repeats.get(name, [definition])
        if name not in index.ids or definition != every[-1]:
            continue
        earlier = every[:-1] if mod.data.assets.merges(kind) else ()
        for subject, fault in found.items():
            if fault.key != NOT_SET.key or all(subject in faults.get(d, ()) for d in earlier):
                yield fault


def _nuclear(
    file: XmlFile, entries: Sequence[Element], groups: Sequence[PathGroup]
) -> Iterator[tuple[int, Finding]]:
    if any(group.tag == _NUKE_RANGE and "0" in group.texts() for group in groups):
        for number, entry in enumerate(entries):
            blast = XmlOrigin(file, entry).part(_NUKE_RANGE)
            role, domain = (text_of(child_named(entry, tag)) for tag in ("DefaultUnitAI", "Domain"))
            is_plain = role not in ("", "UNITAI_ICBM") and domain in ("DOMAIN_LAND", "DOMAIN_SEA")
            if text_of(blast.element) == "0" and is_plain:
                name, fix = written_id(UNITS, entry), value_fix(blast, "-1", is_certain=False)
                yield number, flag(NUCLEAR, blast, name, fix, name=name, role=role, value=0)


def _is_below(text: str) -> bool:
    return text[:1] == "-" and (read_integer(text) or 0) < -1


def _below(origin: XmlOrigin, name: str, scale: Scale) -> Finding:
    fix, value = value_fix(origin, "-1", is_certain=False), text_of(origin.element)
    words = {"name": name, "value": value, "meaning": scale.special["-1"], "least": scale.least}
    return flag(BELOW_MINUS_ONE, origin, f"{name}/{tag_of(origin.element)}", fix, **words)


def _may_have_gap(group: PathGroup, path: str, declarations: Declarations) -> bool:
    """As `_gap`, for all the entries at once."""
    for tag in path.split("/"):
        is_omitted = group.leaves or any(tag not in tags for _, tags in group.parents)
        if is_omitted and _is_optional(tag, group.tag, declarations):
            return True
        if not (inner := group.child(tag)):
            return False
        group = inner
    return bool(group.parents) or any((text or "").strip() in ("", "NONE") for text in group.leaves)


def _is_optional(tag: str, parent: str, declarations: Declarations) -> bool:
    children = declarations[parent].children if parent in declarations else ()
    return any(child.tag == tag and not child.required for child in children)


def _gap(entry: Element, path: str, declarations: Declarations) -> Element | None:
    """The element that is empty, or that omits the rest. A required one has its own finding."""
    element = entry
    for tag in path.split("/"):
        if (child := child_named(element, tag)) is None:
            return element if _is_optional(tag, tag_of(element), declarations) else None
        element = child
    return element if text_of(element) in ("", "NONE") else None
