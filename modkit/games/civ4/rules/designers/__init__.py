"""Whole calendars and whole game speeds, worked out from a few inputs."""
