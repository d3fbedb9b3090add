"""Finding the fields that name other entries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from modkit.checks.xml.element_findings import ElementPlace, place_of, suggested_fix
from modkit.checks.xml.spelling import Suggestion
from modkit.games.civ4.data.dll_reading.lookups import Lookups, lookup_at
from modkit.games.civ4.data.entries import entry_tag_of
from modkit.games.civ4.data.indexing import Owners
from modkit.model.findings import Fix
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.index import IdOverrides, packed
from modkit.xml.layers import Owner
from parsers.xml.document import has_children, tag_of, text_of
from parsers.xml.grouping import PathGroup
from schemas.civ4.editions import Targets
from schemas.civ4.references import AUDIO_KINDS, field_target
from schemas.civ4.tables import TEXT
from schemas.fields import ValueType, type_by_prefix

Wanted = Mapping[tuple[str, str], Suggestion | None]
"""Names, each after the kind that it should be of, with what it may have been meant as."""


class Use(NamedTuple):
    """A field that names an entry, with all that a finding about it needs."""

    at: ElementPlace
    target: str
    name: str
    subject: str
    kind: str
    tags: tuple[str, str]
    """The field's own, and its parent's."""
    is_inherited: bool
    hint: str
    fix: Fix | None


def names_at(
    groups: Iterable[PathGroup], kind: str, targets: Targets
) -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
    """By the kind that they should be of: the names, and the tags that they stand in."""
    names: dict[str, dict[str, None]] = defaultdict(dict)
    tags: dict[str, set[str]] = defaultdict(set)
    for group in groups:
        if (
            "".join(filter(None, group.leaves)).replace("-", "").isdigit()
            and group.tag[0].islower()
        ):
            continue  # Most fields hold only numbers.
        for target, found in _names(
            kind, group.tags[-2], group.tag, group.texts(), targets
        ).items():
            names[target] |= dict.fromkeys(found)
            tags[target].add(group.tag)
    return (
        {target: packed(found) for target, found in names.items()},
        {target: tuple(sorted(found)) for target, found in tags.items()},
    )


def targets_in(fields: Iterable[PathGroup], lookups: Lookups) -> Targets:
    """What a mod's C++ says of the tags in some fields, where a tag and its parent tell that."""
    found: dict[tuple[str, str], set[str | None]] = defaultdict(set)
    for field in fields:
        groups = [field, *field.below()]
        firsts = {(*group.tags, rows[0]) for group in groups for _, rows in group.parents}
        for group in groups:
            if group.texts() and type_by_prefix(group.tag) is ValueType.TEXT:
                path = group.tags[len(field.tags) - 1 :]
                lookup = lookup_at(lookups, path, is_first=group.tags in firsts)
                found[group.tags[-2], group.tag].add(lookup.kind if lookup else None)
    return {tags: kind for tags, (kind, *others) in found.items() if kind and not others}


def uses_in(
    file: XmlFile,
    first: int,
    kind: str,
    overrides: IdOverrides,
    tags: Iterable[str],
    wanted: Wanted,
    targets: Targets,
) -> list[Use]:
    found, owners, names = [], Owners(file, kind, overrides, first), {name for _, name in wanted}
    for element in file.document.root.iter(*("{*}" + tag for tag in tags)):
        text = text_of(element)
        if not (text in names or "," in text) or has_children(element):
            continue
        origin, entry_id = XmlOrigin(file, element), owners.of(element)
        tag, parent = _tags(origin)
        for target, named in _names(kind, parent, tag, [text], targets).items() if entry_id else ():
            for name in (name for name in named if (target, name) in wanted):
                subject = f"{entry_id}/{tag}={name}"
                found.append(use_at(origin, target, name, subject, kind, wanted[target, name]))
    return found


def use_at(
    origin: XmlOrigin, target: str, name: str, subject: str, kind: str, meant: Suggestion | None
) -> Use:
    hint, fix = suggested_fix(origin, meant if text_of(origin.element) == name else None)
    is_inherited = origin.source.layer.owner is Owner.GAME
    at = place_of(origin, of_value=True)
    return Use(at, target, name, subject, kind, _tags(origin), is_inherited, hint, fix)


def _tags(origin: XmlOrigin) -> tuple[str, str]:
    parent = origin.element.getparent()
    return tag_of(origin.element), "" if parent is None else tag_of(parent)


def _names(
    kind: str, parent: str, tag: str, texts: Iterable[str], targets: Targets
) -> Mapping[str, list[str]]:
    """What the values of one field name, by the kind that they should be of."""
    names = [text for text in texts if text not in ("", "NONE")]
    if tag[0].islower():
        names = [name for name in names if name[0].isalpha()]  # The others are numbers.
    if not names:
        return {}
    declared = targets.get((parent, tag), field_target(entry_tag_of(kind), parent, tag))
    if declared and declared != TEXT:
        if tag == "SeeInvisible":
            names = [name.strip() for text in names for name in text.split(",")]
        return {declared: names}
    found = defaultdict(list)
    for name in names:
        if target := TEXT if name.startswith("TXT_KEY") else AUDIO_KINDS.get(name[:5]):
            found[target].append(name)
    return found
