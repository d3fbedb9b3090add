"""Values, with where they come from, and whole tables of them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from modkit.api import results
from modkit.api.inspecting import Listing, rows_in_words
from modkit.api.values import as_text, as_words, optional_text
from modkit.base.errors import ModkitError
from modkit.base.grouping import grouped_by
from modkit.model.address import Address
from modkit.model.columns import columns_of, typed, typed_cells_of
from modkit.model.labels import help_of, label_at, named_lists
from modkit.model.nodes import Node, plain
from modkit.model.paths import Location, locate, top_field
from modkit.model.tables import Entry, GameData
from modkit.xml.chain import chain

if TYPE_CHECKING:
    from modkit.workspace.plugins import Snapshot
    from modkit.workspace.workspace import Workspace


class Mod:
    """The tables of a mod or a save, to read. A plug-in's check is given one."""

    def __init__(self, source: "Workspace | Snapshot") -> None:
        self._source = source

    def kinds(self) -> list[str]:
        """The names of the tables, such as `UnitInfo` or `city`."""
        return [kind.name for kind in self._source.data.kinds()]

    def entries(self, kind: str) -> list[str]:
        """The identifiers of a kind's entries, in the game's order."""
        data = self._source.data
        return list(data.table(data.kind(as_text(kind, "kind")).name).positions)

    def rows(
        self,
        kind: str,
        *,
        sort: str | None = None,
        descending: bool = False,
        words: bool = False,
        where: str | None = None,
        columns: Iterable[str] = (),
    ) -> list[results.Row]:
        """A table for `pandas.DataFrame`: each entry's `id`, `name` and fields, None if omitted.

        Numbers are numbers, and each key is a path that `set` takes. With `words`, all is text
        for people instead: a choice by its label, and a list in one cell. `sort` takes a column
        or `name`, `where` a filter such as `iCost>0`, and `columns` may name derived ones.
        """
        listing = Listing(
            as_text(kind, "kind"),
            optional_text(sort, "sort"),
            descending,
            optional_text(where, "where"),
            as_words(columns, "columns"),
        )
        return (rows_in_words if words else _typed_rows)(self._source.data, listing)

    def get(self, entry: str, field: str | None = "") -> results.Value:
        """The value in effect, with its file and line. Without a field, the whole entry."""
        address = self._address(entry, "" if field is None else field)
        data = self._source.data
        found = data.entry(address)
        location = locate(found.root, data.spec(found), address.field)
        spec, node = location.spec, location.node
        return {
            "kind": address.kind,
            "entry": address.entry,
            "name": data.name(found) or None,
            "field": address.field or None,
            "value": _plain(location),
            "label": spec.choices.get(node.text) if node else None,
            "meaning": spec.meaning((node.text if node else "") or spec.default) or None,
            "default": None if spec.is_group else spec.default,
            "baseline_value": _baseline_value(self._source.baseline, address),
            "title": label_at(data, location) if location.specs else None,
            "help": help_of(location.specs) or None,
            "unit": spec.unit.describe("") if spec.unit else None,
            "special": dict(spec.special),
            "row_names": dict(named_lists(data, spec, node)),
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
                for link in chain(data, address)
            ],
        }

    def _address(self, entry: str, field: str = "") -> Address:
        return self._source.data.address_of(as_text(entry, "entry"), as_text(field, "field"))


def origin_of(node: Node | None) -> results.Origin:
    origin = node.origin if node else None
    place = origin.place if origin else None
    return {
        "file": str(place.file) if place else None,
        "line": place.line if place else None,
        "offset": place.offset if place else None,
        "layer": (origin.layer_name if origin else "") or None,
    }


def _typed_rows(data: GameData, listing: Listing) -> list[results.Row]:
    """For programs: the columns of an exported table, with numbers as numbers."""
    found, chosen = data.kind(listing.kind), listing.chosen(data)
    paths = columns_of(data, found)
    if chosen:
        under = grouped_by(paths, top_field)
        paths = [path for column in chosen for path in under.get(column.name, [column.name])]
    omitted = dict.fromkeys(["id", "name", *paths])

    def row(entry: Entry) -> results.Row:
        cells = typed_cells_of(data, entry)
        cells.pop(found.id_field or "", None)
        if chosen:
            cells = {path: cells[path] for path in paths if path in cells}
            derived = ((c, c.words(entry)) for c in chosen if c.is_derived)
            cells |= {c.name: typed(text, c.spec) for c, text in derived if text}
        return omitted | {"name": data.name(entry)} | cells | {"id": entry.id}

    return [row(entry) for entry in listing.entries(data)]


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
