"""What the changes to a mod do in play, found by running the rules on both versions."""
