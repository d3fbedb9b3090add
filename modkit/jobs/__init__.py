"""Long work on another thread or in another process: how it is run, and what the window runs."""
