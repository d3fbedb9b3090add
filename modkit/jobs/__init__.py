"""Long work for the window, done in other processes."""
