"""Finding Old World's files, and reading them as the game does."""
