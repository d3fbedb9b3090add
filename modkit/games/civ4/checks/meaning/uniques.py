"""Units and buildings that stand for another class than their own."""

from collections.abc import Iterator
from functools import cache

from modkit.base.grouping import grouped_by
from modkit.games.civ4.availability.classes import Classes
from modkit.games.civ4.availability.model import Availability
from modkit.games.civ4.checks.meaning.faults import Fault, Spot, first_own
from modkit.model.findings import note, warning
from schemas.civ4.availability import CIVILIZATIONS, UNIQUES

WRONG_UNIQUE = warning(
    "wrong-class",
    "{civilization} lists {name} for {group}, but its class is {own}. So that civilization can "
    "make neither it nor anything else of {group}.",
    "List it for {own}, or change its class.",
)
LISTED_TWICE = note(
    WRONG_UNIQUE.key,
    "{civilization} lists {name} for {group}, but its class is {own}. So that civilization can "
    "make nothing of {group}.",
    "If that is meant, NONE says so more plainly.",
)
WRONG_DEFAULT = warning(
    WRONG_UNIQUE.key,
    "The default of {group} is {name}, whose class is {own}. So those who have the default can "
    "make nothing of {group}.",
    "{advice}",
)


def faults(model: Availability) -> Iterator[Fault]:
    for classes in model.classes.values():
        yield from _uniques(model, classes)
        yield from _defaults(model, classes)


def _uniques(model: Availability, classes: Classes) -> Iterator[Fault]:
    civilizations, kind = model.tables(CIVILIZATIONS), classes.member_kind
    for civilization, rows in classes.uniques.items():
        for group, name in rows.items():
            if own := _other_class(classes, group, name):
                row = Spot.of(civilizations, civilization, UNIQUES[kind], group)
                spot = first_own(row, Spot.of(model.tables(kind), name, classes.member_field))
                has_it = classes.owners(name) & model.civilizations.bits[civilization]
                yield Fault(
                    LISTED_TWICE if has_it else WRONG_UNIQUE,
                    f"{civilization}/{group}={name}",
                    spot,
                    {"civilization": civilization, "name": name, "group": group, "own": own},
                    "" if has_it else own if spot is row else group,
                    explains=(name, classes.defaults.get(group, "")),
                )


def _defaults(model: Availability, classes: Classes) -> Iterator[Fault]:
    members, groups = model.tables(classes.member_kind), model.tables(classes.kind)

    @cache
    def unlisted() -> dict[str, list[str]]:
        names = (name for name in classes.class_of if not classes.owners(name))
        return grouped_by(names, classes.class_of.__getitem__)

    for group, name in classes.defaults.items():
        if (own := _other_class(classes, group, name)) and name in classes.members(group):
            default = Spot.of(groups, group, classes.default_field)
            spot = first_own(default, Spot.of(members, name, classes.member_field))
            left_out, is_in_use = unlisted().get(group, []), bool(classes.owners(name))
            meant, advice = "", "Name one of this class, or change that one's class."
            if spot is default and len(left_out) == 1:
                meant, advice = left_out[0], f"Did you mean {left_out[0]}?"
            elif spot is not default:
                meant, advice = group, f"Did you mean {group}?"
            yield Fault(
                WRONG_DEFAULT,
                f"{group}={name}",
                spot,
                {"name": name, "group": group, "own": own, "advice": advice},
                meant,
                # The one has its place in its own class, and the other has none but this.
                is_certain=spot is default and is_in_use,
                explains=(name, *left_out),
            )


def _other_class(classes: Classes, group: str, name: str) -> str:
    """Nothing where a name is unknown, which has a finding of its own."""
    own = classes.class_of.get(name, group)
    return own if own != group and own in classes.ids and group in classes.ids else ""
