"""Civics and buildings that no player could have together."""

from collections.abc import Iterator, Mapping, Sequence

from modkit.base.grouping import grouped_by
from modkit.base.words import counted
from modkit.games.civ4.rules.kinds import BUILDING_CLASSES, BUILDINGS, CIVICS, OPTIONS
from modkit.games.civ4.rules.reading import define
from modkit.model.nodes import Node
from modkit.rules.context import NoResultError, RuleContext
from schemas.civ4.tables import DEFINE
from schemas.fields import read_integer

_IN_A_CITY = "CITY_MAX_NUM_BUILDINGS"


def clash_of_civics(context: RuleContext, civics: Sequence[str]) -> str:
    """Why a player cannot hold all of these, if that is so."""
    for option, alike in _alike(context, CIVICS, civics, "CivicOptionType"):
        first, second = (context.name(CIVICS, civic) for civic in alike[:2])
        return (
            f"{first} and {second} both belong to the option {context.name(OPTIONS, option)}, "
            "and a player holds only one civic of each."
        )
    return ""


def civic_options(context: RuleContext) -> Mapping[str, str]:
    """The option of each civic."""
    return context.map_entries(CIVICS, _option_of)


def _option_of(civic: Node) -> str:
    return civic.text_of("CivicOptionType")


def require_held_together(context: RuleContext, civics: Sequence[str]) -> None:
    if clash := clash_of_civics(context, civics):
        raise NoResultError(clash)


def require_in_one_world(context: RuleContext, buildings: Sequence[str]) -> None:
    for group, alike in _alike(context, BUILDINGS, buildings, "BuildingClass"):
        if context.has(BUILDING_CLASSES, group):
            limit = context.peek(BUILDING_CLASSES, group).text_of("iMaxGlobalInstances")
            if 0 < (most := read_integer(limit) or 0) < len(alike):
                raise NoResultError(_too_many(context, "The world", most, alike))


def require_in_one_city(context: RuleContext, buildings: Sequence[str]) -> None:
    for _, alike in _alike(context, BUILDINGS, buildings, "BuildingClass"):
        most = define(context.unrecorded(), _IN_A_CITY) if context.has(DEFINE, _IN_A_CITY) else 1
        if len(alike) > most:
            raise NoResultError(_too_many(context, "A city", most, alike))


def _too_many(context: RuleContext, holder: str, most: int, alike: Sequence[str]) -> str:
    name = context.name(BUILDINGS, alike[0])
    return f"{holder} has at most {counted(most, 'building')} of the same class as {name}."


def _alike(
    context: RuleContext, kind: str, ids: Sequence[str], field: str
) -> Iterator[tuple[str, list[str]]]:
    """Each value of a field that several of the entries share, with those entries."""
    groups = grouped_by(ids, lambda entry_id: context.peek(kind, entry_id).text_of(field))
    return ((value, alike) for value, alike in groups.items() if value and alike[1:])
