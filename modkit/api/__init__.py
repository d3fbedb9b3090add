"""The public names, and their results as plain data."""
