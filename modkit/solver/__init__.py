"""Working backwards: the values that give a wanted result."""
