"""Civilization II: its saves, scenarios and maps, and the text files beside them."""
