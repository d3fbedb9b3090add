"""Civilization II's saves, scenarios, maps and text files."""
