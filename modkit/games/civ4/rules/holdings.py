"""Civics and buildings that no player could have together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from modkit.base.words import counted
from modkit.games.civ4.rules.common import BUILDING_CLASSES, BUILDINGS, CIVICS, OPTIONS, define
from modkit.rules.work import NoResultError, Work
from schemas.civ4.tables import DEFINE
from schemas.fields import read_integer

_IN_A_CITY = "CITY_MAX_NUM_BUILDINGS"


def clash_of_civics(work: Work, civics: Sequence[str]) -> str:
    """Why a player cannot hold all of these, if that is so."""
    for option, alike in _alike(work, CIVICS, civics, "CivicOptionType"):
        first, second = (work.name(CIVICS, civic) for civic in alike[:2])
        return (
            f"{first} and {second} both belong to the option {work.name(OPTIONS, option)}, "
            "and a player holds only one civic of each."
        )
    return ""


def require_held_together(work: Work, civics: Sequence[str]) -> None:
    if clash := clash_of_civics(work, civics):
        raise NoResultError(clash)


def require_in_one_world(work: Work, buildings: Sequence[str]) -> None:
    for group, alike in _alike(work, BUILDINGS, buildings, "BuildingClass"):
        if work.has(BUILDING_CLASSES, group):
            limit = work.peek(BUILDING_CLASSES, group).text_of("iMaxGlobalInstances")
            if 0 < (most := read_integer(limit) or 0) < len(alike):
                raise NoResultError(_too_many(work, "The world", most, alike))


def require_in_one_city(work: Work, buildings: Sequence[str]) -> None:
    for _, alike in _alike(work, BUILDINGS, buildings, "BuildingClass"):
        most = define(work.aside(), _IN_A_CITY) if work.has(DEFINE, _IN_A_CITY) else 1
        if len(alike) > most:
            raise NoResultError(_too_many(work, "A city", most, alike))


def _too_many(work: Work, holder: str, most: int, alike: Sequence[str]) -> str:
    name = work.name(BUILDINGS, alike[0])
    return f"{holder} has at most {counted(most, 'building')} of the same class as {name}."


def _alike(
    work: Work, kind: str, ids: Sequence[str], field: str
) -> Iterator[tuple[str, list[str]]]:
    """Each value of a field that several of the entries share, with those entries."""
    groups = defaultdict(list)
    for entry_id in ids:
        groups[work.peek(kind, entry_id).text_of(field)].append(entry_id)
    return ((value, alike) for value, alike in groups.items() if value and alike[1:])
