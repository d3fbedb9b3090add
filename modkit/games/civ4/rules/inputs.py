"""Inputs that several Civilization IV rules take."""

from dataclasses import replace

from modkit.games.civ4.rules.kinds import (
    BUILDINGS,
    CIVILIZATIONS,
    ERAS,
    HANDICAPS,
    SPEEDS,
    TRAITS,
    WORLDS,
)
from modkit.rules.inputs import Number, OneEntry, SomeEntries, Switch

SPEED = OneEntry("speed", "Speed", SPEEDS, "GAMESPEED_NORMAL")
WORLD = OneEntry("world", "Map size", WORLDS, "WORLDSIZE_STANDARD")
ERA = OneEntry("era", "Starting era", ERAS, "ERA_ANCIENT")
HANDICAP = OneEntry("handicap", "Difficulty", HANDICAPS, "HANDICAP_NOBLE")
CITIES = Number("cities", "Cities", 6, maximum=10_000)
TEAM_SIZE = Number("team_size", "Team size", 1, minimum=1, maximum=1000, is_minor=True)
OWNED_BUILDINGS = SomeEntries(
    "buildings", "Buildings", BUILDINGS, ("iAnarchyModifier", "iGoldenAgeModifier"), may_repeat=True
)
LEADER_TRAITS = SomeEntries("traits", "Traits", TRAITS)
AI = Switch("ai", "Computer player", is_minor=True)
OWN_HANDICAP = OneEntry(
    "own_handicap", "Its own difficulty", HANDICAPS, None, "usual", is_minor=True
)
CIVILIZATION = OneEntry("civilization", "Civilization", CIVILIZATIONS, None, "any", is_minor=True)
MINOR_ERA = replace(ERA, is_minor=True)
"""For rules in which the starting era only decides a computer player's own."""
PLAYER = (
    HANDICAP,
    AI,
    OneEntry("current_era", "Its era now", ERAS, None, "as it starts", is_minor=True),
    CIVILIZATION,
)
