"""Old World's saves, and the names of its XML files."""
