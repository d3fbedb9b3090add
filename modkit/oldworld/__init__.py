"""Old World."""
