"""The command line: a thin printer over the public API."""
