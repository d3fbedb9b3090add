"""Beyond the Sword's saved games, which are read but never written."""
