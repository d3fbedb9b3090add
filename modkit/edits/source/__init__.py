"""Editing a file as text: typing, pasting, and the bytes that come of them."""
