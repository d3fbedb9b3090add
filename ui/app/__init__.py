"""Starting the program, and what holds for its whole process."""
