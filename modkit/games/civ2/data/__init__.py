"""Finding Civilization II's files, and reading them as dates, names, events and tables."""
