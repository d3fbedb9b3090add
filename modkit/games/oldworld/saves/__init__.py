"""Old World's saves and scenario maps, which are read and never written."""
