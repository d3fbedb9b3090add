"""Files in memory, their history, and getting them to and from the disk safely."""
