"""The previews, the save that they may take their conditions from, and solving backwards."""
