"""Entries' icons, and what the games' maps share."""
