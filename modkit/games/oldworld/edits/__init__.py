"""Edits to Old World's files, and what has to follow from them."""
