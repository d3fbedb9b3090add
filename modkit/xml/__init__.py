"""What the two XML games share: layers of files, and entries made of elements."""
