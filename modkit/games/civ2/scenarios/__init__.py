"""A game's timeline with its events, and solving for a scenario's calendar."""
