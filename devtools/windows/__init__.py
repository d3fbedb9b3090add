"""Testing and packaging Modkit for Windows, from Linux."""
