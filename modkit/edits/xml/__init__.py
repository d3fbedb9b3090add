"""Edits to the XML of either game."""
