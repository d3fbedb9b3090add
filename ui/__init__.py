"""The window. It shows what `modkit` computes and holds no game knowledge."""
