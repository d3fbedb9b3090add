"""Advances and improvements that nobody can get."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from dataclasses import replace

from modkit.base.cycles import cycles_in
from modkit.base.words import listed
from modkit.games.civ2.data.event_fields import events_in_file
from modkit.games.civ2.data.names import named
from modkit.games.civ2.data.prerequisites import advance_number, is_disabled, prerequisites_in
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.text_files import FoundFile
from modkit.model.findings import Finding, Severity, note, warning
from parsers.civ2.rules_txt import Row, RulesFile
from schemas.civ2.names import ADVANCES
from schemas.civ2.rules_columns import TABLES, UNIT_TYPE

CYCLE = warning(
    "prerequisite-cycle",
    "Nobody can research these: {chain}.{outcome}",
    "Break the circle, or use no if they are meant to be out of reach.",
)
OUT_OF_REACH = note(
    "prerequisite-disabled",
    "{needed} is disabled, no tribe knows it and no event gives it, so nobody can get {lost}.",
    "If that is not meant, give it a prerequisite other than no.",
)
_OVERFLOWS = " The game crashes when the computer chooses what to research."
_SOUGHT = ("Ind", "Cmp", "FP")
"""With the transports' advances, these are what the computer plans its research towards."""
_ROLE, _NEEDS = ([spec.name for spec in UNIT_TYPE].index(name) for name in ("role", "prerequisite"))
_TRANSPORT, _FEW = 4, 2


def findings(save: SavedGame, own: FoundFile[RulesFile]) -> Iterator[Finding]:
    yield from _cycles(save, own)
    # A script or a save's own events can give any advance.
    if save.file.game["saved_as_scenario"] and not save.text_files.has_script:
        yield from _out_of_reach(save, own)


def _cycles(save: SavedGame, own: FoundFile[RulesFile]) -> Iterator[Finding]:
    needs, rows = prerequisites_in(own.file), own.file.rows("CIVILIZE")
    ships = (row.text(_NEEDS) for row in own.file.rows("UNITS") if row.number(_ROLE) == _TRANSPORT)
    sought = _reached(
        [n for code in (*_SOUGHT, *ships) if (n := advance_number(code)) is not None], needs
    )
    for cycle in cycles_in(needs):
        chain = " needs ".join(named(save.names.advances, n, "Advance") for n in cycle)
        row, is_fatal = rows[cycle[0]], cycle[0] in sought
        field = next(name for name, needed in _needs("CIVILIZE", row) if needed == cycle[1])
        subject = CYCLE.message.format(chain=chain, outcome="")
        found = CYCLE.at(
            own.place(row.line), subject=subject, chain=chain, outcome=_OVERFLOWS * is_fatal
        )
        found = found.about(f"advance:{cycle[0]}", field)
        yield replace(found, severity=Severity.ERROR) if is_fatal else found


def _out_of_reach(save: SavedGame, own: FoundFile[RulesFile]) -> Iterator[Finding]:
    """Designers cut the tree on purpose, so there is one note for each cut, and not for all."""
    rules, needs = own.file, prerequisites_in(own.file)
    gifts = (written.reading.clause("GIVETECHNOLOGY") for written in events_in_file(save))
    had = {gift.number("technology") for gift in gifts if gift}
    had |= {advance for slot in save.living_slots for advance in save.advances(slot)}
    wanted = [n for n in needs if n not in had and not is_disabled(rules, n)]
    leads_to = {n: [later for later in wanted if n in needs[later]] for n in range(len(ADVANCES))}
    cuts = {
        n: [*_users(rules, n, leads_to[n])]
        for n in leads_to
        if is_disabled(rules, n) and n not in had
    }
    cuts = {n: users for n, users in cuts.items() if users and not _is_dummy(save, n, users)}
    # Disabling an advance is also the usual way to be rid of the improvements that need it.
    leaves = [n for n in cuts if not leads_to[n]]
    for needed, users in cuts.items():
        if needed not in leaves or len(leaves) <= _FEW:
            beyond = _reached(leads_to[needed], leads_to) - {*leads_to[needed]}
            lost = [row.text(0) for row, _, _ in users] + [
                save.names.advances[n] for n in sorted(beyond)
            ]
            (row, entry, field), name = users[0], named(save.names.advances, needed, "Advance")
            found = OUT_OF_REACH.at(
                own.place(row.line), subject=name, needed=name, lost=listed(lost)
            )
            yield found.about(entry, field)


def _users(rules: RulesFile, needed: int, advances: list[int]) -> Iterator[tuple[Row, str, str]]:
    """The row, entry and field of each of these advances, and each improvement, that needs one."""
    for table in ("CIVILIZE", "IMPROVE"):
        for number, row in enumerate(rules.rows(table)):
            fields = [field for field, advance in _needs(table, row) if advance == needed]
            if fields and (table == "IMPROVE" or number in advances):
                yield row, f"{TABLES[table][0]}:{number}", fields[0]


def _is_dummy(save: SavedGame, advance: int, users: Sized) -> bool:
    """Whether it is one of several called alike, or was renamed and has much hung on it."""
    name = named(save.names.advances, advance, "Advance")
    is_renamed = name != ADVANCES[advance]
    return save.names.advances.count(name) > 1 or (is_renamed and len(users) > _FEW)


def _needs(table: str, row: Row) -> Iterator[tuple[str, int]]:
    for column, spec in enumerate(TABLES[table][2]):
        needed = advance_number(row.text(column))
        if spec.name.startswith("prerequisite") and needed is not None:
            yield spec.name, needed


def _reached(starts: Iterable[int], links: Mapping[int, list[int]]) -> set[int]:
    found, waiting = set[int](), [*starts]
    while waiting:
        if (number := waiting.pop()) not in found:
            found.add(number)
            waiting += links.get(number, ())
    return found
