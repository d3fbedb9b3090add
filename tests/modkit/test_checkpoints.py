"""Stopping long work changes no later result."""
