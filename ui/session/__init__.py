"""One open workspace as the panels see it, and the widgets that follow it."""
