"""Finding a cloned technology a place in the tree, where it would cover its model."""

from itertools import count

from modkit.edits.xml.mod_editor import AnyModEditor
from modkit.model.address import Address
from modkit.model.tables import Entry
from schemas.content import TechGrid
from schemas.fields import read_boolean, read_integer


def move_to_free_cell(editor: AnyModEditor, added: Address) -> None:
    """The nearest row of its column, or of the first later one that has room.

    No row is added, since the screen does not scroll down. A later column keeps it behind its
    prerequisites.
    """
    grid = editor.content_rules.tech_grid
    start = cell_of(grid, editor.data.entry(added)) if added.kind == grid.kind else None
    if start is None:
        return
    others = (entry for entry in editor.data.table(grid.kind).entries if entry.id != added.entry)
    taken = [cell for entry in others if (cell := cell_of(grid, entry))]
    covered = {(x, y + d) for x, y in taken for d in range(1 - grid.box_height, grid.box_height)}
    last_row = max(y for _, y in (start, *taken))
    rows = sorted(range(grid.first, last_row + 1), key=lambda y: (abs(y - start[1]), -y))
    free = next((x, y) for x in count(start[0]) for y in rows if (x, y) not in covered)
    for field, old, new in zip((grid.column, grid.row), start, free, strict=True):
        if new != old:
            editor.set_field(added._replace(field=field), str(new))


def cell_of(grid: TechGrid, tech: Entry) -> tuple[int, int] | None:
    """None for one that is not drawn."""
    x, y = (read_integer(tech.root.text_of(tag) or "0") for tag in (grid.column, grid.row))
    if x is None or y is None or min(x, y) < grid.first:
        return None
    return None if read_boolean(tech.root.text_of(grid.hidden)) else (x, y)
