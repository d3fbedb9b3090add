"""What the checks of both XML games are built from."""
