"""What the games' checks share: hiding, accepting and fixing findings, and common tests."""
