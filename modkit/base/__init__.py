"""Errors, progress and wording, which every other folder uses."""
