"""Searches and comparisons as lists whose rows lead somewhere. They take seconds on a large mod."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import Place
from modkit.diff.effects.search import find_effects
from modkit.diff.versions import ModDiff, compared_with
from modkit.model.address import Address
from modkit.model.comparison import Difference
from modkit.model.matches import Match, as_comment
from modkit.model.paths import path_to
from modkit.workspace.searching import search
from modkit.workspace.selection import nearest
from modkit.workspace.workspace import Workspace
from modkit.xml.tag_search import search_tags

ROWS_AT_ONCE = 500
TAGS = "Tags"


class Row(NamedTuple):
    """One line of a list, and where it leads."""

    cells: tuple[str, ...]
    target: Address | Place | None = None


class Listing(NamedTuple):
    """A list, or more rows for the one that already has this title."""

    title: str
    headings: tuple[str, ...]
    rows: Sequence[Row]


def shown_address(workspace: Workspace, address: Address) -> Address:
    """A row's target as the form spells it, which is by number and not by key."""
    address = nearest(workspace, address)
    if address.field and (location := workspace.locate(address)).exists:
        return address._replace(field=path_to(location.root, location.indexes))
    return address


def search_listings(workspace: Workspace, text: str) -> Iterator[Listing]:
    def row(match: Match) -> Row:
        _, entry, field = match.address or ("", "", "")
        excerpt = match.excerpt(text)
        excerpt = as_comment(excerpt, match.place.file.name) if match.is_comment else excerpt
        # The form shows only the comments that stand beside a field.
        target = match.address if match.address and (field or not match.is_comment) else match.place
        place = " in ".join(filter(None, [match.place.short, match.layer]))
        return Row((entry, field, place, excerpt), target)

    headings = ("Entry", "Field", "File", "Text")
    yield Listing("Matches", headings, [])
    for file in search(workspace, text):
        yield from _in_parts(Listing("Matches", headings, [*map(row, file.matches)]))
        if file.warning:
            yield _warnings([file.warning])
    tags = [
        Row((tag, kind or "its declaration", f"{place.short} in {layer}"), place)
        for tag, kind, place, layer in search_tags(workspace.data, text)
    ]
    if tags:
        yield from _in_parts(Listing(TAGS, ("Tag", "Table", "File"), tags))


def comparison_listings(workspace: Workspace, earlier: Path | str | None) -> Iterator[Listing]:
    """From another folder, a git revision or else the game, to this mod as it now is."""
    compared = compared_with(workspace, earlier)
    for make in COMPARISON_LISTS:
        yield from _in_parts(make(compared))
    if compared.comparison.warnings:
        yield _warnings(compared.comparison.warnings)


def _in_parts(listing: Listing) -> Iterator[Listing]:
    """Each is small enough for the window to take in between two frames."""
    for start in range(0, len(listing.rows) or 1, ROWS_AT_ONCE):
        yield listing._replace(rows=listing.rows[start : start + ROWS_AT_ONCE])


def _changes(compared: ModDiff) -> Listing:
    def row(change: Difference) -> Row:
        cells = (change.entry, change.field, change.text.partition(": ")[2])
        return Row(cells, _target(compared, change))

    return Listing(
        "Changes", ("Entry", "Field", "Change"), [*map(row, compared.comparison.changes)]
    )


def _target(compared: ModDiff, change: Difference) -> Address:
    address = compared.address(change)
    is_gone = not change.field and change.new is None
    return Address(address.kind) if is_gone else address


def _effects(compared: ModDiff) -> Listing:
    found, caveats = find_effects(compared)
    rows = [
        Row((f"{effect.text}\n      {effect.reason}",), _target(compared, effect.causes[0]))
        for effect in found
    ]
    return Listing("Effects", (" ".join(["What changes in play.", *caveats]),), rows)


def _saves(compared: ModDiff) -> Listing:
    risks = compared.comparison.saves
    rows = [Row((risk.text,), Address(risk.kind, risk.entries[0])) for risk in risks]
    return Listing("Existing saves", ("What happens to them",), rows)


def _other_files(compared: ModDiff) -> Listing:
    rows = [Row(cells) for cells in compared.comparison.other_files.items()]
    return Listing("Other files", ("File", "Change"), rows)


def _warnings(warnings: Sequence[str]) -> Listing:
    return Listing("Left out", ("Why",), [Row((warning,)) for warning in warnings])


COMPARISON_LISTS: list[Callable[[ModDiff], Listing]] = [_changes, _other_files, _saves, _effects]
"""Each is a tab of the window's comparison."""
