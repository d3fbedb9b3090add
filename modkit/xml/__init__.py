"""What the two XML games share: layers of files, entries made of elements, and their edits."""
