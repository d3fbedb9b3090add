"""Long work, done elsewhere while the window shows its progress."""
