"""The designers that add content: a civilization, a leader, a unique and a trigger."""
