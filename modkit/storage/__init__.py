"""Files in memory, and getting them to and from the disk safely."""
