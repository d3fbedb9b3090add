"""Getting to an entry: the navigator, searches and the list of problems."""
