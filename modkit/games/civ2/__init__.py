"""Civilization II, from the original game to Test of Time."""
