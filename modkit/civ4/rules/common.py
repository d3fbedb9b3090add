"""Inputs and reads that many Civilization IV rules share."""

from collections.abc import Sequence

from modkit.civ4.entries import VALUE
from modkit.rules.inputs import OneEntry, SomeEntries
from modkit.rules.work import Work
from schemas.civ4.tables import DEFINE

SPEEDS, WORLDS, ERAS = "GameSpeedInfo", "WorldInfo", "EraInfo"
BUILDINGS, VICTORIES = "BuildingInfo", "VictoryInfo"

SPEED = OneEntry("speed", "Speed", SPEEDS, "GAMESPEED_NORMAL")
WORLD = OneEntry("world", "Map size", WORLDS, "WORLDSIZE_STANDARD")
ERA = OneEntry("era", "Starting era", ERAS, "ERA_ANCIENT")
OWNED_BUILDINGS = SomeEntries(
    "buildings", "Buildings", BUILDINGS, ("iAnarchyModifier", "iGoldenAgeModifier")
)


def define(work: Work, name: str) -> int:
    if not work.has(DEFINE, name):
        work.note(f"No file defines {name}, so the game takes it as 0.")
        return 0
    return work.integer(DEFINE, name, VALUE)


def total(work: Work, kind: str, ids: Sequence[str], field: str) -> int:
    return work.wrapped(
        sum(work.integer(kind, entry, field) for entry in ids), f"the sum of {field}"
    )
