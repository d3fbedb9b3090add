"""Keeping the window alive during long work: waiting for it, following it, or doing it in steps."""
