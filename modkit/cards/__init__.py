"""An entry as the player meets it, for any game."""
