"""Edits to Civilization IV's files, and what has to follow from them."""
