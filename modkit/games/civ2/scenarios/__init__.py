"""A Civilization II scenario's timeline, and solving for its calendar."""
