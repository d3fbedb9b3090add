"""Finding Civilization II's files, and reading them as the game does."""
