"""Entries that no player can get. Each cause is told once, with what else it takes away."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from modkit.base.cycles import cycles_in
from modkit.base.words import listed
from modkit.games.civ4.availability.model import Availability
from modkit.games.civ4.availability.obstacles import COST
from modkit.games.civ4.availability.ways import Cause, Reason
from modkit.games.civ4.checks.meaning.cycles import CYCLE, subject_of
from modkit.games.civ4.checks.meaning.faults import Fault, Spot
from modkit.model.findings import note, warning
from schemas.civ4.availability import UNIQUES
from schemas.civ4.references import PREREQUISITE_FIELDS

_NOBODY = "No player can get {name}: {why}.{more}"
_UNLESS = "This is harmless if it is meant, or if a script or a scenario hands it out."

IMPOSSIBLE = warning("unreachable", _NOBODY, "Change one of the two, or remove the entry.")
OUT_OF_REACH = note(IMPOSSIBLE.key, _NOBODY, _UNLESS)
SWITCHED_OFF = note(
    "switched-off", "No player can get {name}: {why}, and nothing hands it out.{more}", _UNLESS
)
WAITING_CYCLE = warning(
    CYCLE.key, "These need each other, so no player can get any of them: {chain}.", CYCLE.advice
)
_FINDINGS = {
    Cause.IMPOSSIBLE: IMPOSSIBLE,
    Cause.OTHER_CIVILIZATIONS: IMPOSSIBLE,
    Cause.UNLISTED: OUT_OF_REACH,
    Cause.SWITCHED_OFF: SWITCHED_OFF,
}
_Reasons = Mapping[str, Sequence[Reason]]


def faults(model: Availability, explained: Collection[str]) -> Iterator[Fault]:
    reasons = {name: model.why_not(name) for name in model.unreachable() if name not in explained}
    roots = {name: own for name, its in reasons.items() if (own := _own_reason(its))}
    followers: dict[str, list[str]] = {}
    for name in (name for name in reasons if name not in roots):
        for blocker in {b: None for reason in reasons[name] for b in reason.blockers}:
            followers.setdefault(blocker, []).append(name)
    for name, reason in roots.items():
        if _is_worth_telling(model, name, reason):
            lost = _lost_with(name, followers)
            more = f" That also takes away {listed(lost)}." if lost else ""
            yield _fault(model, name, reason, more)
    for name in (name for name in reasons if name not in roots):
        yield from _left_waiting(model, name, reasons[name], roots)
    yield from _cycles(model, {name: its for name, its in reasons.items() if name not in roots})


def _own_reason(reasons: Sequence[Reason]) -> Reason | None:
    """None if it only follows from another entry. What is switched off need not be sound."""
    causes = {reason.cause: reason for reason in reversed(reasons)}
    if Cause.GIVER in causes:
        return None
    return causes.get(Cause.SWITCHED_OFF) or next(
        (causes[c] for c in _FINDINGS if c in causes), None
    )


def _is_worth_telling(model: Availability, name: str, reason: Reason) -> bool:
    kind = model.kinds[name]
    if reason.cause is Cause.SWITCHED_OFF:
        return model.has_stock_rules  # It is how a DLL's own ways of giving are used.
    if reason.cause is Cause.UNLISTED and kind in UNIQUES:
        classes = model.classes[kind]
        default = classes.defaults.get(classes.class_of[name])
        is_misspelt = default and default not in model.kinds
        return model.tables(kind).values(COST).get(name) == "1" and not is_misspelt
    return True


def _left_waiting(
    model: Availability, name: str, reasons: Sequence[Reason], roots: Mapping[str, Reason]
) -> Iterator[Fault]:
    """One entry may be off on purpose, and another may need it by an oversight."""
    for reason in reasons if model.has_stock_rules else ():
        causes = {roots[b].cause if b in roots else None for b in reason.blockers}
        if reason.cause is Cause.PREREQUISITE and causes <= {Cause.SWITCHED_OFF}:
            yield _fault(model, name, reason)
            return


def _cycles(model: Availability, reasons: _Reasons) -> Iterator[Fault]:
    """Those that the game would follow without end have a finding of their own."""
    links = {
        name: {
            blocker: reason
            for reason in its
            if reason.field not in PREREQUISITE_FIELDS.get(model.kinds[name], ())
            for blocker in reason.blockers
            if blocker in reasons
        }
        for name, its in reasons.items()
    }
    for cycle in cycles_in({name: needed for name, needed in links.items() if needed}):
        steps = [(name, links[name][needed]) for name, needed in pairwise(cycle)]
        name, reason = max(steps, key=lambda step: bool(step[1].field))
        if reason.field:
            spot = Spot.of(model.tables(model.kinds[name]), name, reason.field, reason.value)
            yield Fault(WAITING_CYCLE, subject_of(cycle), spot, {"chain": " needs ".join(cycle)})
        elif model.has_stock_rules:  # They only hand each other out.
            yield _fault(model, name, reason)


def _lost_with(name: str, followers: Mapping[str, Sequence[str]]) -> list[str]:
    lost, seen = [name], {name}
    for earlier in lost:
        new = [later for later in followers.get(earlier, ()) if later not in seen]
        lost += new
        seen.update(new)
    return lost[1:]


def _fault(model: Availability, name: str, reason: Reason, more: str = "") -> Fault:
    spot = Spot.of(model.tables(model.kinds[name]), name, reason.field, reason.value)
    words = {"name": name, "why": reason.text, "more": more}
    return Fault(_FINDINGS.get(reason.cause, OUT_OF_REACH), name, spot, words)
