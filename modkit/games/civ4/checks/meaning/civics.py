"""A civilization's first civics, which go by position: one for each civic option."""

from collections.abc import Iterator, Sequence

from modkit.base.grouping import grouped_by
from modkit.base.words import listed
from modkit.games.civ4.availability.model import Availability
from modkit.games.civ4.checks.meaning.faults import Fault, Spot, first_own
from modkit.model.findings import warning
from schemas.civ4.availability import CIVIC_OPTIONS, CIVICS, CIVILIZATIONS

_FIELD, _OPTION = "InitialCivics", "CivicOptionType"

MISSING = warning(
    "initial-civic-missing",
    "The InitialCivics of {who} end before {option}. The game fills that column with the first "
    "of all civics, {first}.",
    "Add a row for each civic option, in their table's order.",
)
NOT_SET = warning(
    MISSING.key,
    "The InitialCivics of {who} have no civic for {option}. The game reads outside its table of "
    "civics, and may crash.",
    "{advice}",
)
MISPLACED = warning(
    "initial-civic-misplaced",
    "In the InitialCivics of {who}, {civic} stands in the place for {option}, but belongs to "
    "{own}. The game adopts it in the wrong column.",
    "{advice}",
)


def faults(model: Availability) -> Iterator[Fault]:
    """Civilizations that share a fault get one finding, unless each has a fix of its own."""
    table, civics = model.tables(CIVILIZATIONS), model.tables(CIVICS)
    options, columns = model.tables(CIVIC_OPTIONS), civics.values(_OPTION)
    lists = table.lists(_FIELD)
    for row, option in enumerate(options.ids if civics.ids else ()):
        in_row = {name: rows[row] if rows[row:] else None for name, rows in lists.items()}
        for civic, who in grouped_by(in_row, in_row.__getitem__).items():
            spot = Spot.of(table, who[0], _FIELD)
            words: dict[str, object] = {"who": listed(who), "option": option, "civic": civic}
            if civic is None:
                words["first"] = next(iter(civics.ids))
                yield Fault(MISSING, option, first_own(spot, Spot.of(options, option)), words)
                continue
            own = columns.get(civic, option)
            if civic not in ("", "NONE") and (own == option or own not in options.ids):
                continue
            finding = NOT_SET if own == option else MISPLACED
            blamed = Spot.of(civics, civic, _OPTION) if civic in columns else spot
            if not spot.is_own:
                words |= {"own": own, "advice": f"Give each a civic of {option} there."}
                spot = first_own(spot._replace(row=row), blamed, Spot.of(options, option))
                yield Fault(finding, f"{option}={civic}", spot, words)
                continue
            for name in who:
                meant, is_certain = _meant(model, lists[name], option)
                advice = f"Did you mean {meant}?" if meant else f"Name a civic of {option}."
                its = words | {"who": name, "own": own, "advice": advice}
                spot = Spot.of(table, name, _FIELD)._replace(row=row)
                yield Fault(finding, f"{name}/{option}={civic}", spot, its, meant, is_certain)


def _meant(model: Availability, rows: Sequence[str], option: str) -> tuple[str, bool]:
    """It is certain if the list has one civic of each option, and only their order is wrong."""
    columns = model.tables(CIVICS).values(_OPTION)
    held = {columns.get(civic): civic for civic in rows}
    if held.keys() == model.tables(CIVIC_OPTIONS).ids.keys() and len(held) == len(rows):
        return held[option], model.has_stock_rules
    free = (civic for civic, its in columns.items() if its == option and not model.needs(civic))
    return next(free, ""), False
