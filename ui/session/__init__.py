"""The open workspace as the window holds it, and the bases of all that follows it."""
