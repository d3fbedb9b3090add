"""Units and buildings that stand for another class than their own."""

from collections.abc import Iterator
from typing import NamedTuple

from modkit.games.civ4.availability.classes import Classes
from modkit.games.civ4.availability.model import Availability
from modkit.games.civ4.checks.meaning.faults import Fault, Spot, few_of, first_own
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


class _Misplaced(NamedTuple):
    """A unit or building that stands for a class which is not its own."""

    name: str
    group: str
    own: str
    civilization: str = ""
    """The one that lists it. Nothing, if it is the class's default."""


class WrongClasses:
    """Those among the units, or among the buildings."""

    def __init__(self, model: Availability, classes: Classes) -> None:
        self._model, self._classes = model, classes
        self._members = model.tables(classes.member_kind)
        self._listed = [
            _Misplaced(name, group, own, civilization)
            for civilization, rows in classes.uniques.items()
            for group, name in rows.items()
            if (own := self._other_class(group, name))
        ]
        self._defaults = [
            _Misplaced(name, group, own)
            for group, name in classes.defaults.items()
            if (own := self._other_class(group, name)) and classes.with_default(group)
        ]

    def explained(self) -> set[str]:
        """The entries that may be out of reach because of them."""
        wrong = (*self._listed, *self._defaults)
        groups = {each.group for each in wrong}
        members = (name for name, group in self._classes.class_of.items() if group in groups)
        return {*members, *(each.name for each in wrong)}

    def faults(self) -> Iterator[Fault]:
        yield from map(self._in_a_list, self._listed)
        shown, others = few_of(self._defaults)
        for number, wrong in enumerate(shown):
            yield self._as_a_default(wrong)._replace(others=0 if number else others)

    def _in_a_list(self, wrong: _Misplaced) -> Fault:
        (name, group, own, civilization), classes = wrong, self._classes
        field = UNIQUES[classes.member_kind]
        row = Spot.of(self._model.tables(CIVILIZATIONS), civilization, field, group)
        spot = first_own(row, Spot.of(self._members, name, classes.member_field))
        subject = f"{civilization}/{group}={name}"
        if classes.owners(name) & self._model.civilizations.bits[civilization]:
            return Fault(LISTED_TWICE, subject, spot, wrong._asdict())
        return Fault(WRONG_UNIQUE, subject, spot, wrong._asdict(), own if spot is row else group)

    def _as_a_default(self, wrong: _Misplaced) -> Fault:
        (name, group, _, _), classes = wrong, self._classes
        default = Spot.of(self._model.tables(classes.kind), group, classes.default_field)
        spot = first_own(default, Spot.of(self._members, name, classes.member_field))
        members = (member for member, its in classes.class_of.items() if its == group)
        left_out = [member for member in members if not classes.owners(member)]
        meant = group if spot is not default else left_out[0] if len(left_out) == 1 else ""
        advice = f"Did you mean {meant}?" if meant else "Name one of this class."
        # The one has its place in its own class, and the other has none but this.
        is_certain = spot is default and bool(classes.owners(name))
        words = wrong._asdict() | {"advice": advice}
        return Fault(WRONG_DEFAULT, f"{group}={name}", spot, words, meant, is_certain)

    def _other_class(self, group: str, name: str) -> str:
        """Nothing where a name is unknown, which has a finding of its own."""
        own, known = self._classes.class_of.get(name, group), self._classes.ids
        return own if own != group and own in known and group in known else ""
