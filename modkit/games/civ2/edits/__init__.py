"""Edits to Civilization II's files, and what has to follow from them."""
