"""Civilization IV's saves, WorldBuilder scenarios and XML schemas."""
