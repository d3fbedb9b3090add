"""Two versions of a mod: comparing, reporting and merging."""
