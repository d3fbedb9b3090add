"""An entry of a Civilization IV mod as the player meets it."""
