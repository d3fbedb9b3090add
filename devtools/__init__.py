"""What `dev.py` does beyond its everyday tasks. None of this is shipped with Modkit."""
