"""Nations that too few families will serve."""

from collections import defaultdict
from collections.abc import Iterator

from modkit.base.words import counted
from modkit.checks.xml.element_findings import flag
from modkit.games.oldworld.checks.catalogue import OldWorldCatalogue
from modkit.games.oldworld.data.merge import ID_FIELD, entry_elements
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.model.findings import Finding, warning
from modkit.model.nodes import Node
from modkit.xml.entries import XmlEntry, XmlOrigin, origin_of
from schemas.fields import read_boolean, read_integer

_NATIONS, _FAMILIES, _GLOBALS, _LIMIT = "nation", "family", "globalsint", "MAX_FAMILIES"

TOO_FEW_FAMILIES = warning(
    "too-few-families",
    "{nation} is in the <abNation> of {count}, but a player takes {wanted}. What the game then "
    "does is unverified.",
    "Add families for it, or lend it some through family-append.xml.",
)


def findings(mod: OldWorldCatalogue, stock: OldWorldCatalogue) -> Iterator[Finding]:
    data, kinds = mod.data, (_NATIONS, _FAMILIES, _GLOBALS)
    is_touched = any(map(mod.top_layer, kinds)) or data.removed
    if data.read_only() or not is_touched or any(data.table(kind).problems for kind in kinds):
        return
    limit, games_families = _limit(data), _families(stock.data)
    inherited = {nation.id for nation in _short_of_families(stock.data)}
    for nation, families in _short_of_families(data).items():
        lost = [family for family in games_families[nation.id] if family not in families]
        causes = () if nation.id in inherited else _causes(data, nation, lost)
        if blamed := next((origin for origin in causes if origin.source.is_own), None):
            count, wanted = counted(len(families), "family", "families"), read_integer(limit.text)
            words = {"nation": nation.id, "count": count, "wanted": wanted}
            yield flag(TOO_FEW_FAMILIES, blamed, nation.id, **words)


def _limit(data: OldWorldData) -> Node:
    """How many families a player takes."""
    entry = data.table(_GLOBALS).get(_LIMIT)
    return (entry.root.child("iValue") if entry else None) or Node("iValue")


def _families(data: OldWorldData) -> defaultdict[str, list[str]]:
    found = defaultdict(list)
    for family in data.table(_FAMILIES).entries:
        switches = {pair.key: pair.text_of("bValue") for pair in family.root.rows_of("abNation")}
        for nation in (nation for nation, switch in switches.items() if read_boolean(switch)):
            found[nation].append(family.id)
    return found


def _short_of_families(data: OldWorldData) -> dict[XmlEntry, list[str]]:
    families, wanted = _families(data), read_integer(_limit(data).text) or 0
    return {
        nation: families[nation.id]
        for nation in data.xml_entries(_NATIONS)
        if len(families[nation.id]) < wanted
        and not read_boolean(nation.root.text_of("bDisabled"))
        and read_boolean(nation.root.text_of("bPlayable")) is not False
    }


def _causes(data: OldWorldData, nation: XmlEntry, lost: list[str]) -> Iterator[XmlOrigin]:
    """The lines that may have left a nation short, the likeliest first."""
    yield nation.definitions[0].part(ID_FIELD)
    for family in filter(None, map(data.table(_FAMILIES).get, lost)):
        yield origin_of(family.root.child("abNation") or family.root)
    for file in data.load_all(data.removal_files)[0]:
        yield from (entry.part(ID_FIELD) for name, entry in entry_elements(file) if name in lost)
    yield from map(origin_of, filter(None, map(nation.root.child, ("bDisabled", "bPlayable"))))
    yield origin_of(_limit(data))
