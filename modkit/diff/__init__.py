"""What changed between two versions of a mod or a save, and what that does in play."""
