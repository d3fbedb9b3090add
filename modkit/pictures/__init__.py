"""The pictures that entries name, where they lie loose in a mod or the game."""
