"""Civilization IV: Beyond the Sword 3.19."""
