"""A save, scenario or map file as a whole: its overview, its map, and how two differ."""
