"""Values, with where they come from, and whole tables of them."""

from typing import Any

from modkit.api import results
from modkit.api.inspecting import sorted_entries
from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.model.columns import columns_of, typed_cells_of
from modkit.model.nodes import Node, plain
from modkit.model.paths import Location, locate
from modkit.model.tables import Entry, GameData
from modkit.workspace.workspace import Workspace
from modkit.xml.chain import chain


def origin_of(node: Node | None) -> results.Origin:
    origin = node.origin if node else None
    place = origin.place if origin else None
    return {
        "file": str(place.file) if place else None,
        "line": place.line if place else None,
        "offset": place.offset if place else None,
        "layer": (origin.layer_name if origin else "") or None,
    }


def value_at(workspace: Workspace, address: Address) -> results.Value:
    location = workspace.locate(address)
    spec, node = location.spec, location.node
    return {
        "kind": address.kind,
        "entry": address.entry,
        "name": workspace.data.name(workspace.data.entry(address)) or None,
        "field": address.field or None,
        "value": _plain(location),
        "label": spec.choices.get(node.text) if node else None,
        "meaning": spec.meaning((node.text if node else "") or spec.default) or None,
        "default": None if spec.is_group else spec.default,
        "baseline_value": _baseline_value(workspace.baseline, address),
        **origin_of(node),
        "layers": [
            {
                "layer": link.origin.layer_name,
                "file": str(link.place.file),
                "line": link.place.line,
                "value": plain(link.node, spec) if link.node else None,
                "role": link.role.value,
                "hidden": link.is_hidden,
                "in_effect": link.is_in_effect,
            }
            for link in chain(workspace.data, address)
        ],
    }


def typed_rows(
    data: GameData, kind: str, sort: str | None = None, descending: bool = False
) -> list[results.Row]:
    """For programs: the columns of an exported table, with numbers as numbers."""
    found = data.kind(kind)
    omitted = dict.fromkeys(["id", "name", *columns_of(data, found)])

    def row(entry: Entry) -> results.Row:
        cells = typed_cells_of(data, entry)
        cells.pop(found.id_field or "", None)
        return omitted | {"name": data.name(entry)} | cells | {"id": entry.id}

    return [row(entry) for entry in sorted_entries(data, found.name, sort, descending)]


def _plain(location: Location) -> Any:
    return plain(location.node, location.spec) if location.node else None


def _baseline_value(baseline: GameData, address: Address) -> Any:
    entry = baseline.lookup(address)
    if entry is None:
        return None
    try:
        return _plain(locate(entry.root, baseline.spec(entry), address.field))
    except ModkitError:
        return None
