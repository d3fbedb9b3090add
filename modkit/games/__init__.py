"""All that each game knows, in a folder of its own."""
