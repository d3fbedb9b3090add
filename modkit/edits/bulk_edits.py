"""What setting, adding to or scaling many cells would change. `change_cells` then does it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal, localcontext
from enum import Enum, StrEnum
from typing import NamedTuple

from modkit.base.errors import ModkitError
from modkit.base.progress import stoppable
from modkit.base.words import counted, listed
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


class Rounding(StrEnum):
    """Which way a bulk edit rounds its results."""

    NEAREST = "nearest"
    """Halves go away from zero."""
    TOWARD_ZERO = "toward-zero"
    AWAY_FROM_ZERO = "away-from-zero"


_MODES = {
    Rounding.NEAREST: ROUND_HALF_UP,
    Rounding.TOWARD_ZERO: ROUND_DOWN,
    Rounding.AWAY_FROM_ZERO: ROUND_UP,
}


class BulkEdit(NamedTuple):
    """The changes that a bulk edit would make, and what it passes over."""

    changes: list[CellChange]
    left_out: int
    """The cells that the operation does not apply to."""
    special: Counter[str]
    """How often each number that is no amount was left as it is, as in `-1 (no limit)`."""
    stopped: int
    """The results that went only as far as their field's amounts do."""

    def remarks(self, operation: Operation) -> Iterator[str]:
        """A sentence on each sort of cell that did not get what was asked."""
        if self.special:
            values = [f"{text} in {counted(n, 'place')}" for text, n in self.special.most_common()]
            yield f"Special values stay as they are: {listed(values, 4)}."
        if self.stopped:
            yield f"Stopped at the last amount that makes sense: {counted(self.stopped, 'value')}."
        if self.left_out:
            lacking = "single value" if operation is Operation.SET else "number"
            yield f"Left out, having no {lacking} to edit: {counted(self.left_out, 'cell')}."


def plan_bulk_edit(
    data: GameData,
    cells: Sequence[Address],
    operation: Operation,
    typed: str,
    rounding: Rounding = Rounding.NEAREST,
    multiple: str = "",
) -> BulkEdit:
    """Adding and scaling reach the numbers in a list too. A value that does not fit raises.

    Their results are rounded to a `multiple`, if one is given, or else as far as the field needs.
    """
    amount = None if operation is Operation.SET else _amount(typed, operation)
    step = _step(multiple) if amount is not None and multiple.strip() else None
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
                    exact = _result(Decimal(old), operation, amount)
                    exact = _rounded(exact, spec, rounding, step)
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


def _step(typed: str) -> Decimal:
    if not _AMOUNT.fullmatch(typed.strip()) or Decimal(typed) <= 0:
        raise ModkitError(f"results are rounded to a number above 0, such as 5, not '{typed}'")
    return Decimal(typed)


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


def _result(old: Decimal, operation: Operation, amount: Decimal) -> Decimal:
    with localcontext(prec=200):
        return old + amount if operation is Operation.ADD else old * amount / 100


def _rounded(exact: Decimal, spec: FieldSpec, rounding: Rounding, step: Decimal | None) -> Decimal:
    is_whole = spec.type is ValueType.INTEGER
    if is_whole and step and step % 1:
        raise ValueError(f"it is a whole number, so it cannot be rounded to multiples of {step}")
    with localcontext(prec=200):
        if step or is_whole:
            steps = (exact / (step or 1)).to_integral_value(_MODES[rounding])
            if exact and not steps and step not in (None, 1) and rounding is Rounding.NEAREST:
                steps = Decimal(1).copy_sign(exact)  # Tidying a cost must not make it free.
            exact = steps * (step or 1)
        return Decimal(int(exact)) if is_whole else exact.normalize() + 0
