"""Entries that a side renamed. Each version is given the name that wins before they are merged."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from modkit.merge.conflicts import Conflict, Resolver, Side, ThreeWay
from modkit.merge.folders import ModFile
from modkit.merge.rules import MergeRules
from modkit.model.uses import naming
from modkit.storage.contents import Contents
from modkit.xml.comparing.renames import followed_renames
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry
from parsers.errors import ParseError
from parsers.text import searchable
from parsers.xml.document import decode_xml

Names = dict[str, str]
"""What each identifier becomes."""
IDENTIFIER = "(identifier)"
_XML_VALUE = re.compile(r"""<!--.*?-->|[>"]\s*+([^<>"]*[^<>"\s])""", re.DOTALL)
_QUOTED_OR_ASSIGNED = re.compile(
    r"""(?<=["'])\w+(?=["'])|(?<=Type=)\w+|(?<=\w=)\w+(?=,|\s*$)""", re.M
)


def find_renames(data: ThreeWay[XmlData], kind: str, rules: MergeRules) -> Iterator[Conflict]:
    """Each in the form of the conflict that it may be. Its values are the three identifiers."""
    found: dict[XmlEntry, dict[Side, XmlEntry]] = defaultdict(dict)
    for side in Side:
        old, new = data.original, data.of(side)
        for was, now in followed_renames(old, new, kind, has_order=rules.has_order(kind)):
            # A use does not say of which table it is, so either name must be in no other.
            if not (new.defining_entry(was.id) or old.defining_entry(now.id)):
                found[was][side] = now
    for was, entries in found.items():
        kept = {side: was.id if data.of(side).table(kind).get(was.id) else None for side in Side}
        ids = kept | {side: entry.id for side, entry in entries.items()}
        # If the other side has an entry of its own by the new name, the two are a conflict.
        if not any(
            data.of(side.other).table(kind).get(entry.id) and ids[side.other] != entry.id
            for side, entry in entries.items()
        ):
            source = next(iter(entries.values())).definitions[-1].source
            name = "/".join(source.path.parts[len(source.layer.mod_folder.parts) :])
            values = ThreeWay(was.id, ids[Side.MINE], ids[Side.THEIRS])
            yield Conflict(name, was.id, IDENTIFIER, values, values.each(lambda own: own or ""))


def settled_names(renames: Collection[Conflict], resolver: Resolver) -> ThreeWay[Names]:
    """What has to be renamed in each version. One answer settles an entry and all its uses."""
    names: ThreeWay[Names] = ThreeWay({}, {}, {})
    for rename in renames:
        ids, old = rename.values, rename.entry
        final = ids.of(ids.winner or resolver.resolve(rename))
        if final and None in ids:
            continue  # The renamed entry stays, as one that the side has added.
        for version, own in zip(names, ids, strict=True):
            if own and own != (final or old):
                version[own] = final or old
    return names


def with_names(file: ModFile, names: ThreeWay[Names], code_page: str) -> ThreeWay[Contents] | None:
    """None if that changes nothing."""
    contents = file.in_memory
    if contents is None:
        return None
    is_xml = file.name.lower().endswith(".xml")
    if not is_xml:
        # A script that names the old identifier even where it was renamed means to.
        renamers = [
            (searchable(data or b""), own) for data, own in zip(contents, names, strict=True)
        ]
        meant = {
            old
            for old in names.original
            if any(old not in own and old.encode() in data for data, own in renamers)
        }
        names = names.each(lambda own: {old: new for old, new in own.items() if old not in meant})
    pairs = zip(contents, names, strict=True)
    renamed = ThreeWay(*(_renamed(data, own, code_page, is_xml=is_xml) for data, own in pairs))
    return None if renamed == contents else renamed


def _use_of(entry_id: str) -> re.Pattern[str]:
    """Plot art also has `!NAME` and `goal:NAME`."""
    return re.compile(rf"{naming(entry_id).pattern}|(?<=[!:]){re.escape(entry_id)}(?=,|$)")


def _renamed(data: Contents, names: Mapping[str, str], code_page: str, *, is_xml: bool) -> Contents:
    if not data or not names:
        return data
    try:
        text, encoding = decode_xml(data, code_page)
    except ParseError:
        return data
    any_name, pattern_for = re.compile("|".join(map(re.escape, names))), cache(_use_of)
    if not any_name.search(text):
        return data

    def in_value(match: re.Match[str]) -> str:
        value = match[1]
        if not value or not any_name.search(value):
            return match[0]
        for old in names.keys() & {value, *re.findall(r"\w+", value)}:
            value = pattern_for(old).sub(names[old].replace("\\", r"\\"), value)
        return match[0].removesuffix(match[1]) + value

    if is_xml:
        text = _XML_VALUE.sub(in_value, text)
    else:
        text = _QUOTED_OR_ASSIGNED.sub(lambda word: names.get(word[0], word[0]), text)
    return encoding.mark + encoding.encode(text)
