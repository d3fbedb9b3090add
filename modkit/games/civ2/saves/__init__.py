"""Civilization II's saved games and maps."""
