"""The technology tree as it is written, and moving and linking its boxes. Each is one undo step."""

from collections.abc import Iterator

from modkit.base.cycles import cycle_through
from modkit.base.errors import ModkitError
from modkit.edits import field_edits
from modkit.edits.tech_grid import cell_of
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.paths import step_name
from modkit.model.table_columns import NO_ENTRY
from modkit.model.tables import Entry, GameData
from modkit.rules.graph import Box, Graph
from modkit.workspace.workspace import Workspace
from schemas.fields import read_boolean, read_integer
from schemas.table_rules import PrerequisiteList, TreeRules


def tree_rules(data: GameData) -> TreeRules:
    if data.table_rules.tree is None:
        raise ModkitError("this has no technology tree that can be edited")
    return data.table_rules.tree


def tree_graph(data: GameData) -> Graph:
    """With the costs as written. What a switch hides from the tree has no box."""
    rules = tree_rules(data)
    grid, boxes, costs = rules.grid, {}, {}
    for tech in data.table(grid.kind).entries:
        if read_boolean(tech.root.text_of(grid.hidden)):
            continue
        x, y, costs[tech.id] = (
            read_integer(tech.root.text_of(tag)) or 0 for tag in (grid.column, grid.row, rules.cost)
        )
        needs = {each.needs_all: tuple(prerequisites(tech, each)) for each in rules.lists}
        all_of, one_of = needs.get(True, ()), needs.get(False, ())
        boxes[tech.id] = Box(x, y / grid.box_height, all_of, one_of, min(x, y) >= grid.first)
    labels = {name: tech_name(data, name) for name in boxes}
    return Graph(grid.kind, rules.cost, boxes, labels, costs, (), "")


def tech_name(data: GameData, tech: str) -> str:
    return data.name_of(tree_rules(data).grid.kind, tech) or tech


def prerequisites(tech: Entry, within: PrerequisiteList) -> Iterator[str]:
    return filter(None, map(_named_in, tech.root.rows_of(within.field)))


def move_tech(workspace: Workspace, tech: str, column: int, row: int) -> None:
    data = workspace.data
    grid, name = tree_rules(data).grid, tech_name(data, tech)
    entry = data.entry(Address(grid.kind, tech))
    if (column, row) == cell_of(grid, entry):
        return
    if min(column, row) < grid.first:
        raise ModkitError(f"The tree's columns and rows start at {grid.first}.")
    cells = {c: each.id for each in data.table(grid.kind).entries if (c := cell_of(grid, each))}
    # Boxes that lie closer than the stock screen allows show that the mod has a screen of its own.
    steps = range(1, grid.box_height)
    is_dense = any((x, y + step) in cells for x, y in cells for step in steps)
    for step in (0, *(() if is_dense else (*steps, *(-step for step in steps)))):
        if (other := cells.get((column, row + step), tech)) != tech:
            where = f"{tech_name(data, other)} is in column {column}, row {row + step}"
            raise ModkitError(f"{where}, and {name} would cover {'part of ' * bool(step)}it.")
    with workspace.editing(f"Move {tech} in the tree", entry.address) as editor:
        if row > (last := max((y for _, y in cells), default=row)):
            editor.warnings.append(
                f"The tree ends at row {last}, so the game's screen may not reach row {row}."
            )
        for field, number in ((grid.column, column), (grid.row, row)):
            if read_integer(entry.root.text_of(field) or "0") != number:
                editor.set_field(entry.address._replace(field=field), str(number))


def add_prerequisite(
    workspace: Workspace, tech: str, needed: str, within: PrerequisiteList
) -> None:
    data = workspace.data
    entry = data.entry(Address(tree_rules(data).grid.kind, tech))
    _require_no_circle(data, tech, needed)
    spec = data.spec(entry).child(within.field)
    if spec is None or spec.row is None:
        raise ModkitError(f"Here a technology has no list called {within.field}.")
    rows = entry.root.rows_of(within.field)
    # A row that names nothing only holds a place.
    number = next((n for n, row in enumerate(rows, 1) if not _named_in(row)), len(rows) + 1)
    if within.limit and (room := _room(data, Address(*within.limit))) is not None and number > room:
        raise ModkitError(
            f"{within.field} of {tech_name(data, tech)} is full: {within.limit[1]} is {room}."
        )
    step, text = (needed, "1") if spec.row.keyed else (step_name(spec.row.name, number), needed)
    address = entry.address._replace(field=f"{within.field}/{step}")
    field_edits.set_values(workspace, [(address, text)], f"Make {tech} need {needed}")


def remove_prerequisite(
    workspace: Workspace, tech: str, needed: str, within: PrerequisiteList
) -> None:
    """Each row that names it, since a list may have it twice."""
    address = Address(tree_rules(workspace.data).grid.kind, tech, within.field)
    rows = [*enumerate(workspace.data.entry(address).root.rows_of(within.field), 1)]
    with workspace.history.step(f"Remove {needed} from {within.field} of {tech}", address):
        for number, row in reversed(rows):
            if _named_in(row) == needed:
                at = address._replace(field=f"{within.field}/{step_name(row.tag, number)}")
                if field_edits.is_needed(workspace.locate(at)) and not row.children:
                    field_edits.set_value(workspace, at, NO_ENTRY[-1])
                else:
                    field_edits.remove_field(workspace, at)


def _named_in(row: Node) -> str:
    """A row is a name, or a name with a switch."""
    name = row.key or row.text
    is_off = row.children and not read_boolean(row.children[-1].text)
    return "" if is_off or name in NO_ENTRY else name


def _room(data: GameData, define: Address) -> int | None:
    """None for a mod that has done away with the limit."""
    entry = data.lookup(define)
    return read_integer(entry.root.text_of("value")) if entry else None


def _require_no_circle(data: GameData, tech: str, needed: str) -> None:
    rules = tree_rules(data)
    needs = {
        entry.id: [name for each in rules.lists for name in prerequisites(entry, each)]
        for entry in data.table(rules.grid.kind).entries
    }
    if needed in needs[tech]:
        name, other = tech_name(data, tech), tech_name(data, needed)
        raise ModkitError(f"{other} is a prerequisite of {name} already.")
    if circle := cycle_through(tech, needs | {tech: [needed]}):
        first, *rest = (tech_name(data, name) for name in circle)
        chain = ", which needs ".join(rest)
        raise ModkitError(f"That would make a circle: {first} would need {chain}.")
