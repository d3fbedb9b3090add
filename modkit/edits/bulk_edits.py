"""What setting, adding to or scaling many cells would change. `change_cells` then does it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal, localcontext
from enum import Enum
from typing import NamedTuple

from modkit.base.errors import ModkitError
from modkit.base.progress import stoppable
from modkit.edits.cell_edits import CellChange, CellError
from modkit.model.address import Address
from modkit.model.columns import cells_of
from modkit.model.paths import Location, locate
from modkit.model.tables import GameData
from schemas.fields import FieldSpec, ValueType, is_decimal

_AMOUNT = re.compile(r"[+-]?([0-9]{1,12}(\.[0-9]{0,12})?|\.[0-9]{1,12})")


class Operation(Enum):
    """What a bulk edit does with the number that the user typed."""

    SET = "Set to"
    ADD = "Add"
    SCALE = "Scale to"


class Rounding(Enum):
    """How a bulk edit makes its result a whole number."""

    NEAREST = ROUND_HALF_UP
    """Halves go away from zero."""
    TOWARD_ZERO = ROUND_DOWN
    AWAY_FROM_ZERO = ROUND_UP


class BulkEdit(NamedTuple):
    """The changes that a bulk edit would make, and what it passes over."""

    changes: list[CellChange]
    left_out: int
    """The cells that the operation does not apply to."""
    special: Counter[str]
    """How often each number that is no amount was left as it is, as in `-1 (no limit)`."""
    stopped: int
    """The results that went only as far as their field's amounts do."""


def plan_bulk_edit(
    data: GameData,
    cells: Sequence[Address],
    operation: Operation,
    typed: str,
    rounding: Rounding = Rounding.NEAREST,
) -> BulkEdit:
    """Adding and scaling reach the numbers in a list too. A value that does not fit raises."""
    amount = None if operation is Operation.SET else _amount(typed, operation)
    changes, special = [], Counter[str]()
    left_out = stopped = 0
    for cell in stoppable(cells):
        values = [
            (address, location.spec, location.node.text if location.node else "")
            for address, location in _values_in(data, cell, into_lists=amount is not None)
            if amount is None or _is_quantity(location)
        ]
        left_out += not values
        for address, spec, written in values:
            old = written or (spec.implied if amount is None else spec.default)
            try:
                if amount is None:
                    new = spec.accept(typed)
                elif spec.is_amount(old):
                    exact = _result(Decimal(old), operation, amount, spec, rounding)
                    number = spec.as_far_as(Decimal(old), exact)
                    stopped += number != exact
                    new = old if number == Decimal(old) else spec.accept(f"{number:f}")
                else:
                    special[f"{old} ({spec.meaning(old) or 'no amount'})"] += 1
                    continue
            except ValueError as error:
                raise CellError(address, str(error)) from error
            if new not in (written, old):
                changes.append(CellChange(address, old, new))
    return BulkEdit(changes, left_out, special, stopped)


def _amount(typed: str, operation: Operation) -> Decimal:
    text = typed.strip().replace("\u2212", "-")
    if operation is Operation.SCALE:
        text = text.removesuffix("%").strip()
    if not _AMOUNT.fullmatch(text):
        raise ModkitError(f"'{typed}' is not a number such as 150, -2 or 12.5")
    return Decimal(text)


def _values_in(
    data: GameData, cell: Address, *, into_lists: bool
) -> Iterator[tuple[Address, Location]]:
    entry = data.entry(cell)
    spec = data.spec(entry)
    own = spec.child(cell.field)
    if own is None or own.locked or (own.is_group and not into_lists):
        return

    for path in cells_of(data, entry, own.name) if own.is_group else [cell.field]:
        yield cell._replace(field=path), locate(entry.root, spec, path)


def _is_quantity(location: Location) -> bool:
    """A number that stands for a choice is none, and nor is a mistyped one."""
    spec = location.spec
    text = (location.node.text if location.node else "") or spec.default
    is_number = spec.type in (ValueType.INTEGER, ValueType.DECIMAL) and is_decimal(text)
    is_modest = len(text) < 40 and not re.search(r"[eE][+-]?[0-9]{3}", text)
    return is_number and is_modest and not spec.choices and not spec.locked


def _result(
    old: Decimal, operation: Operation, amount: Decimal, spec: FieldSpec, rounding: Rounding
) -> Decimal:
    with localcontext(prec=200):
        exact = old + amount if operation is Operation.ADD else old * amount / 100
        if spec.type is ValueType.INTEGER:
            return Decimal(int(exact.to_integral_value(rounding.value)))
        return exact.normalize()
