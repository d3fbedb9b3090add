"""Entries' icons, and the colours that the games' maps share."""
