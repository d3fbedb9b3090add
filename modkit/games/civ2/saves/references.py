"""Where a scenario's rules and events name a tribe, a city or a row of RULES.TXT."""

import re
from collections.abc import Iterator

from modkit.base.errors import ModkitError, Place
from modkit.games.civ2.data.event_fields import DERIVED, EventOrigin
from modkit.games.civ2.data.saved_game import Civ2Data
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.paths import path_to
from modkit.model.tables import Entry
from modkit.model.uses import Use
from parsers.civ2.text_file import folded
from schemas.civ2.events import NAMED_KINDS, NAMING_PARAMETERS, NUMBERED_KINDS
from schemas.civ2.names import ADVANCE_CODES, TERRAIN_CODES
from schemas.civ2.rules_columns import PREREQUISITE_COLUMNS, TABLES, TERRAIN_CHANGE_COLUMNS
from schemas.fields import read_integer

_BY_NUMBER = {
    ("unit", "type"): "unit_type",
    ("unit", "owner"): "tribe",
    ("unit", "home_city"): "city",
    ("city", "owner"): "tribe",
    ("wonder", "city"): "city",
    ("tribe", "researching"): "advance",
    ("scenario", "protagonist"): "tribe",
    ("event", "technology"): "advance",
}


def entry_called(data: Civ2Data, reference: str) -> Entry | None:
    """By its name in the game, as in `Caravel` or `unit_type:Caravel`."""
    prefix, _, rest = reference.partition(":")
    kinds = [kind.name for kind in data.kinds() if kind.name_field]
    kinds, name = ([prefix], rest) if prefix in kinds else (kinds, reference)
    entries = (entry for kind in kinds for entry in data.table(kind).entries)
    found = [entry for entry in entries if data.name(entry).lower() == name.lower() != ""]
    if len(found) > 1:
        ids = ", ".join(entry.id for entry in found)
        raise ModkitError(f"several entries are called {name}. Say which: {ids}", data.place)
    return found[0] if found else None


def entry_named(data: Civ2Data, kind: str, field: str, text: str) -> Address | None:
    """What a field's number, code or name stands for."""
    number: int | None = None
    if field in PREREQUISITE_COLUMNS and text in ADVANCE_CODES:
        target, number = "advance", ADVANCE_CODES.index(text)
    elif field in TERRAIN_CHANGE_COLUMNS and text in TERRAIN_CODES:
        target, number = kind, TERRAIN_CODES.index(text)
    elif target := _BY_NUMBER.get((kind, field), ""):
        number = read_integer(text)
    elif kind == "event":
        target = next((named for named, its in NAMING_PARAMETERS.items() if field in its), "")
        number = data.save.number_named(target, text) if target else None
    address = Address(target, f"{target}:{number}")
    return address if number is not None and data.lookup(address) else None


def uses(data: Civ2Data, entry_id: str) -> list[Use]:
    kind, _, rest = entry_id.partition(":")
    if not rest.isdecimal():
        return []
    return [*_in_rules(data, kind, int(rest)), *_in_events(data, kind, int(rest))]


def mentions(data: Civ2Data, entry_id: str) -> list[Place]:
    """The lines that spell its name: in messages and comments, scripts and spare event files."""
    entry, texts = data.find(entry_id), data.save.text_files
    if not (data.kind(entry.kind).name_field and (name := data.name(entry))):
        return []
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
    files = {found.path: found.file.lines for found in filter(None, [texts.events])}
    files |= {path: texts.lines_of(path) for path in texts.other_events}
    lines = ((path, line) for path, lines in files.items() for line in lines)
    return [Place(path, line.line) for path, line in lines if word.search(line.text)]


def _in_rules(data: Civ2Data, kind: str, number: int) -> Iterator[Use]:
    """Rows name an advance or a terrain by the code of its position."""
    is_terrain = kind.startswith("terrain")
    if not (is_terrain or kind == "advance"):
        return
    code = (TERRAIN_CODES if is_terrain else ADVANCE_CODES)[number : number + 1]
    columns = TERRAIN_CHANGE_COLUMNS if is_terrain else PREREQUISITE_COLUMNS
    for user in [kind] if is_terrain else [name for name, _, _ in TABLES.values()]:
        for entry in data.table(user).entries:
            for index, node in enumerate(entry.root.children):
                if node.tag in columns and node.text in code:
                    yield Use(entry.address._replace(field=node.tag), node, (index,))


def _in_events(data: Civ2Data, kind: str, number: int) -> Iterator[Use]:
    save = data.save

    def names_it(node: Node) -> bool:
        origin = node.origin
        if not (isinstance(origin, EventOrigin) and origin.clause and origin.value):
            return False
        holds = origin.clause.word.by_name[origin.value.name].holds
        if NAMED_KINDS.get(holds) != kind:
            return NUMBERED_KINDS.get(holds) == kind and node.text == str(number)
        if kind == "city":  # Any city of the name fires the event.
            return folded(node.text) == folded(save.city_names[number])
        return save.number_named(kind, node.text) == number

    for entry in data.table("event").entries:
        for indexes, node in entry.root.leaves():
            if node.tag not in DERIVED and names_it(node):
                yield Use(entry.address._replace(field=path_to(entry.root, indexes)), node, indexes)
