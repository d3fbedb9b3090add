"""Finding Civilization IV's files, and reading them as the game does."""
