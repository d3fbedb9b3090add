"""Who can get an entry, from the checker's digests, so that no table's trees are needed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from modkit.base.grouping import grouped_by
from modkit.base.words import capitalised
from modkit.games.civ4.availability.classes import Who
from modkit.games.civ4.availability.fields import tried_columns
from modkit.games.civ4.availability.model import OUTSIDE_THE_XML, Availability
from modkit.games.civ4.availability.ways import Cause, Reason
from modkit.games.civ4.cards.users import users_of
from modkit.games.civ4.checks import digests
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.checks.meaning import model_inputs
from modkit.games.civ4.checks.meaning.every_check import model_of, tables_of
from modkit.games.civ4.checks.meaning.outside import OutsideNames
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.address import Address
from modkit.model.cards import Access, Line, joined
from modkit.model.nodes import Node
from schemas.civ4.availability import (
    BUILDINGS,
    CIVILIZATIONS,
    OBTAINABLE,
    READ_KINDS,
    TECHS,
    UNITS,
)
from schemas.civ4.tooltips import HOLDERS

_UPGRADES = "UnitClassUpgrades"
_GIVING = {
    _UPGRADES: "By upgrading",
    "GreatPeopleUnitClass": "As a great person, from",
    "FirstFreeUnitClass": "For being first to discover",
    "Builds": "As work done by",
    "Buildings": "Built by",
    "Events": "As an option of",
    "FreePromotions": "Free with",
    "FreeTechs": "Known from the start with",
    "InitialCivics": "In use from the start with",
    **dict.fromkeys(("UnitClass", "BuildingClass", "Tech", "UnitPromotion"), "From the event"),
}
_VERBS = {UNITS: "train", BUILDINGS: "build", TECHS: "research"}
_OWN_DLL = (
    "This follows the stock game. The mod's own DLL may have other rules for who gets it, and may "
    "word it otherwise."
)
_UNREAD = "Who gets it is not known, because a file cannot be read or the game has other rules."


def access(data: Civ4Data, entry: Address, tried: Sequence[Node]) -> Access:
    mod = digests.catalogue(data)
    users = users_of(mod, entry._replace(kind=data.main_kind(entry.kind)))
    if entry.kind not in OBTAINABLE:
        holder = HOLDERS.get(entry.kind, ("", ""))
        holders = joined(Address(holder[0], name) for name in users.pop(holder, ()))
        return Access([holders] if holders else [], users=users)
    model = _model(mod, entry, tried)
    if model is None or model.kinds.get(entry.entry) != entry.kind:
        return Access(caveat=_UNREAD * (model is None), users=users)
    return _Telling(model, entry).access()._replace(users=users)


def _model(mod: Civ4Catalogue, entry: Address, tried: Sequence[Node]) -> Availability | None:
    outside = OutsideNames(mod.data)
    build = partial(model_of, mod, outside)
    inputs = model_inputs(mod, outside)
    model = mod.data.files.remember(Availability, inputs, lambda: build(tables_of(mod)))
    columns = tried_columns(entry.kind, tried)
    if model is None or all(
        model.tables(entry.kind).values(field).get(entry.entry, "") == value
        for field, value in columns.items()
    ):
        return model
    tables = tables_of(mod)
    tables(entry.kind).tried[entry.entry] = columns
    return build(tables)


class _Telling:
    """Words what the model knows of one entry."""

    def __init__(self, model: Availability, entry: Address) -> None:
        self._model, self._kind, self._name = model, entry.kind, entry.entry

    def access(self) -> Access:
        model, name = self._model, self._name
        is_reachable: bool | None = model.is_reachable(name)
        reasons = model.why_not_made(name) if is_reachable else model.why_not(name)
        verdict = "No player can get it"
        if is_reachable:
            verdict = f"No player can {_VERBS.get(self._kind, 'earn')} it"
        elif not model.has_stock_rules and all(map(_may_be_the_dlls_way, reasons)):
            is_reachable, verdict = None, "Only the mod's own DLL could hand it out"
        upgrades = model.unlocks(name) if self._kind == UNITS else ()
        upgrades = [up for up in upgrades if (name, _UPGRADES) in (w[2:] for w in model.ways(up))]
        return Access(
            [*self._who()],
            [Address(model.kinds[n], n) for n in model.unlocks(name) if n not in upgrades],
            is_reachable,
            verdict,
            [self._linked(f"{capitalised(reason.text)}.") for reason in reasons],
            _OWN_DLL * (not model.has_stock_rules),
        )

    def _who(self) -> Iterator[Line]:
        model, name = self._model, self._name
        if makers := model.makers(name):
            yield self._civilizations(makers)
        ways = (way for way in model.ways(name) if way.giver and model.takers(way))
        for field, alike in grouped_by(ways, lambda way: way.field).items():
            givers = dict.fromkeys(way.giver for way in alike)
            if OUTSIDE_THE_XML in givers:
                yield (f"Named in {OUTSIDE_THE_XML}, which may hand it out",)
            elif name in givers:
                yield (f"The game hands it out, because of its {field}",)
            else:
                villages = model.tables("GoodyInfo").ids
                if any(giver in villages for giver in givers):  # Their names are whole messages.
                    yield (f"From a tribal village{' that is hostile' * (field != 'UnitClass')}",)
                if others := [giver for giver in givers if giver not in villages]:
                    how = _GIVING.get(field, f"Through the {field} of")
                    yield (f"{how} ", *joined(self._entries(others)))

    def _civilizations(self, who: Who) -> Line:
        civilizations = self._model.civilizations
        having, lacking = civilizations.names(who), civilizations.names(~who)
        if not lacking:
            return ("Every civilization",)
        if len(lacking) < len(having):
            return ("Every civilization but ", *joined(Address(CIVILIZATIONS, n) for n in lacking))
        return ("Only ", *joined(Address(CIVILIZATIONS, name) for name in having))

    def _entries(self, names: Iterable[str]) -> Iterator[Address | str]:
        return map(self._entry, names)

    def _linked(self, text: str) -> Line:
        return (*filter(None, self._entries(re.split(r"(\w+)", text))),)

    def _entry(self, name: str) -> Address | str:
        kinds = (kind for kind in READ_KINDS if name in self._model.tables(kind).ids)
        return Address(kind, name) if (kind := next(kinds, None)) else name


def _may_be_the_dlls_way(reason: Reason) -> bool:
    """What is left out of reach on purpose is how a DLL's own ways of giving are used."""
    return reason.cause not in (Cause.IMPOSSIBLE, Cause.OTHER_CIVILIZATIONS) and not reason.value
