"""Civilization IV's WorldBuilder scenarios, of all three editions."""
