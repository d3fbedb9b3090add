"""The technologies as the game holds them, and as its screen lays them out."""

from collections.abc import Mapping
from typing import NamedTuple

from modkit.base.words import listed
from modkit.games.civ4.rules.kinds import TECHS
from modkit.games.civ4.rules.paths import Needs
from modkit.games.civ4.rules.prerequisites import as_written, misplaced
from modkit.games.civ4.rules.reading import define
from modkit.model.nodes import Node
from modkit.rules.context import RuleContext
from modkit.rules.graph import Box, collisions
from schemas.civ4.tables import DEFINE
from schemas.fields import read_integer

LISTS = {"AndPreReqs": "NUM_AND_TECH_PREREQS", "OrPreReqs": "NUM_OR_TECH_PREREQS"}
"""Each with the define that gives its number of slots."""
# The game's screen gives a box two of its rows.
_GRID_ROWS_TO_A_BOX = 2


class Tech(NamedTuple):
    """What the paths need to know of a technology."""

    cost: int | None
    needs: Needs
    box: Box

    def needing(self, all_of: tuple[str, ...], one_of: tuple[str, ...]) -> "Tech":
        needs = Needs(all_of, one_of, self.needs.is_barred)
        return Tech(self.cost, needs, self.box._replace(needs_all=all_of, needs_one=one_of))


def read_techs(context: RuleContext, goal: str) -> dict[str, Tech]:
    """The goal's lists count as read, wherever they are written."""
    techs = dict(context.map_entries(TECHS, _read_tech))
    moved = misplaced(context, TECHS, [*LISTS])
    for name, (all_of, one_of) in moved.items():
        techs[name] = techs[name].needing(all_of.names, one_of.names)
    for number, field in enumerate(LISTS):
        context.text(TECHS, moved[goal][number].written_in if goal in moved else goal, field)
    if all(context.has(DEFINE, name) for name in LISTS.values()):
        _fit_into_slots(context, techs)
    return techs


def note_collisions(context: RuleContext, boxes: Mapping[str, Box]) -> None:
    if groups := collisions(boxes):
        names = (" and ".join(context.name(TECHS, name) for name in group[:3]) for group in groups)
        context.note(
            "These share a cell (iGridX, iGridY), so the game's screen draws one over the other: "
            f"{listed(names)}."
        )
    shown = {(box.column, box.row): name for name, box in boxes.items() if box.is_shown}
    row = 1 / _GRID_ROWS_TO_A_BOX
    close = [(name, shown[x, y + row]) for (x, y), name in shown.items() if (x, y + row) in shown]
    if close:
        names = (" and ".join(context.name(TECHS, name) for name in pair) for pair in close)
        context.caveat(
            "These are one iGridY apart, so they overlap on the stock screen, and are drawn clear "
            f"of each other here: {listed(names)}."
        )


def _fit_into_slots(context: RuleContext, techs: dict[str, Tech]) -> None:
    ands, ors = (max(0, define(context.unrecorded(), name)) for name in LISTS.values())
    overfull = [n for n, t in techs.items() if t.needs.all_of[ands:] or t.needs.one_of[ors:]]
    for name in overfull:
        needs = techs[name].needs
        techs[name] = techs[name].needing(needs.all_of[:ands], needs.one_of[:ors])
    if overfull:
        context.note(
            f"The game has slots for {ands:,} And and {ors:,} Or prerequisites. It ignores "
            f"the others of {context.names(TECHS, overfull)}, or crashes on them."
        )


def _read_tech(root: Node) -> Tech:
    cost, column, row = (
        read_integer(root.text_of(f) or "0") for f in ("iCost", "iGridX", "iGridY")
    )
    all_of, one_of = (as_written(root, field) for field in LISTS)
    is_shown = min(column or 0, row or 0) > 0
    box = Box(column or 0, (row or 0) / _GRID_ROWS_TO_A_BOX, all_of, one_of, is_shown)
    return Tech(cost, Needs(all_of, one_of, root.text_of("bDisable") == "1"), box)
