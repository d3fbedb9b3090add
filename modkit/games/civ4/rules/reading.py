"""Ways of reading the data that many Civilization IV rules share."""

from collections.abc import Callable
from contextlib import suppress

from modkit.games.civ4.data.entries import VALUE
from modkit.games.civ4.rules.kinds import ERAS, SPEEDS
from modkit.model.address import Address
from modkit.rules.context import Formula, NoResultError, Row, RuleContext
from modkit.rules.rule import Chart
from modkit.rules.scaling import Scaling
from modkit.xml.entries import XmlOrigin
from parsers.xml.document import tag_of
from schemas.civ4.tables import DEFINE, DEFINE_INTEGER_TAG


def define(context: RuleContext, name: str) -> int:
    if not context.has(DEFINE, name):
        if context.formula is Formula.UNKNOWN and (
            why := context.data.why_gone(Address(DEFINE, name))
        ):
            raise NoResultError(why)
        context.note(f"No file defines {name}, so the game takes it as 0.")
        return 0
    value = context.peek(DEFINE, name).child(VALUE)
    origin = value.origin if value else None
    if isinstance(origin, XmlOrigin) and (tag := tag_of(origin.element)) != DEFINE_INTEGER_TAG:
        context.text(DEFINE, name, VALUE)
        raise NoResultError(
            f"{origin.place.short}: {name} is given as {tag}. The game reads a whole number only "
            f"from {DEFINE_INTEGER_TAG}, and gets garbage here."
        )
    return context.integer(DEFINE, name, VALUE)


def is_callback_on(context: RuleContext, switch: str, effect: str) -> bool:
    """Whether a switch of PythonCallbackDefines.xml is on. If so, a caveat names it."""
    is_on = context.has(DEFINE, switch) and bool(define(context.unrecorded(), switch))
    if is_on:
        context.caveat(f"{switch} is on, so the mod's Python has the last word: {effect}.")
    return is_on


def switched_on(context: RuleContext, kind: str, entry_id: str, field: str) -> list[str]:
    """The keys that a list of pairs switches on, such as a unit's free promotions."""
    pairs = (row for row in context.rows(kind, entry_id, field) if row.node.children[1:])
    rows = {row.node.key: row for row in pairs}
    return [key for key, row in rows.items() if context.integer_in(row, row.node.children[1].tag)]


def pair_value(context: RuleContext, kind: str, entry_id: str, field: str, key: str) -> int:
    """The number that a list of pairs gives a key: the last, or 0 if it is not listed."""
    for row in reversed(context.rows(kind, entry_id, field)):
        if is_pair_for(row, key):
            return context.integer_in(row, row.node.children[1].tag)
    return context.integer_at(Address(kind, entry_id, field), None)


def is_pair_for(row: Row, key: str) -> bool:
    return row.node.key == key and len(row.node.children) > 1


def by_speed_and_era(scaling: Scaling, speed: str, era: str, field: str) -> Scaling:
    """Most costs are scaled by a field of the speed, then by the era's of the same name."""
    scaling.by_field(SPEEDS, speed, field, "{} speed")
    return scaling.by_field(ERAS, era, field, "starting in {}")


def bars_by(
    context: RuleContext,
    kind: str,
    y_label: str,
    measure: Callable[[RuleContext, str], int],
    in_words: Callable[[int], str] = "{:,}".format,
) -> tuple[Chart, dict[str, str]]:
    """A chart and details of a value for each entry of a kind, such as at every speed."""
    bars = []
    for entry_id in context.charted(context.ids(kind)):
        with suppress(NoResultError):  # A fault in one entry takes away only its bar.
            bars.append((context.name(kind, entry_id), measure(context.unrecorded(), entry_id)))
    return Chart.bars(y_label, bars), {name: in_words(value) for name, value in bars}
