"""One open mod or saved game, and what a game must provide for it."""
