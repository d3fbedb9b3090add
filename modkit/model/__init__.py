"""Tables of entries: the one shape in which every game's data is read and changed."""
