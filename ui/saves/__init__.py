"""The panels for saves and scenarios: overview, map, timeline, and an attached save's tables."""
